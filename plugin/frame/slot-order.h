// Ordering a function's locals so that the busiest lie within short displacements.
//
// This is safe only while the function is expanded. Later, the address of the element before an
// array cannot be told from an address within its neighbour. GCC still decides which variables
// share a slot.
#pragma once

namespace ra2ise {

// Only for a target whose frame grows downward and whose short displacements have eight bits.
void register_slot_order();

} // namespace ra2ise
