// The order of basic blocks that spends the fewest bytes on branches. Knows no GCC.
#pragma once

#include "select/branch-sizes.h"

#include <vector>

namespace ra2ise::selection {

struct OrderedBlock {
  static constexpr int none = -1;

  int bytes = 0;    // Without the branches to NEXT and TAKEN.
  int next = none;  // The successor that needs no branch if it comes next.
  int taken = none; // The target of a conditional branch, which can be inverted.
};

// Returns a permutation of the indices of BLOCKS whose branches take no more bytes than those of
// the given order. The first block stays first. Tries MOVES_PER_BLOCK moves for each block.
std::vector<int> shortest_order(const std::vector<OrderedBlock> &blocks, const BranchSizes &sizes,
                                int moves_per_block);

} // namespace ra2ise::selection
