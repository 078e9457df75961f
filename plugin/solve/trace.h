// Koes's simultaneous and trace allocators: all values advance together, instruction by
// instruction.
#pragma once

#include "solve/router.h"

namespace ra2ise {

struct TraceStyle {
  // Traces run on through successors, hottest first. Otherwise each block is a trace, in order,
  // and this is the simultaneous allocator.
  bool long_traces = true;

  // Once a trace has fixed a value's bundles, its whole remaining path is planned again. The easy
  // update only revises a plan where the scan arrives.
  bool full_update = false;
};

// Places every node of the empty ALLOCATION, which ROUTER works on, legalises it and commits.
void allocate_by_traces(Allocation &allocation, Router &router, const RouteOptions &options,
                        const TraceStyle &style);

} // namespace ra2ise
