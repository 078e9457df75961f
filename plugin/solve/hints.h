// A starting point made from another allocator's choices.
#pragma once

#include "solve/router.h"

namespace ra2ise {

bool has_hints(const Problem &problem);

// Puts each passing value of the empty ALLOCATION where its nearest operand's hint says, as far as
// that is free, and allocates the rest iteratively. Commits.
//
// The router sees little beyond one move in a large cyclic network where no register is free
// throughout. A colouring has no such limit, so under high pressure it is the better start.
void allocate_from_hints(Allocation &allocation, Router &router);

} // namespace ra2ise
