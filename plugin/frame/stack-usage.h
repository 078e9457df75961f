// -fstack-usage, -Wstack-usage and -fcallgraph-info. GCC reports as soon as it has made the
// prologue, which is before the depth of the stack is final.
#pragma once

#include <cstdint>

namespace ra2ise {

// Silences the report on the current function.
void hold_stack_usage();

// Corrects the figure. PEAK is the function's greatest depth, and GCC's prologue reached PADDED.
void record_stack_peak(int64_t peak, int64_t padded);

// Makes the report that was held.
void release_stack_usage();

} // namespace ra2ise
