// Finding the most profitable common tail of two blocks.
#pragma once

#include "tails/block.h"
#include "tails/compare.h"

namespace ra2ise::tails {

// A value that the shared tail needs and that the two paths hold in different ways.
struct Parameter {
  machine_mode mode;
  rtx kept; // The value on the path whose insns are kept: a pseudo, or something to load one with.
  rtx dropped;                                    // The value on the other path.
  std::vector<std::pair<rtx_insn *, rtx *>> uses; // Where the kept insns name it.
  bool crosses_call = false;
  bool reuses_kept = false; // KEPT is a pseudo that the other path is free to set.
};

struct InsnPair {
  rtx_insn *kept;
  rtx_insn *dropped;
  Passing passing;
};

struct Match {
  std::vector<InsnPair> insns; // The last pair first.
  std::vector<Parameter> parameters;
  int gain = 0; // The bytes that merging is expected to save.
};

// What the blocks of one continuation have in common.
struct Surroundings {
  const_bitmap live_out;
  unsigned first_parameter; // The pseudos from this one on are parameters of earlier merges.
};

// The common tail of two blocks with the same continuation that saves most, if any saves enough.
std::optional<Match> match_tails(const Block &kept, const Block &dropped,
                                 const Surroundings &surroundings);

} // namespace ra2ise::tails
