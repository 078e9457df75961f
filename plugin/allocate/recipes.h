// Values that can be computed again where they are needed, instead of being kept until then.
#pragma once

#include "model/lists.h"

#include "allocate/body.h"

namespace ra2ise {

// A tree of statements that gives the same result throughout the life of its root's value.
struct Recipe {
  std::vector<InstrId> steps;  // In the order in which they run. The last is the root.
  std::vector<ValueId> leaves; // What they read from outside.
};

// The values of a function before any are coalesced, with their readers.
class Cookbook {
public:
  explicit Cookbook(Body webs);

  const Body &webs() const { return m_webs; }

  // The statements that read VALUE, in order.
  std::span<const InstrId> readers(ValueId value) const { return m_readers[value]; }

  // What statement ID, a step of a recipe, defines.
  ValueId result_of(InstrId id) const { return m_webs.statements[id].references.back().value; }

  // Whether one statement defines VALUE, does nothing else and may run again later.
  bool is_simple(ValueId value) const;

  // A recipe for VALUE, which is simple. Each of its leaves is AT_HAND.
  std::optional<Recipe> recipe_for(ValueId value,
                                   const std::function<bool(ValueId)> &at_hand) const;

  // Whether RECIPE overwrites a hard register that is live before statement ID.
  bool harms(const Recipe &recipe, InstrId id) const;

  bool reads_memory(const Recipe &recipe) const;

private:
  bool extend(Recipe &recipe, ValueId value, const std::function<bool(ValueId)> &at_hand,
              std::vector<ValueId> &users) const;
  bool is_disturbed(const Statement &step, ValueId during) const;

  Body m_webs;
  Lists<InstrId> m_readers;
  Lists<InstrId> m_writers;      // By pseudo.
  std::vector<InstrId> m_stores; // The statements that may change memory.
};

} // namespace ra2ise
