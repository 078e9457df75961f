// Brute force judges GLPK, and GLPK judges the Lagrangian bound.
#include "generator.h"
#include "odd-problems.h"

#include "model/problem-text.h"
#include "solve/smoothing.h"
#include "solve/solver.h"
#include "solve/survey.h"

#include <cmath>

#include <gtest/gtest.h>

namespace ra2ise {
namespace {

std::vector<State> states_of(const Node &node) {
  std::vector<State> states;
  for_each_place(node.allowed, [&](Place place) {
    states.push_back(State::at(place));
    if (place != in_memory && !node.written)
      states.push_back({place, true});
  });
  return states;
}

// Tries every solution, unless there are too many.
std::optional<int64_t> brute_force(const Network &network) {
  std::vector<std::vector<State>> choices;
  size_t count = 1;
  for (NodeId id = 0; id < network.node_count(); id++)
    if ((count *= choices.emplace_back(states_of(network.node(id))).size()) > 20000)
      return std::nullopt;
  int64_t best = INT64_MAX;
  Solution solution(choices.size());
  while (count-- > 0) {
    for (size_t id = 0, rest = count; id < choices.size(); rest /= choices[id++].size())
      solution[id] = choices[id][rest % choices[id].size()];
    if (total_cost(network, solution) < best && !find_violation(network, solution))
      best = total_cost(network, solution);
  }
  return best;
}

std::optional<int64_t> optimum(const Network &network, int64_t ceiling) {
  const auto solution = solve_exactly(network, ceiling, {.nodes = 30, .iterations = 500});
  return solution ? std::optional(total_cost(network, *solution)) : std::nullopt;
}

// A poor solution is the goal, so that the bound is not cut short before it can go wrong.
int64_t bound_of(const Network &network, Pricing pricing, int sweeps) {
  Bound bound(network, pricing);
  const Solution poor = pricing == Pricing::ascent
                            ? Solution(network.node_count(), State::at(in_memory))
                            : solve(network, {.effort = 0}).solution;
  for (int run = 0; run < 30 && bound.tighten(poor, sweeps, [] { return false; }) > 0; run++)
    if (run < 4)
      bound.guide(sweeps / 4, run);
  return bound.value();
}

TEST(IntegerModel, AgreesWithBruteForceUnderAnyCeiling) {
  int checked = 0;
  for (int seed = 0; checked < 150; seed++) {
    const Problem problem = generate_odd_problem(seed, 2 + seed % 2, 2, seed % 3 == 0);
    const Network network(problem);
    const std::optional<int64_t> best =
        network.node_count() > 3 ? brute_force(network) : std::nullopt;
    if (!best)
      continue;
    checked++;
    EXPECT_EQ(optimum(network, *best + 100'000), best) << seed;
    EXPECT_EQ(optimum(network, *best), best) << seed;
    EXPECT_THROW(optimum(network, *best - 1), std::runtime_error) << seed;
    EXPECT_EQ(*best % cost_granule(problem), 0) << seed;
    EXPECT_LE(cost_floor(problem), *best) << seed;
  }
}

TEST(IntegerModel, GivesUpAtItsLimits) {
  const Problem problem = generate_problem(4, {});
  const Network network(problem);
  EXPECT_EQ(solve_exactly(network, no_ceiling, {.nodes = 5}), std::nullopt);
  EXPECT_EQ(solve_exactly(network, no_ceiling, {.nodes = 1000, .iterations = 5}), std::nullopt);
}

TEST(LinearProgram, SurvivesAnErrorInGlpk) {
  LinearProgram program;
  program.require_equal(program.add_binary(3, "x"), {}, 1);
  LinearProgram broken = program;
  broken.add_binary(0, std::string(300, 'x'));
  EXPECT_EQ(broken.solve({100, 1000, 1, 3}).status, LinearProgram::Outcome::unknown);
  EXPECT_EQ(program.solve({100, 1000, 1, 3}).objective, 3);
}

TEST(Bound, NeverPassesTheOptimumAndMostlyMeetsIt) {
  int closed = 0;
  int met = 0;
  for (int seed = 0; seed < 150; seed++) {
    const Problem problem = generate_odd_problem(seed, 2 + seed % 3, 3, seed % 2 == 0);
    const Network network(problem);
    const std::optional<int64_t> best = optimum(network, solve(network, {.effort = 0}).cost);
    if (!best)
      continue;
    const int64_t bound = bound_of(network, Pricing::ascent, 24);
    EXPECT_LE(bound, *best) << seed;
    EXPECT_LE(bound_of(network, Pricing::subgradient, 12), *best) << seed;
    closed++;
    met += bound == *best;
  }
  EXPECT_GT(closed, 110);
  EXPECT_GT(met, closed / 2);
}

TEST(Bound, BothMethodsRiseWellAboveTheFloor) {
  const Problem problem = generate_problem(4, {.blocks = 5, .values = 7, .pairs = false});
  const Network network(problem);
  const int64_t floor = cost_floor(problem);
  const int64_t room = solve(network, {}).cost - floor;
  EXPECT_GT(bound_of(network, Pricing::ascent, 50) - floor, room * 3 / 4);
  EXPECT_GT(bound_of(network, Pricing::subgradient, 200) - floor, room / 2);
}

// Each path alone could do without a move, and all registers are alike.
TEST(Bound, SeesThatAConditionalCopyNeedsAMove) {
  std::istringstream text(R"(ra2ise-problem 1
    frame-charge 0
    kind 4  2 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
      lane 0 1 0 0 5 5
      lane 1 1 0 1 5 5
      lane 2 1 0 2 5 5
    tile
      form 0 7
    tile
      form 0 7 7
    tile
      form 0 7 7
        tie 0 1 0
      form 2 7 7
    values 0 0
    blocks 3
    block 1 0 1 2
      insn -1
      insn 0 def 0
      insn 0 def 1
      insn 1 use 0 use 1
    block 1 0 2
      insn -1
      insn 2 use 1 def 0
      insn -1
    block 1 0
      insn -1
      insn 0 use 0
    end)");
  const Problem problem = read_problem(text, "maximum");
  const Network network(problem);
  EXPECT_EQ(optimum(network, 100), 2);
  EXPECT_EQ(bound_of(network, Pricing::ascent, 32), 2);
  EXPECT_EQ(solve(network, {.effort = 0, .want_bound = true}).lower_bound, 0);
}

TEST(Cuts, MoreOfThemNeverRaiseTheOptimum) {
  int compared = 0;
  for (int seed = 0; seed < 30; seed++) {
    const Problem problem = generate_odd_problem(seed, 3, 3, true);
    const auto few = optimum(Network(problem, Cuts::references), no_ceiling >> 20);
    const auto all = few ? optimum(Network(problem, Cuts::everywhere), *few) : std::nullopt;
    compared += all.has_value();
    EXPECT_LE(all, few) << seed;
  }
  EXPECT_GT(compared, 15);
}

TEST(RegisterClasses, MergeWhatTheProblemCannotTellApart) {
  Problem problem = generate_problem(0, {.registers = 30, .pairs = false});
  const RegisterClasses classes(problem);
  EXPECT_EQ(classes.of_reg(3), classes.of_reg(13));
  EXPECT_NE(classes.of_reg(3), classes.of_reg(5));  // Another bank.
  EXPECT_NE(classes.of_reg(3), classes.of_reg(18)); // Callee-saved.
  EXPECT_LE(classes.count(), 7);

  for (int reg = 0; reg < 30; reg++)
    problem.instructions.emplace_back().written = RegSet::range(reg);
  EXPECT_EQ(RegisterClasses(problem).count(), max_classes);
}

TEST(Smoothing, FollowsTheLogarithmOfSumsAndIsExactWhenCold) {
  const Amount temperature = 10000;
  const Smoothing soft(temperature);
  for (Amount gap = 0; gap < 10 * temperature; gap += 777) {
    const double odds = std::exp(-1.0 * gap / temperature);
    const auto amounts = Amounts<8>::from([&](int i) {
      return i == 0 ? 0 : i < 3 ? gap : unaffordable;
    });
    EXPECT_NEAR(soft.min(0, gap), -temperature * std::log(1 + odds), temperature / 50.0);
    EXPECT_NEAR(soft.min(amounts), -temperature * std::log(1 + 2 * odds), temperature / 50.0);
    EXPECT_EQ(Smoothing().min(gap, 5), std::min(gap, 5));
    EXPECT_EQ(Smoothing().min(amounts + 3), 3);
  }
}

} // namespace
} // namespace ra2ise
