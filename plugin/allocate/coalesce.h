// Merging values that copies and ties relate.
#pragma once

#include "allocate/body.h"

namespace ra2ise {

// Merges the two ends of a copy, and a result with an input that it has to overwrite, wherever
// their lives do not overlap. This loses nothing, since a crossbar can move the merged value
// anywhere, and it lets the router see a chain of them as one path and memory hold them in one
// slot.
void coalesce(Body &body);

} // namespace ra2ise
