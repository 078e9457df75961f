// Holding the model against the code that comes of it.
#pragma once

namespace ra2ise {

// Adds the pass that measures, for a report, what the model has priced: the insns as reload leaves
// them.
void register_prediction_pass();

} // namespace ra2ise
