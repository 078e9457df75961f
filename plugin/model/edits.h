// The moves, loads and stores that a solution's crossbars stand for.
#pragma once

#include "model/solution.h"

namespace ra2ise {

struct Edit {
  InstrId before = 0;
  ValueId value = none;
  Place from = nowhere;
  Place to = nowhere;
};

// Turns the parallel transfers at each point into a sequence, in program order. A cycle of moves
// is broken through a free register if there is one, and otherwise through memory.
std::vector<Edit> sequence_edits(const Network &network, const Solution &solution);

} // namespace ra2ise
