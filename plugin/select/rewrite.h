// The cheapest way to carry out a tile at one insn, and carrying it out.
#pragma once

#include "select/build.h"
#include "select/match.h"

namespace ra2ise::selection {

// One way to try a tile.
struct Attempt {
  const Tile *tile = nullptr;
  bool through_copies = false;
};

struct Rewrite {
  Attempt attempt;
  Match match;
  Instance instance;
  int gain; // In bytes. It may be negative.
};

// Makes ATTEMPT at CURSOR with each sequence that the stage and the metric allow, and returns the
// shortest that is legal there.
std::optional<Rewrite> best_rewrite(const Attempt &attempt, Cursor &cursor);

// Changes the insns, and moves CURSOR past them.
void commit(const Rewrite &rewrite, Cursor &cursor);

} // namespace ra2ise::selection
