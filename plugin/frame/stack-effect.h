// What one insn does with the stack pointer.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

// A sum that has the stack pointer or the frame pointer among its terms, or that register alone.
struct StackAddress {
  int64_t displacement;
  bool indexed;         // Whether there is a further term that is not constant.
  int64_t access_bytes; // The size of the MEM that it addresses, or 0.
};

struct StackEffect {
  enum class Kind {
    none,       // The depth of the stack does not matter to it.
    adjustment, // It does nothing but add a constant to the stack pointer.
    use,        // It reads the stack pointer, and may push or pop.
    reset,      // It restores the stack pointer from the frame pointer.
    opaque,     // It sets the stack pointer in some other way.
  };

  Kind kind = Kind::none;
  int64_t growth = 0;  // For a reset, this counts from the frame pointer.
  bool pushes = false; // Whether it fills what it allocates.
  bool rigid = false;  // Whether it depends on the depth otherwise than through its addresses.
  std::vector<StackAddress> addresses;
};

// Accepts any insn but a debug insn, before or after reload.
StackEffect stack_effect(rtx_insn *insn);

// A copy of X in which REWRITE has replaced each sum that has the register BASE among its terms.
// Pushes, pops and assignments to the stack pointer stay as they are.
rtx rewrite_addresses(rtx x, unsigned base,
                      const std::function<rtx(rtx, const StackAddress &)> &rewrite);

// A copy of X that means the same once the stack is SHIFT bytes deeper.
rtx shifted(rtx x, int64_t shift);

// Whether INSN, whose pattern would become PATTERN, is still an instruction of the target.
bool accepts_pattern(rtx_insn *insn, rtx pattern);

} // namespace ra2ise
