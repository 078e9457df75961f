#include "solve/solver.h"

#include "solve/progressive.h"

#include <stdexcept>

namespace ra2ise {
namespace {

void require_bound_below(int64_t bound, int64_t cost, const std::string &what) {
  if (bound > cost)
    throw std::runtime_error("the lower bound " + std::to_string(bound) + " is above " + what +
                             " of " + std::to_string(cost));
}

void consult_glpk(const Network &network, const SolverSettings &settings, SolverResult &result) {
  std::optional<Solution> exact = solve_exactly(network, result.cost, settings.ilp_limits);
  if (!exact)
    return;
  const int64_t optimum = total_cost(network, *exact);
  require_bound_below(*result.lower_bound, optimum, "GLPK's optimum");
  result.ilp_optimum = optimum;
  if (!settings.use_ilp)
    return;
  result.lower_bound = optimum;
  if (std::exchange(result.cost, optimum) > optimum)
    result.solution = std::move(*exact);
}

} // namespace

void add_solver_arguments(Arguments &arguments, SolverSettings &settings) {
  arguments.add_choice("solver", "whether GLPK allocates small functions", settings.use_ilp,
                       {"progressive", "ilp"});
  arguments.add_choice("allocator", "how allocations are constructed",
                       settings.construction.allocator,
                       {"rounding", "iterative", "simultaneous", "trace"});
  arguments.add_choice("update", "how much is planned again after a trace",
                       settings.construction.full_update, {"easy", "full"});
  arguments.add_choice("prices", "how Lagrangian prices are found", settings.pricing,
                       {"ascent", "subgradient"});
  arguments.add_choice("search", "improve what is constructed", settings.search, {"off", "on"});
  arguments.add_choice("cuts", "where values may change place", settings.cuts,
                       {"references", "calls", "everywhere"});
  arguments.add_number("time-limit", "milliseconds for each function (not reproducible; 0 is none)",
                       settings.time_limit, 0, 86'400'000);
  arguments.add_flag("validate", "check each cost and bound against GLPK", settings.validate);
  arguments.add_number("ilp-nodes", "the largest network that GLPK attempts",
                       settings.ilp_limits.nodes, 0, 100'000);
  arguments.add_number("ilp-iterations", "simplex iterations after which GLPK gives up",
                       settings.ilp_limits.iterations, 0, 100'000'000);
}

SolverResult solve(const Network &network, const SolverSettings &settings,
                   const std::optional<SolverResult> &first_round) {
  SolverResult result = solve_progressively(network, settings, first_round);
  require_bound_below(*result.lower_bound, result.cost, "the cost");
  if (settings.validate || (settings.use_ilp && result.cost > result.lower_bound))
    consult_glpk(network, settings, result);
  return result;
}

} // namespace ra2ise
