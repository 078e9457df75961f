// The bytes of insns, before and after allocation.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise::selection {

// The alternative that INSN satisfies, or -1 if it has no constraints.
std::optional<int> alternative_of(rtx_insn *insn);

// The bytes of INSN, which is in the function after allocation. Those of an asm are a guess.
int placed_bytes(rtx_insn *insn);

// PATTERN if it is an insn as it stands, and otherwise null. After allocation the operands must
// also meet the constraints.
rtx recognised(rtx pattern);

// The same, but with any clobbers that the machine description asks for. Even a plain move may get
// one, so the caller must see to it that they harm nothing.
rtx completed(rtx pattern);

// The bytes of PATTERN, which completed () returned after allocation.
int pattern_bytes(rtx pattern);

// The bytes of PATTERN, which has pseudos, if they get ordinary registers. That includes loading
// constants that the insn cannot hold, and copying an input that it overwrites unless DIES says
// that the input is not needed again.
std::optional<int> likely_bytes(rtx pattern, const std::function<bool(const_rtx)> &dies);

} // namespace ra2ise::selection
