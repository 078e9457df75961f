#include "solve/exact.h"

#include "solve/survey.h"

#include <stdexcept>

namespace ra2ise {

std::optional<Solution> solve_exactly(const Network &network, int64_t ceiling,
                                      const ExactLimits &limits) {
  if (network.node_count() > limits.nodes)
    return std::nullopt;

  // Iterations are the real limit. An iteration takes well under a millisecond.
  const int milliseconds = 10'000 + 5 * limits.iterations;
  const IntegerModel model(network, ceiling);
  const LinearProgram::Outcome outcome = model.program().solve(
      {limits.iterations, milliseconds, cost_granule(network.problem()), ceiling});
  if (outcome.status == LinearProgram::Outcome::unknown)
    return std::nullopt;
  if (outcome.status == LinearProgram::Outcome::infeasible || outcome.objective > ceiling)
    throw std::runtime_error("the cost " + std::to_string(ceiling) + " is below GLPK's optimum");

  Solution solution = model.solution(outcome);
  if (auto violation = find_violation(network, solution))
    throw std::runtime_error("in GLPK's solution, " + *violation);
  if (const int64_t cost = total_cost(network, solution); cost != outcome.objective)
    throw std::runtime_error("GLPK's optimum of " + std::to_string(outcome.objective) +
                             " is a solution that costs " + std::to_string(cost));
  return solution;
}

} // namespace ra2ise
