// Deciding which problem to solve. Quick allocations choose between two frames and two tilings.
#pragma once

#include "solve/solver.h"

#include "allocate/body.h"
#include "allocate/tile-cache.h"

namespace ra2ise {

// The current function as a problem.
struct Draft {
  Draft(std::shared_ptr<const Body> body, std::shared_ptr<TileCache> tiles, Cuts cuts);

  std::shared_ptr<const Body> body;
  std::shared_ptr<TileCache> tiles;
  Problem problem;
  Network network;
  std::optional<SolverResult> first_round; // If it has been made.
};

// Prepares the current function, and leaves its insns and its frame as the result describes them.
std::unique_ptr<Draft> choose_draft(const SolverSettings &settings);

// The effort to spend on NETWORK: that asked for, unless it is far larger than real code.
int effort_for(const Network &network);

} // namespace ra2ise
