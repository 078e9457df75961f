// Building a solution from nothing, with or without prices.
#pragma once

#include "solve/bound.h"
#include "solve/router.h"

namespace ra2ise {

enum class Allocator { rounding, iterative, simultaneous, trace };

struct Construction {
  Allocator allocator = Allocator::rounding;
  bool full_update = false; // See TraceStyle.
};

// Completes the empty ALLOCATION, which ROUTER works on. GUIDE, if not null, directs the routes.
// Without one there is nothing to round, and the iterative allocator stands in.
void construct(Allocation &allocation, Router &router, const Construction &construction,
               const Guide *guide);

} // namespace ra2ise
