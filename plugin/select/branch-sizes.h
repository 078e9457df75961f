// What branches cost on the target.
#pragma once

namespace ra2ise::selection {

struct BranchSizes {
  int near;            // The bytes of a branch whose target is within REACH.
  int far_jump;        // The bytes of any other unconditional branch.
  int far_conditional; // The bytes of any other conditional branch.
  int reach;           // How far from its end a near branch may land, in bytes.
  int horizon;         // In a larger function, moving a block may put it out of a table's range.
};

// The tile table's define_branches.
extern const BranchSizes branch_sizes;

} // namespace ra2ise::selection
