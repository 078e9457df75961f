// Koes's iterative allocator: values are routed whole, one after another.
#pragma once

#include "solve/router.h"

namespace ra2ise {

// Places every unplaced node of ALLOCATION, which ROUTER works on, legalises it and commits. All
// uses must be among them.
void allocate_iteratively(Allocation &allocation, Router &router, const RouteOptions &options = {});

} // namespace ra2ise
