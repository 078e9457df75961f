// The current function as statements over values.
#pragma once

#include "allocate/forms.h"

namespace ra2ise {

// The pseudo at LOC, in a pattern, is a use or a definition of VALUE.
struct Reference {
  rtx *loc;
  ValueId value;
  bool is_def;
};

// Statement i becomes instruction i of the problem.
struct Statement {
  rtx_insn *insn = nullptr; // Null for a block's label, and for its end if it falls through.
  basic_block block = nullptr;
  std::vector<Reference> references; // Uses come first.

  // No code results: this copied a value to itself, or defines one as what its memory holds.
  bool vanishes = false;
};

// The points at which a value is live: 2i before statement i, and 2i + 1 after it.
class Lifetime {
public:
  // Intervals are closed. They come in increasing order, or else merge () must follow.
  void add(int first, int last) { m_intervals.emplace_back(first, last); }
  void merge(const Lifetime &other);
  bool overlaps(const Lifetime &other) const;
  bool contains(int point) const { return overlaps(point, point); }
  std::span<const std::pair<int, int>> intervals() const { return m_intervals; }
  int start() const { return m_intervals.front().first; }

private:
  bool overlaps(int first, int last) const;

  std::vector<std::pair<int, int>> m_intervals;
};

// A web of definitions and uses of one pseudo, or several that were coalesced.
struct Value {
  // What being in memory means.
  enum Backing : int8_t {
    slot,      // A stack slot.
    home,      // The incoming argument ORIGIN, which the value may overwrite.
    invariant, // ORIGIN, which is never written: a constant, an address or memory.
    scratch    // Having no place at all. The value is only clobbered.
  };

  rtx reg = nullptr; // A pseudo with the right mode and attributes.
  Backing backing = slot;
  rtx origin = nullptr;
  bool origin_changes = false; // It is written after the value has died.
  Lifetime lifetime;
  std::vector<InstrId> definitions;
};

// A debug insn that follows statement AFTER, and the values of the pseudos in it that are live.
struct DebugUse {
  rtx_insn *insn;
  InstrId after;
  std::vector<std::pair<unsigned, ValueId>> values;
};

struct Body {
  std::vector<Statement> statements;
  std::vector<Value> values;
  std::vector<DebugUse> debug_uses;
};

// Reads the current function, whose dataflow information is up to date.
Body read_body();

// The distinct values that STATEMENT uses, then those that it defines.
std::vector<Operand> operands_of(const Statement &statement);

// What stands for VALUE in memory when forms are priced. INDEX tells slots apart.
rtx typical_memory(const Value &value, int index);

// STATEMENT with its operands_of (), each of which may start at the FIRSTS of its value.
Sketch make_sketch(const Body &body, const Statement &statement,
                   const std::function<RegSet(ValueId)> &firsts);

} // namespace ra2ise
