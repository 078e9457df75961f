// Liveness bit by bit: which bits of each register the rest of the function depends on.
#pragma once

#include "select/effects.h"
#include "select/fact.h"

namespace ra2ise::selection {

// The needs at the borders of the blocks of the current function, whose liveness must be up to
// date. Before allocation a register is needed either whole or not at all, because notes and
// promoted subregs speak of bits that no insn reads.
class Needs {
public:
  Needs();

  [[nodiscard]] Bits at_start(basic_block bb, unsigned regno) const;
  [[nodiscard]] Bits at_end(basic_block bb, unsigned regno) const;

private:
  using Masks = std::array<Bits, FIRST_PSEUDO_REGISTER>;

  bool update(basic_block bb);

  // By the index of a block. Empty before allocation.
  std::vector<Masks> m_start;
  std::vector<Masks> m_end;
};

// The needs inside one block. A point is named by the number of insns after it, so that changes to
// the insns before it leave its name, and its needs, as they are.
class BlockNeeds {
public:
  BlockNeeds(const Needs &needs, basic_block bb, std::span<const Effects> insns);

  [[nodiscard]] Bits of(unsigned regno, size_t insns_after) const;

private:
  struct Change {
    size_t insns_after;
    Bits needed;
  };

  const Needs &m_needs;
  basic_block m_bb;
  std::map<unsigned, std::vector<Change>> m_changes;
};

} // namespace ra2ise::selection
