// The router: the cheapest path of one value through the network, with all others fixed.
#pragma once

#include "solve/allocation.h"

#include <functional>
#include <memory>

namespace ra2ise {

struct RouteOptions {
  // Registers to stay out of.
  RegSet shunned;

  // Perturbs the order in which equally good lanes are preferred. Below max_lanes.
  int salt = 0;

  // If set, adds each lane's price at a node to SCORES, which has one entry for each lane.
  std::function<void(NodeId node, std::span<Score> scores)> add_prices;
};

// Routes by dynamic programming. Nodes with one neighbour left are eliminated exactly; on a cycle
// a node shares its scores among its neighbours, so the path is then good rather than the best.
// A register's charge is not seen, but one that is already paid for wins a tie.
class Router {
public:
  explicit Router(Allocation &allocation);
  ~Router();

  // Places NODES. They belong to one value, are unplaced, and include every unplaced node that
  // shares a crossbar with one of them, as Allocation::rip_with_uses arranges for uses.
  void route(std::span<const NodeId> nodes, const RouteOptions &options = {});

  // Routes RIPPED value by value, in the order of each value's first node there.
  void route_all(std::span<const NodeId> ripped, const RouteOptions &options = {});

  // The number of nodes routed so far, which is how budgets count work.
  int64_t work() const { return m_work; }

  struct Workspace;

private:
  Allocation &m_allocation;
  std::unique_ptr<Workspace> m_workspace;
  std::vector<NodeId> m_rest;
  std::vector<NodeId> m_group;
  int64_t m_work = 0;
};

} // namespace ra2ise
