// Instruction sizes. md-tables/ implements this for each target.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

// The bytes that INSN takes in the object file.
//
// INSN is recognised and is not an asm. Its registers are hard registers, possibly under a SUBREG,
// and none is an eliminable one. It satisfies constraint alternative ALTERNATIVE (-1 if it has no
// constraints). It may be a probe that is outside the insn chain, before reload: the answer then
// allows for the splitting and the peepholes that the insn will certainly meet, taking the flags
// register to be dead. A branch to a label counts in its short form. Clobbers recog_data.
int insn_bytes(rtx_insn *insn, int alternative);

} // namespace ra2ise
