// Cross-jumping before allocation.
//
// GCC merges equal tails only after allocation, when they must also have equal hard registers.
// This pass merges them while they still use pseudos. Temporaries may have different names,
// independent insns may stand in another order, and an operand that differs becomes a parameter:
// a pseudo that each path sets before it enters the shared tail.
#pragma once

namespace ra2ise {

void register_tail_pass();

} // namespace ra2ise
