// The progressive loop: prices, construction and search take turns with growing budgets.
#pragma once

#include "solve/solver.h"

namespace ra2ise {

// The best solution and bound from the rounds that the effort allows. Stops when the two meet.
SolverResult solve_progressively(const Network &network, const SolverSettings &settings,
                                 const std::optional<SolverResult> &first_round);

} // namespace ra2ise
