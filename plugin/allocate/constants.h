// Offering constants, symbol bases and call targets to the allocator as values.
#pragma once

namespace ra2ise {

// Replaces the occurrences of each constant that might pay for a register by one pseudo, which is
// defined where it dominates them all. Such a value costs nothing until the allocator loads it:
// left in "memory", it turns back into the constant at each occurrence.
void share_constants();

} // namespace ra2ise
