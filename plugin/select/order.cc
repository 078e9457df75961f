// Simulated annealing over one kind of move: two neighbouring runs of blocks change places. Only a
// branch within reach of one of the three cuts can change size, so a move is priced in constant
// time.
#include "select/order.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <random>
#include <utility>

namespace ra2ise::selection {
namespace {

constexpr int none = OrderedBlock::none;

// The runs at the ranks [first, middle) and [middle, last) change places.
struct Move {
  int first = 0;
  int middle = 0;
  int last = 0;
};

class Search {
public:
  Search(const std::vector<OrderedBlock> &blocks, const BranchSizes &sizes)
      : m_blocks(blocks), m_sizes(sizes), m_count(static_cast<int>(blocks.size())),
        m_order(m_count), m_rank(m_count), m_cost(m_count), m_address(m_count + 1) {
    std::iota(m_order.begin(), m_order.end(), 0);
    std::iota(m_rank.begin(), m_rank.end(), 0);
    // Branches only grow from nothing. An estimate that stopped short could never be beaten.
    for (int before = none; std::exchange(before, m_address.back()) < m_address.back();)
      settle();
  }

  std::vector<int> run(int moves) {
    std::vector<int> best = m_order;
    int best_bytes = m_address.back();
    for (int left = moves; left > 0; left--) {
      const Move move = propose();
      if (move.first == 0 || move.first == move.middle || move.middle == move.last)
        continue;
      if (loss(move) > tolerance(left, moves))
        continue;
      apply(move);
      if (m_address.back() < best_bytes) {
        best = m_order;
        best_bytes = m_address.back();
      }
    }
    return best;
  }

private:
  int random_below(int limit) { return static_cast<int>(m_random() % limit); }

  // The loss to put up with when LEFT of MOVES remain.
  int tolerance(int left, int moves) {
    constexpr int rarity = 4;
    const bool heated = random_below(moves) < left && random_below(rarity) == 0;
    return heated ? m_sizes.near : 0;
  }

  // Whether control falls into the block at RANK from the one before it.
  [[nodiscard]] bool glued(int rank) const {
    if (rank <= 0 || rank >= m_count)
      return false;
    const OrderedBlock &before = m_blocks[m_order[rank - 1]];
    return before.next == m_order[rank] || before.taken == m_order[rank];
  }

  // Walks from the cut at RANK in the direction STEP, most often to the first cut that is free.
  int cut_from(int rank, int step) {
    constexpr int patience = 8;
    while (rank > 0 && rank < m_count &&
           (glued(rank) ? random_below(patience * patience) != 0 : random_below(patience) == 0))
      rank += step;
    return rank;
  }

  // Brings the two ends of a random edge together.
  Move propose() {
    const int source = random_below(m_count);
    const OrderedBlock &block = m_blocks[source];
    const int target = block.taken != none && random_below(2) == 0 ? block.taken : block.next;
    if (target == none || m_rank[target] == m_rank[source] + 1)
      return {};
    const bool moves_source = random_below(2) == 0;
    const int moved = m_rank[moves_source ? source : target];
    const int fixed = m_rank[moves_source ? target : source];
    std::array<int, 3> cuts = {cut_from(moved, -1), cut_from(moved + 1, 1), 0};
    switch (random_below(3)) {
    case 0: // The edge becomes a fall-through.
      cuts[moves_source ? 1 : 0] = moves_source ? moved + 1 : moved;
      cuts[2] = moves_source ? fixed : fixed + 1;
      break;
    case 1:
      cuts[2] = cut_from(fixed, -1);
      break;
    default:
      cuts[2] = cut_from(fixed + 1, 1);
    }
    std::ranges::sort(cuts);
    return {cuts[0], cuts[1], cuts[2]};
  }

  // Where the block at RANK starts after MOVE.
  [[nodiscard]] int address_after(const Move &move, int rank) const {
    if (rank < move.first || rank >= move.last)
      return m_address[rank];
    if (rank < move.middle)
      return m_address[rank] + m_address[move.last] - m_address[move.middle];
    return m_address[rank] - (m_address[move.middle] - m_address[move.first]);
  }

  // The block that follows the one at RANK after MOVE.
  [[nodiscard]] int follower_after(const Move &move, int rank) const {
    int follower = rank + 1;
    if (follower == move.first)
      follower = move.middle;
    else if (follower == move.middle)
      follower = move.last;
    else if (follower == move.last)
      follower = move.first;
    return follower < m_count ? m_order[follower] : none;
  }

  // The bytes of the branches that end the block at RANK after MOVE.
  [[nodiscard]] int cost_after(const Move &move, int rank) const {
    const OrderedBlock &block = m_blocks[m_order[rank]];
    if (block.next == none)
      return 0;
    const int follower = follower_after(move, rank);
    const int end = address_after(move, rank) + block.bytes + m_sizes.near;
    auto branch = [&](int target, int far) {
      const int distance = std::abs(address_after(move, m_rank[target]) - end);
      return distance <= m_sizes.reach ? m_sizes.near : far;
    };
    const int jump = block.next == follower ? 0 : branch(block.next, m_sizes.far_jump);
    if (block.taken == none)
      return jump;
    if (block.taken == follower)
      return branch(block.next, m_sizes.far_conditional);
    return jump + branch(block.taken, m_sizes.far_conditional);
  }

  [[nodiscard]] int loss(const Move &move) const {
    const int reach = m_sizes.far_jump > m_sizes.near ? m_sizes.reach : 0;
    int total = 0;
    int unseen = 0;
    for (const int cut : {move.first, move.middle, move.last}) {
      int rank = cut - 1;
      while (rank > unseen && m_address[cut] - m_address[rank] < reach)
        rank--;
      for (rank = std::max(rank, unseen);
           rank < m_count && m_address[rank] - m_address[cut] < reach + (rank < cut ? 1 : 0);
           rank++)
        total += cost_after(move, rank) - m_cost[m_order[rank]];
      unseen = rank;
    }
    return total;
  }

  void apply(const Move &move) {
    std::rotate(m_order.begin() + move.first, m_order.begin() + move.middle,
                m_order.begin() + move.last);
    for (int rank = move.first; rank < move.last; rank++)
      m_rank[m_order[rank]] = rank;
    settle();
  }

  void assign_addresses() {
    for (int rank = 0; rank < m_count; rank++)
      m_address[rank + 1] = m_address[rank] + m_blocks[m_order[rank]].bytes + m_cost[m_order[rank]];
  }

  // Sizes and addresses depend on each other. One round of relaxation is near enough.
  void settle() {
    assign_addresses();
    for (int rank = 0; rank < m_count; rank++)
      m_cost[m_order[rank]] = cost_after({}, rank);
    assign_addresses();
  }

  const std::vector<OrderedBlock> &m_blocks;
  const BranchSizes &m_sizes;
  int m_count;
  std::vector<int> m_order;   // The block at each rank.
  std::vector<int> m_rank;    // The rank of each block.
  std::vector<int> m_cost;    // The bytes of each block's branches.
  std::vector<int> m_address; // Where each rank starts, and then the total.
  std::minstd_rand m_random;  // NOLINT(cert-msc*): the output must be reproducible.
};

} // namespace

std::vector<int> shortest_order(const std::vector<OrderedBlock> &blocks, const BranchSizes &sizes,
                                int moves_per_block) {
  return Search(blocks, sizes).run(moves_per_block * static_cast<int>(blocks.size()));
}

} // namespace ra2ise::selection
