// An allocation in words.
#pragma once

#include "model/edits.h"

#include "allocate/body.h"

namespace ra2ise {

// Lists the values, and each statement with the edits before it, its operands' places and its cost.
void dump_allocation(FILE *file, const Body &body, const Network &network, const Solution &solution,
                     const std::vector<Edit> &edits);

} // namespace ra2ise
