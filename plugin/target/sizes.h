// Instruction sizes. md-tables/ implements this for each target.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

// The bytes that INSN takes in the object file.
//
// INSN is recognised. Its registers are hard registers, possibly under a SUBREG, and none is an
// eliminable one. It satisfies constraint alternative ALTERNATIVE (-1 if it has no constraints).
// It may be a probe that is outside the insn chain, before reload: the answer then allows for the
// splitting and the peepholes that the insn will certainly meet, taking the flags register to be
// dead. A branch to a label counts in its short form. Clobbers recog_data.
//
// The answer is an estimate for an asm, and for an insn that still has pseudos or eliminable
// registers. Pass -1 as the ALTERNATIVE of those.
int insn_bytes(rtx_insn *insn, int alternative);

// A tile's asm has no location, and its size is a last input under this constraint.
constexpr const char *stated_bytes_constraint = "in";

// The bytes of PATTERN, if it is such an asm.
std::optional<int> stated_bytes(rtx pattern);

// The bytes of INSN that "final" leaves out if the insn before it has just computed its operand.
int free_test_bytes(const rtx_insn *insn);

// The bytes of an unconditional jump to a nearby label.
int jump_bytes();

// The bytes of code that "final" will write for the current function, with its branches relaxed,
// its labels aligned and the jump tables that lie among the code. Call it after "shorten".
int function_bytes();

// Adds the annotate-sizes argument and its pass to the plugin.
void register_size_passes();

} // namespace ra2ise
