// Choosing one label for each node of a graph so that the costs on nodes and edges are least.
//
// This is a partitioned boolean quadratic problem (Scholz and Eckstein, 2002). Nodes with up to two
// neighbours are eliminated exactly, which solves the graphs of most structured code. Where none is
// left, min-sum messages choose the label of the busiest node. No GCC header is needed.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

namespace ra2ise {

class Labelling {
public:
  using Cost = int64_t;
  using Costs = std::vector<Cost>;

  // Adds a node that has one label for each of COSTS, at least one, and returns its index.
  int add_node(Costs costs);

  // Charges COST (label of FIRST, label of SECOND). The two nodes may be the same.
  void add_edge(int first, int second, const std::function<Cost(int, int)> &cost);

  Cost cost(const std::vector<int> &labels) const;

  // A label for each node. The result depends on nothing but the problem.
  std::vector<int> solve() const;

private:
  class Reducer;

  struct Edge {
    int first;
    int second;
    Costs costs; // One row for each label of FIRST.
  };

  struct Node {
    Costs costs;
    std::map<int, int> edges; // From a neighbour to an index into m_edges.
  };

  int labels(int node) const { return static_cast<int>(m_nodes[node].costs.size()); }

  // The costs of the edge between two neighbours, with one row for each label of ROWS.
  Costs matrix(int rows, int columns) const;

  // Adds COSTS, which has one row for each label of ROWS, to the edge between two distinct nodes.
  void add_matrix(int rows, int columns, Costs costs);

  std::vector<Node> m_nodes;
  std::vector<Edge> m_edges;
};

} // namespace ra2ise
