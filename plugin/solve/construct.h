// Building a solution from nothing, with or without prices.
#pragma once

#include "solve/bound.h"
#include "solve/router.h"

namespace ra2ise {

enum class Allocator { iterative, simultaneous, trace };

struct Construction {
  Allocator allocator = Allocator::iterative;
  bool full_update = false; // See TraceStyle.
};

// Completes the empty ALLOCATION, which ROUTER works on. GUIDE, if not null, directs the routes.
// Each SALT breaks ties among registers in another way.
void construct(Allocation &allocation, Router &router, const Construction &construction,
               const Guide *guide, int salt);

} // namespace ra2ise
