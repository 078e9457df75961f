// A machine state, and the meaning of RTL in it.
#pragma once

#include "select/fact.h"

namespace ra2ise::selection::prover {

// The memory that the trials use. proof.h maps it.
constexpr Word arena_start = 0x20000000;
constexpr int arena_bytes = 64;

struct Machine {
  std::map<unsigned, Bits> registers;
  std::array<uint8_t, arena_bytes> memory = {};
  rtx compared = nullptr;    // The last COMPARE, of two constants, in the mode of its operands.
  std::optional<bool> taken; // Whether the last branch was.

  // The value of X in MODE, as a CONST_INT. Returns null if X has none.
  [[nodiscard]] rtx value(rtx x, machine_mode mode) const;

  // Carries out SET. Returns false if it has no meaning here.
  bool execute(rtx set);

private:
  [[nodiscard]] std::optional<int> index_of(rtx mem) const;
  bool branch(rtx condition);
};

} // namespace ra2ise::selection::prover
