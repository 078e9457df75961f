// Running a solution on a model machine.
#pragma once

#include "model/solution.h"

namespace ra2ise {

// Follows a seeded random path through the CFG with the solution's edits and shared slots, and
// describes the first use that does not find the value last defined, if there is one.
std::optional<std::string> find_wrong_read(const Network &network, const Solution &solution,
                                           uint64_t seed);

} // namespace ra2ise
