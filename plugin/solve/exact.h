// Solving a network exactly, with GLPK.
#pragma once

#include "solve/integer-model.h"

namespace ra2ise {

struct ExactLimits {
  int nodes = 130;       // Larger networks are not attempted.
  int iterations = 3000; // Of the simplex method.
};

// An optimal solution of NETWORK, unless a limit is reached or GLPK fails. Some solution must cost
// at most CEILING. Throws std::runtime_error if the integer program disagrees with that or with
// the model about the solution that it finds.
std::optional<Solution> solve_exactly(const Network &network, int64_t ceiling,
                                      const ExactLimits &limits);

} // namespace ra2ise
