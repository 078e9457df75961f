// Steering clear of faults in GCC's own peepholes.
#pragma once

namespace ra2ise {

// Adds the pass that does so. It must be the last to be put before "peephole2".
void register_peephole_guard();

} // namespace ra2ise
