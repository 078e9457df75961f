// Where in the frame the locals and the spill slots lie.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

// The size of a frame that grows downward, without the padding at its far end.
int64_t used_slot_bytes();

} // namespace ra2ise
