// Random legal solutions, which take rare paths through the rewriter and the checker.
#pragma once

#include "model/solution.h"

namespace ra2ise {

// A valid solution that SEED picks by putting random prices on registers, and by taking a random
// set of them away wherever an instruction can do without.
Solution scramble(const Network &network, uint64_t seed);

} // namespace ra2ise
