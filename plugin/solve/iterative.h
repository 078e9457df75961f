// Koes's iterative allocator: values are routed whole, one after another.
#pragma once

#include "solve/router.h"

namespace ra2ise {

// Places every node of the empty ALLOCATION, which ROUTER works on, legalises it and commits.
void allocate_iteratively(Allocation &allocation, Router &router, const RouteOptions &options = {});

} // namespace ra2ise
