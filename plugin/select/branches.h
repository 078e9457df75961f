// Spending fewer bytes on branches.
#pragma once

namespace ra2ise::selection {

// Moves the few cheap insns of a branch's arm ahead of the branch, where that leaves the arm empty
// and the other arm has no use for the registers that they write.
void hoist_arms();

// Reorders the insns at the ends of blocks that join or part, so that they can share equal ones.
void share_ends();

// Reorders the basic blocks of the current function so that more branches vanish or become near.
void order_blocks();

// Sends far branches to a nearby branch that goes to the same label. Runs once the CFG is gone.
void relay_branches();

} // namespace ra2ise::selection
