// Turning the relaxation's own choices into an allocation.
#pragma once

#include "solve/bound.h"
#include "solve/router.h"

namespace ra2ise {

// Gives each node of the empty ALLOCATION a register of the class that GUIDE chose for it, reroutes
// those for which none is left, legalises and commits. ROUTER works on ALLOCATION.
void allocate_by_rounding(Allocation &allocation, Router &router, const Guide &guide);

} // namespace ra2ise
