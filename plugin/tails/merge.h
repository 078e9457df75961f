// Rewriting the code so that two blocks share a tail.
#pragma once

#include "tails/match.h"

namespace ra2ise::tails {

// Moves the tail of KEPT into a new block, which it returns, and makes DROPPED jump there in place
// of its own tail. Returns null, having changed nothing, if an insn refuses its parameters.
basic_block merge_tails(basic_block kept, basic_block dropped, const Match &match);

// If BLOCK does nothing but set parameters, and only a conditional jump leads to it, sets them
// before that jump instead. BLOCK becomes a forwarder, so that the jump can join the tail too.
// Needs liveness, which stays good for further calls. Returns whether it moved anything.
bool hoist_parameters(basic_block block, unsigned first_parameter);

} // namespace ra2ise::tails
