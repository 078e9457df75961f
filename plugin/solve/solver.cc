#include "solve/solver.h"

#include "solve/iterative.h"
#include "solve/search.h"

namespace ra2ise {

void add_solver_arguments(Arguments &arguments, SolverSettings &settings) {
  arguments.add_choice("search", "improve the first allocation", settings.search, {"off", "on"});
  arguments.add_choice("cuts", "where values may change place", settings.cuts,
                       {"references", "calls", "everywhere"});
}

SolverResult solve(const Network &network, const SolverSettings &settings) {
  Allocation allocation(network);
  Router router(allocation);
  allocate_iteratively(allocation, router);
  if (settings.search) {
    Search search(allocation, router);
    search.improve(search_tries(settings.effort));
    search.tidy();
  }
  return {allocation.solution(), total_cost(network, allocation.solution()), {}, {}};
}

} // namespace ra2ise
