#include "frame/labelling.h"

#include <algorithm>
#include <limits>
#include <set>

namespace ra2ise {
namespace {

using Cost = Labelling::Cost;
using Costs = Labelling::Costs;

constexpr Cost unreached = std::numeric_limits<Cost>::max();

// The rounds of messages that precede a guess.
constexpr int sweeps = 6;

Costs transposed(const Costs &costs, size_t rows) {
  const size_t columns = costs.size() / rows;
  Costs result(costs.size());
  for (size_t row = 0; row < rows; ++row)
    for (size_t column = 0; column < columns; ++column)
      result[column * rows + row] = costs[row * columns + column];
  return result;
}

// For each column of MATRIX, the least sum of an entry and its row's cost.
Costs project(const Costs &row_costs, const Costs &matrix) {
  const size_t columns = matrix.size() / row_costs.size();
  Costs result(columns, unreached);
  for (size_t row = 0; row < row_costs.size(); ++row)
    for (size_t column = 0; column < columns; ++column)
      result[column] = std::min(result[column], row_costs[row] + matrix[row * columns + column]);
  return result;
}

void add_to(Costs &sum, const Costs &term) {
  std::ranges::transform(sum, term, sum.begin(), std::plus());
}

// MATRIX has as many columns as SUM has costs.
void add_row(Costs &sum, const Costs &matrix, size_t row) {
  for (size_t column = 0; column < sum.size(); ++column)
    sum[column] += matrix[row * sum.size() + column];
}

int cheapest(const Costs &costs) {
  return static_cast<int>(std::ranges::min_element(costs) - costs.begin());
}

} // namespace

// Takes a copy of the problem apart, node by node.
class Labelling::Reducer {
public:
  explicit Reducer(Labelling problem) : m_problem(std::move(problem)) {
    for (int node = 0; node < std::ssize(m_problem.m_nodes); ++node)
      m_queue.emplace(degree(node), node);
  }

  std::vector<int> solve() {
    std::vector<int> labels(m_problem.m_nodes.size());
    while (!m_queue.empty()) {
      if (m_queue.begin()->first <= 2) {
        eliminate(m_queue.begin()->second);
      } else {
        const int node = m_queue.rbegin()->second;
        labels[node] = guess(node);
        fix(node, labels[node]);
      }
    }
    // An eliminated node keeps its edges, and its neighbours outlived it.
    std::ranges::reverse(m_eliminated);
    for (const int node : m_eliminated) {
      Costs costs = m_problem.m_nodes[node].costs;
      for (const int neighbour : neighbours(node))
        add_row(costs, m_problem.matrix(neighbour, node), labels[neighbour]);
      labels[node] = cheapest(costs);
    }
    return labels;
  }

private:
  int degree(int node) const { return static_cast<int>(m_problem.m_nodes[node].edges.size()); }

  std::vector<int> neighbours(int node) const {
    std::vector<int> around;
    around.reserve(degree(node));
    for (const auto &[neighbour, edge] : m_problem.m_nodes[node].edges)
      around.push_back(neighbour);
    return around;
  }

  // Runs FOLD, which moves the costs of NODE onto its neighbours, and takes NODE out of the graph.
  void remove(int node, const std::function<void(const std::vector<int> &)> &fold) {
    const std::vector<int> around = neighbours(node);
    m_queue.erase({degree(node), node});
    for (const int neighbour : around)
      m_queue.erase({degree(neighbour), neighbour});
    fold(around);
    for (const int neighbour : around) {
      m_problem.m_nodes[neighbour].edges.erase(node);
      m_queue.emplace(degree(neighbour), neighbour);
    }
  }

  void eliminate(int node) {
    m_eliminated.push_back(node);
    remove(node, [&](const std::vector<int> &around) {
      if (around.size() == 1)
        add_to(m_problem.m_nodes[around[0]].costs,
               project(m_problem.m_nodes[node].costs, m_problem.matrix(node, around[0])));
      else if (around.size() == 2)
        bridge(around[0], node, around[1]);
    });
  }

  void bridge(int left, int middle, int right) {
    const Costs inward = m_problem.matrix(left, middle);
    const Costs outward = m_problem.matrix(middle, right);
    Costs joined;
    for (int label = 0; label < m_problem.labels(left); ++label) {
      Costs through = m_problem.m_nodes[middle].costs;
      add_row(through, inward, label);
      std::ranges::copy(project(through, outward), std::back_inserter(joined));
    }
    m_problem.add_matrix(left, right, std::move(joined));
  }

