// Simple facts about a problem, which the relaxation and the integer program both start from.
#pragma once

#include "model/network.h"

namespace ra2ise {

// A positive number that divides the cost of every solution.
Cost cost_granule(const Problem &problem);

// The unweighted cost below which INSTRUCTION cannot be emitted.
Cost cheapest_form(const Problem &problem, const Instruction &instruction);

// What PROBLEM would cost if every instruction had its cheapest form and all else were free.
int64_t cost_floor(const Problem &problem);

// For each instruction, the nodes that have a span of just that SIDE there.
Lists<NodeId> nodes_by_instruction(const Network &network, Span::Side side);

} // namespace ra2ise
