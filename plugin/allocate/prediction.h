// Holding the model against the code that comes of it.
#pragma once

#include <cstdint>

namespace ra2ise {

// Records what the model expects the body of the current function to take. Call it before the
// allocation adds its moves.
void predict(int64_t body_bytes);

// Adds the pass that measures, for a report, what the model has priced: the insns as reload leaves
// them.
void register_prediction_pass();

} // namespace ra2ise
