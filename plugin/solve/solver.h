// The solver's front door.
#pragma once

#include "model/arguments.h"
#include "model/solution.h"

namespace ra2ise {

struct SolverSettings {
  int effort = 1;
  bool search = true;
  Cuts cuts = Cuts::references;
};

// Binds the keys that steer the solver, other than the effort.
void add_solver_arguments(Arguments &arguments, SolverSettings &settings);

struct SolverResult {
  Solution solution;
  int64_t cost = 0;
  std::optional<int64_t> lower_bound;
  std::optional<int64_t> ilp_optimum;
};

// A valid solution for NETWORK. The same settings always give the same one.
SolverResult solve(const Network &network, const SolverSettings &settings);

} // namespace ra2ise