  void fix(int node, int label) {
    remove(node, [&](const std::vector<int> &around) {
      for (const int neighbour : around)
        add_row(m_problem.m_nodes[neighbour].costs, m_problem.matrix(node, neighbour), label);
    });
  }

  // The costs of NODE, with what its neighbours last said of each label.
  Costs belief(int node) const {
    Costs costs = m_problem.m_nodes[node].costs;
    for (const int neighbour : neighbours(node))
      if (const auto message = m_messages.find({neighbour, node}); message != m_messages.end())
        add_to(costs, message->second);
    return costs;
  }

  // Tells TO the least that each of its labels costs at FROM, whose belief is COSTS.
  void send(int from, int to, Costs costs) {
    if (const auto echo = m_messages.find({to, from}); echo != m_messages.end())
      std::ranges::transform(costs, echo->second, costs.begin(), std::minus());
    Costs message = project(costs, m_problem.matrix(from, to));
    const Cost least = std::ranges::min(message);
    for (Cost &cost : message)
      cost -= least;
    m_messages[{from, to}] = std::move(message);
  }

  int guess(int node) {
    // Sweeping again only once the graph has halved keeps the total work linear.
    if (2 * m_queue.size() <= m_size_at_sweep) {
      m_size_at_sweep = m_queue.size();
      for (int sweep = 0; sweep < sweeps; ++sweep)
        for (const auto &[edges, from] : m_queue) {
          const Costs costs = belief(from);
          for (const int to : neighbours(from))
            send(from, to, costs);
        }
    }
    for (const int neighbour : neighbours(node))
      send(neighbour, node, belief(neighbour));
    return cheapest(belief(node));
  }

  Labelling m_problem;
  std::set<std::pair<int, int>> m_queue; // The degree and the index of each node that is left.
  std::vector<int> m_eliminated;
  std::map<std::pair<int, int>, Costs> m_messages; // By sender and receiver.
  size_t m_size_at_sweep = std::numeric_limits<size_t>::max();
};

int Labelling::add_node(Costs costs) {
  m_nodes.push_back({std::move(costs), {}});
  return static_cast<int>(m_nodes.size()) - 1;
}

void Labelling::add_edge(int first, int second, const std::function<Cost(int, int)> &cost) {
  if (first == second) {
    for (int label = 0; label < labels(first); ++label)
      m_nodes[first].costs[label] += cost(label, label);
    return;
  }
  Costs costs;
  costs.reserve(m_nodes[first].costs.size() * m_nodes[second].costs.size());
  for (int row = 0; row < labels(first); ++row)
    for (int column = 0; column < labels(second); ++column)
      costs.push_back(cost(row, column));
  // A node with one label constrains nobody, so it need not count as a neighbour.
  if (labels(first) == 1)
    add_to(m_nodes[second].costs, costs);
  else if (labels(second) == 1)
    add_to(m_nodes[first].costs, costs);
  else
    add_matrix(first, second, std::move(costs));
}

Costs Labelling::matrix(int rows, int columns) const {
  const Edge &edge =
      m_edges[m_nodes[rows].edges.contains(columns) ? m_nodes[rows].edges.at(columns)
                                                    : m_nodes[columns].edges.at(rows)];
  return edge.first == rows ? edge.costs : transposed(edge.costs, labels(columns));
}

void Labelling::add_matrix(int rows, int columns, Costs costs) {
  const auto [entry, is_new] = m_nodes[rows].edges.emplace(columns, m_edges.size());
  if (is_new) {
    m_nodes[columns].edges.emplace(rows, entry->second);
    m_edges.push_back({rows, columns, std::move(costs)});
    return;
  }
  Edge &edge = m_edges[entry->second];
  add_to(edge.costs, edge.first == rows ? costs : transposed(costs, labels(rows)));
}

Cost Labelling::cost(const std::vector<int> &labels) const {
  Cost total = 0;
  for (size_t node = 0; node < m_nodes.size(); ++node)
    total += m_nodes[node].costs[labels[node]];
  for (const Edge &edge : m_edges)
    total +=
        edge.costs[labels[edge.first] * m_nodes[edge.second].costs.size() + labels[edge.second]];
  return total;
}

std::vector<int> Labelling::solve() const { return Reducer(*this).solve(); }

} // namespace ra2ise
