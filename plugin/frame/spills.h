// Moving the allocator's busiest spill slots next to the frame pointer, where many locals would
// otherwise put them out of its reach.
#pragma once

#include <cstdint>

namespace ra2ise {

// The target's part. Sets aside BYTES at offsets from 0 upward of the soft frame pointer, or
// returns false if it cannot.
bool reserve_above_locals(int64_t bytes);

// Only for a target whose frame grows downward.
void register_spill_passes();

} // namespace ra2ise
