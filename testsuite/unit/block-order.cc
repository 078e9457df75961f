#include "select/order.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

namespace ra2ise::selection {
namespace {

constexpr BranchSizes sizes = {2, 5, 6, 127, 1 << 30};
constexpr int none = OrderedBlock::none;

// The bytes of the branches in ORDER, relaxed as an assembler would.
int branch_bytes(const std::vector<OrderedBlock> &blocks, const std::vector<int> &order) {
  std::vector<int> cost(blocks.size());
  std::vector<int> address(blocks.size());
  for (size_t round = 0; round < blocks.size(); round++) {
    int here = 0;
    for (const int block : order) {
      address[block] = here;
      here += blocks[block].bytes + cost[block];
    }
    for (size_t rank = 0; rank < order.size(); rank++) {
      const OrderedBlock &block = blocks[order[rank]];
      const int follower = rank + 1 < order.size() ? order[rank + 1] : none;
      const int end = address[order[rank]] + block.bytes + sizes.near;
      int bytes = 0;
      for (const int target : {block.taken, block.next}) {
        const int far = bytes == 0 && block.taken != none ? sizes.far_conditional : sizes.far_jump;
        if (target != none && target != follower)
          bytes += std::abs(address[target] - end) <= sizes.reach ? sizes.near : far;
      }
      cost[order[rank]] = bytes;
    }
  }
  return std::reduce(cost.begin(), cost.end());
}

TEST(BlockOrder, StraightensAChain) {
  const std::vector<OrderedBlock> blocks = {{4, 3}, {4, none}, {4, 1}, {4, 2}};
  EXPECT_EQ(shortest_order(blocks, sizes, 100), (std::vector{0, 3, 2, 1}));
}

TEST(BlockOrder, BringsAFarTargetWithinReach) {
  const std::vector<OrderedBlock> blocks = {{4, 1, 3}, {4, none}, {200, none}, {4, none}};
  EXPECT_EQ(branch_bytes(blocks, shortest_order(blocks, sizes, 100)), sizes.near);
}

TEST(BlockOrder, PermutesAndImprovesRandomGraphs) {
  std::minstd_rand random(1);
  for (int trial = 0; trial < 50; trial++) {
    std::vector<OrderedBlock> blocks(20 + random() % 40);
    auto any_block = [&] { return static_cast<int>(random() % blocks.size()); };
    for (OrderedBlock &block : blocks) {
      block = {static_cast<int>(random() % 30), any_block(), any_block()};
      if (block.taken == block.next || random() % 2 == 0)
        block.taken = none;
    }
    std::vector<int> given(blocks.size());
    std::iota(given.begin(), given.end(), 0);
    const std::vector<int> order = shortest_order(blocks, sizes, 100);
    EXPECT_EQ(order[0], 0);
    EXPECT_TRUE(std::ranges::is_permutation(order, given));
    EXPECT_LT(branch_bytes(blocks, order), branch_bytes(blocks, given));
  }
}

} // namespace
} // namespace ra2ise::selection
