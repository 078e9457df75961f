// Handing a finished allocation to LRA or reload, which are left with frame elimination.
#pragma once

#include "allocate/rewrite.h"

namespace ra2ise {

// Makes GCC forget the equivalences that IRA found, which the rewrite invalidates.
void forget_equivalences();

// Replaces IRA's assignment by that of REWRITE, which is finished.
void impose(const Rewrite &rewrite);

// Ends the hand-off, after reload. Returns the number of insns that reload added and of pseudos
// that it moved.
int take_back();

} // namespace ra2ise
