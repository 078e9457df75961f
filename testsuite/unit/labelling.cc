#include "frame/labelling.h"

#include <gtest/gtest.h>

#include <random>

namespace ra2ise {
namespace {

constexpr int nodes = 7;
constexpr int labels = 3;

Labelling random_problem(std::mt19937 &random, const std::vector<std::pair<int, int>> &edges) {
  const auto cost = [&] { return static_cast<Labelling::Cost>(random() % 10); };
  Labelling problem;
  for (int node = 0; node < nodes; ++node)
    problem.add_node({cost(), cost(), cost()});
  for (const auto &[first, second] : edges)
    problem.add_edge(first, second, [&](int, int) { return cost(); });
  return problem;
}

Labelling::Cost optimum(const Labelling &problem) {
  std::vector<int> choice(nodes, 0);
  Labelling::Cost best = problem.cost(choice);
  for (int node = 0; node < nodes;) {
    for (node = 0; node < nodes && ++choice[node] == labels; ++node)
      choice[node] = 0;
    best = std::min(best, problem.cost(choice));
  }
  return best;
}

TEST(Labelling, SolvesSeriesParallelGraphsExactly) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    // Each new node joins the two ends of an edge.
    std::vector<std::pair<int, int>> edges = {{0, 1}, {1, 0}, {1, 1}};
    for (int node = 2; node < nodes; ++node) {
      const auto [first, second] = edges[random() % edges.size()];
      edges.insert(edges.end(), {{first, node}, {node, second}});
    }
    const Labelling problem = random_problem(random, edges);
    ASSERT_EQ(problem.cost(problem.solve()), optimum(problem)) << "round " << round;
  }
}

TEST(Labelling, ComesCloseOnCompleteGraphs) {
  std::mt19937 random(2);
  std::vector<std::pair<int, int>> edges;
  for (int first = 0; first < nodes; ++first)
    for (int second = 0; second < first; ++second)
      edges.emplace_back(first, second);
  Labelling::Cost found = 0;
  Labelling::Cost best = 0;
  for (int round = 0; round < 100; ++round) {
    const Labelling problem = random_problem(random, edges);
    found += problem.cost(problem.solve());
    best += optimum(problem);
  }
  EXPECT_LE(found * 100, best * 103);
}

TEST(Labelling, ChargesAnEdgeToANodeWithOneLabel) {
  Labelling problem;
  const int fixed = problem.add_node({0});
  const int open = problem.add_node({0, 1});
  problem.add_edge(open, fixed, [](int label, int) { return label == 0 ? 5 : 2; });
  EXPECT_EQ(problem.solve(), (std::vector{0, 1}));
  EXPECT_EQ(problem.cost({0, 1}), 3);
}

} // namespace
} // namespace ra2ise
