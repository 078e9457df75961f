// From a function to a flow problem.
#pragma once

#include "allocate/body.h"
#include "allocate/tile-cache.h"

namespace ra2ise {

// The problem of allocating BODY with the present choice of frame pointer. Its values are those
// of BODY, and its instructions the statements, each with its operands_of ().
Problem formulate(const Body &body, TileCache &cache);

} // namespace ra2ise
