// What an instruction costs in the metric of the current function.
#pragma once

#include "target/registers.h"

namespace ra2ise {

// Bytes, or a measure of time. The arguments are those of insn_bytes, but INSN may be an asm.
Cost metric_cost(rtx_insn *insn, int alternative);

} // namespace ra2ise
