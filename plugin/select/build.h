// Turning a tile's sequence into insn patterns.
#pragma once

#include "select/tile.h"

namespace ra2ise::selection {

// The registers that a sequence may use beside its operands.
struct Surroundings {
  // A dead register of a class and mode that none of the operands mentions, or null.
  std::function<rtx(reg_class, machine_mode, const Operands &)> scratch;

  // The registers that are a known distance from an operand.
  std::function<std::vector<Operand>(const Operand &, machine_mode)> relatives;

  // The registers of a class about which something is known.
  std::function<std::vector<Operand>(reg_class, machine_mode)> holders;
};

struct Instance {
  std::vector<rtx> patterns; // Valid insns, with their clobbers.
  // The registers that the patterns write.
  [[nodiscard]] std::set<unsigned> written() const;

  // The size of all, once they have hard registers.
  [[nodiscard]] int bytes() const;
};

// Whether SEQUENCE is fast enough for the way that the current function is optimised.
bool is_allowed(const Sequence &sequence);

// Every way to carry out SEQUENCE of TILE on OPERANDS. The caller must see to it that all else that
// an instance writes, beside the pattern's destinations, is dead.
std::vector<Instance> instantiate(const Tile &tile, const Sequence &sequence, Operands operands,
                                  const Surroundings &surroundings);

} // namespace ra2ise::selection
