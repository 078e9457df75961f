// What an instruction costs in the metric of the current function.
#pragma once

#include "target/registers.h"

namespace ra2ise {

// What the parts of an instruction take, where fetching and decoding a byte takes 1.
struct Latencies {
  Cost issue;
  Cost load;
  Cost store;
  Cost multiply;
};

// md-tables/ implements this for each target.
Latencies latencies();

// Bytes, or bytes and latencies. The arguments are those of insn_bytes, but INSN may be an asm.
Cost metric_cost(rtx_insn *insn, int alternative);

} // namespace ra2ise
