// The solver's front door.
#pragma once

#include "model/arguments.h"
#include "solve/construct.h"
#include "solve/exact.h"

namespace ra2ise {

// The state of the progressive loop after one of its rounds.
struct Progress {
  int round = 0;
  int64_t cost = 0;
  int64_t lower_bound = 0;
};

struct SolverSettings {
  int effort = 1;
  bool search = true;
  Cuts cuts = Cuts::references;
  Construction construction = {};
  Pricing pricing = Pricing::ascent;
  int time_limit = 0; // Milliseconds of processor time, or 0 for no limit.

  bool use_ilp = false;  // Take GLPK's solution where it finds a better one.
  bool validate = false; // Check the cost and the bound against GLPK.
  ExactLimits ilp_limits = {};

  // Spend a little on the bound even at an effort that has no use for it. The solution is the same.
  bool want_bound = false;

  std::function<void(const Progress &)> after_round = nullptr;
};

// Binds the keys that steer the solver, other than the effort.
void add_solver_arguments(Arguments &arguments, SolverSettings &settings);

struct SolverFigures {
  int64_t cost = 0;
  int64_t first_cost = 0;             // Before any search.
  std::optional<int64_t> lower_bound; // Always set, but weak at low effort without want_bound.
  std::optional<int64_t> ilp_optimum; // Set if GLPK was asked and closed the problem.
};

struct SolverResult : SolverFigures {
  Solution solution;
};

// A valid solution for NETWORK. Without a time limit, the same settings always give the same one,
// and more effort never gives a higher cost. Throws std::runtime_error if the bound, the cost and
// GLPK's optimum contradict each other. FIRST_ROUND, the result at effort 0, only saves time.
SolverResult solve(const Network &network, const SolverSettings &settings,
                   const std::optional<SolverResult> &first_round = {});

} // namespace ra2ise
