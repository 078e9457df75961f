// Which nodes the relaxation's choices put in one register.
#pragma once

#include "solve/prices.h"

namespace ra2ise {

// A web is a set of nodes that hand one register on without a move.
struct Webs {
  std::vector<std::vector<NodeId>> members; // The uses of each web come last.

  // Where a web was cut because it would have overlapped itself.
  std::vector<Conflict> conflicts;
};

// ADVICE gives the choice at each node.
Webs find_webs(const Relaxation &relaxation, std::span<const Advice> advice);

} // namespace ra2ise
