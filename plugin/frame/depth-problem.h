// The freedom that a function leaves in the depth of its stack.
//
// Take away the insns that only adjust the stack pointer, and what remains are stations, which
// depend on the depth, with gaps between them. Each station may run at a depth that differs from
// GCC's by a shift. Stations share a shift if arguments lie on the stack between them, or if an
// edge joins them. Each gap then pays for whatever adjustment its two ends need.
#pragma once

#include "frame/stack-map.h"

namespace ra2ise {

// The stations that share a shift.
struct Stretch {
  int64_t lowest = 0; // The shift is a multiple of STEP between these bounds, which admit 0.
  int64_t highest = 0;
  int64_t step = UNITS_PER_WORD;
  int calls = 0;
  std::vector<StackAddress> slot_addresses; // These change with the shift.

  // Addresses that may be rebased on the stack pointer, each with GCC's depth at its insn.
  std::vector<std::pair<StackAddress, int64_t>> far_addresses;
};

// A place for an adjustment.
struct Site {
  rtx_insn *after;
  Leeway leeway;
};

// An insn that stores the first word of a call's arguments. As a push it starts one word
// shallower than as a plain store, and the choice is ours.
struct FirstArgument {
  rtx_insn *insn;
  int store_penalty;
};

// An insn that saves or restores registers, and can move the stack pointer further for nothing.
struct Absorber {
  rtx_insn *insn = nullptr;
  int words = 0;
};

struct Gap {
  int from; // The stretches on either side.
  int to;
  int64_t depth;  // GCC's depth at the start.
  int64_t growth; // GCC's adjustment, taking FIRST_ARGUMENT to be a push.
  std::vector<Site> sites;
  std::optional<FirstArgument> first_argument; // The station at the end, if it is such.
  Absorber save;                               // The station at the start, if it can push more.
  Absorber restore;                            // The station at the end, if it can pop more.
};

struct DepthProblem {
  std::vector<Stretch> stretches;
  std::vector<Gap> gaps;
  std::vector<std::pair<rtx_insn *, int>> stations; // Each with its stretch.
  std::vector<rtx_insn *> adjustments;              // GCC's, which the gaps replace.
};

// No call is made more than EXTRA_BYTES deeper than in MAP, nor does the peak rise by more.
// The liveness of registers must be up to date.
DepthProblem build_depth_problem(const StackMap &map, int64_t extra_bytes);

} // namespace ra2ise
