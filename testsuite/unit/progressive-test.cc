// The progressive loop with each allocator and each way to set prices.
#include "execute.h"
#include "generator.h"
#include "odd-problems.h"

#include "solve/solver.h"

#include <gtest/gtest.h>

namespace ra2ise {
namespace {

Problem problem_for(int seed) {
  return generate_problem(seed, {.blocks = 1 + seed % 5,
                                 .values = 3 + seed % 9,
                                 .registers = 6 + seed % 3 * 9,
                                 .weights = seed % 7 == 0});
}

TEST(Progressive, EveryAllocatorGivesCodeThatRuns) {
  const std::vector<Construction> constructions = {{Allocator::rounding},
                                                   {Allocator::iterative},
                                                   {Allocator::simultaneous},
                                                   {Allocator::trace},
                                                   {Allocator::trace, true}};
  for (int seed = 0; seed < 60; seed++) {
    const Problem problem = problem_for(seed);
    const Network network(problem, static_cast<Cuts>(seed % 3));
    Bound bound(network, static_cast<Pricing>(seed % 2));
    const Solution poor(network.node_count(), State::at(in_memory));
    const bool priced = seed % 5 != 0 && bound.tighten(poor, 8, [] { return false; }) > 0;
    const Guide guide = priced ? bound.guide(4, seed) : Guide();
    for (const Construction &construction : constructions) {
      Allocation allocation(network);
      Router router(allocation);
      construct(allocation, router, construction, priced ? &guide : nullptr);
      ASSERT_EQ(find_violation(network, allocation.solution()), std::nullopt) << seed;
      EXPECT_EQ(find_wrong_read(network, allocation.solution(), seed), std::nullopt) << seed;
      for (InstrId id = 0; id < problem.instruction_count(); id++)
        EXPECT_LT(allocation.instruction_cost(id), illegal_cost) << seed;
    }
  }
}

TEST(Progressive, MoreEffortNeverCostsMore) {
  for (int seed = 0; seed < 12; seed++) {
    const Problem problem = problem_for(seed);
    const Network network(problem);
    int64_t previous = INT64_MAX;
    for (int effort = 0; effort <= (seed < 2 ? 3 : 2); effort++) {
      const SolverResult result = solve(network, {.effort = effort});
      EXPECT_EQ(result.cost, total_cost(network, result.solution));
      EXPECT_LE(result.cost, std::exchange(previous, result.cost)) << seed;
    }
  }
}

TEST(Progressive, ReportingLeavesTheSolutionAlone) {
  int raised = 0;
  for (int seed = 0; seed < 12; seed++) {
    const Problem problem = problem_for(seed);
    const Network network(problem);
    const int effort = seed % 2;
    const SolverResult plain = solve(network, {.effort = effort});
    const SolverResult reported = solve(network, {.effort = effort,
                                                  .validate = true,
                                                  .ilp_limits = {.iterations = 100},
                                                  .want_bound = true});
    EXPECT_EQ(reported.solution, plain.solution) << seed;
    raised += reported.lower_bound > plain.lower_bound;
  }
  EXPECT_GT(raised, 3);
}

TEST(Progressive, StopsOnceCostMeetsBound) {
  int proven = 0;
  for (int seed = 0; seed < 4; seed++) {
    const Problem problem = generate_problem(seed, {.blocks = 1, .values = 3, .pairs = false});
    bool met = false;
    auto after_round = [&](const Progress &progress) {
      EXPECT_FALSE(std::exchange(met, progress.cost == progress.lower_bound));
    };
    solve(Network(problem), {.effort = 3, .after_round = after_round});
    proven += met;
  }
  EXPECT_GT(proven, 0);
}

TEST(Progressive, ATimeLimitStillGivesASolution) {
  const Problem problem = generate_problem(1, {.blocks = 100, .values = 30});
  const Network network(problem);
  int rounds = 0;
  const SolverResult result = solve(
      network, {.effort = 3, .time_limit = 1, .after_round = [&](const Progress &) { rounds++; }});
  EXPECT_EQ(find_violation(network, result.solution), std::nullopt);
  EXPECT_LE(rounds, 2);
}

TEST(Progressive, GlpkImprovesOnAPoorAllocation) {
  int improved = 0;
  for (int seed = 0; seed < 40; seed++) {
    const Problem problem = generate_odd_problem(seed, 3, 2, false);
    const Network network(problem);
    SolverSettings settings = {.effort = 0, .search = false, .ilp_limits = {.iterations = 500}};
    const int64_t poor = solve(network, settings).cost;
    settings.use_ilp = true;
    const SolverResult result = solve(network, settings);
    EXPECT_EQ(result.cost, total_cost(network, result.solution)) << seed;
    EXPECT_EQ(result.lower_bound, result.ilp_optimum.value_or(*result.lower_bound)) << seed;
    EXPECT_EQ(result.cost, result.ilp_optimum.value_or(poor)) << seed;
    improved += result.cost < poor;
  }
  EXPECT_GT(improved, 5);
}

} // namespace
} // namespace ra2ise
