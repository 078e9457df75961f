// Properties of the router, the iterative allocator and the search on generated problems.
#include "execute.h"
#include "generator.h"

#include "solve/iterative.h"
#include "solve/search.h"

#include <gtest/gtest.h>

namespace ra2ise {
namespace {

Shape shape_for(int seed) {
  static constexpr std::array register_counts = {6, 7, 14, 30};
  return {.blocks = 1 + seed % 9,
          .values = 3 + seed % 13,
          .registers = register_counts[seed % 4],
          .weights = seed % 5 == 0};
}

void expect_sound(const Network &network, const Solution &solution, int seed) {
  ASSERT_EQ(find_violation(network, solution), std::nullopt);
  for (InstrId id = 0; id < network.problem().instruction_count(); id++)
    EXPECT_LT(instruction_cost(network, solution, id), illegal_cost) << "instruction " << id;
  EXPECT_EQ(find_wrong_read(network, solution, seed), std::nullopt);
}

TEST(Solver, EveryStageGivesCodeThatRuns) {
  for (int seed = 0; seed < 300; seed++) {
    SCOPED_TRACE(seed);
    const Problem problem = generate_problem(seed, shape_for(seed));
    const Network network(problem, static_cast<Cuts>(seed % 3));
    Allocation allocation(network);
    Router router(allocation);
    allocate_iteratively(allocation, router);
    expect_sound(network, allocation.solution(), seed);

    const int64_t first_score = allocation.score();
    Search search(allocation, router, seed);
    search.improve(4);
    search.tidy();
    expect_sound(network, allocation.solution(), seed);
    EXPECT_LE(allocation.score(), first_score);
    EXPECT_EQ(allocation.score(), Allocation(network, allocation.solution()).score());
  }
}

TEST(Solver, ScoreIsTheCostWhenNoBlockIsHot) {
  for (int seed = 0; seed < 40; seed++) {
    Problem problem = generate_problem(seed, shape_for(seed));
    for (Block &block : problem.blocks)
      block.heat = 0;
    const Network network(problem);
    Allocation allocation(network);
    Router router(allocation);
    allocate_iteratively(allocation, router);
    Search(allocation, router).improve(2);
    EXPECT_EQ(allocation.score(), total_cost(network, allocation.solution()) * allocation.scale());
  }
}

// The least cost over all states of NODES from FIRST on, with the other nodes as in SOLUTION.
// NOLINTNEXTLINE(misc-no-recursion)
int64_t enumerate(const Network &network, Solution &solution, std::span<const NodeId> nodes) {
  if (nodes.empty())
    return find_violation(network, solution) ? INT64_MAX : total_cost(network, solution);
  int64_t best = INT64_MAX;
  for_each_place(network.node(nodes[0]).allowed, [&](Place place) {
    for (bool saved : {false, true}) {
      solution[nodes[0]] = {place, saved};
      if (solution[nodes[0]] == State::at(place) || (saved && !network.node(nodes[0]).written))
        best = std::min(best, enumerate(network, solution, nodes.subspan(1)));
    }
  });
  return best;
}

TEST(Router, IsExactOnShortStraightLives) {
  int checked = 0;
  for (int seed = 0; checked < 40; seed++) {
    Problem problem = generate_problem(seed, {.blocks = 1, .values = 5, .pairs = false});
    problem.charges.clear();
    problem.frame_charge = problem.blocks[0].heat = 0;
    const Network network(problem);
    Allocation allocation(network);
    Router router(allocation);
    allocate_iteratively(allocation, router);
    const ValueId value = seed % problem.value_count();
    std::span<const NodeId> nodes = network.nodes_of(value);
    const bool rewritten = std::ranges::any_of(network.crossbars(), [](const Crossbar &crossbar) {
      return crossbar.redefinition != none;
    });
    if (nodes.size() < 3 || nodes.size() > 4 || rewritten)
      continue;
    checked++;
    for (NodeId id : nodes)
      allocation.rip(id);
    router.route(nodes);
    Solution trial = allocation.solution();
    EXPECT_EQ(total_cost(network, allocation.solution()), enumerate(network, trial, nodes)) << seed;
  }
}

} // namespace
} // namespace ra2ise
