// Giving instructions a legal form at the expense of the values that pass them.
#pragma once

#include "solve/router.h"

namespace ra2ise {

// Gives each illegal instruction of the committed ALLOCATION the cheapest form that its reserved
// registers leave room for, if there is one, and commits.
void legalise(Allocation &allocation, Router &router);

} // namespace ra2ise
