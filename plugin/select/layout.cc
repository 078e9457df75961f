#include "select/branches.h"

#include "select/order.h"
#include "select/price.h"

#include "gcc/options.h"

namespace ra2ise::selection {
namespace {

// Whether BB ends in a branch to a label that may be turned into its opposite.
bool ends_in_invertible_branch(basic_block bb) {
  const rtx_insn *last = BB_END(bb);
  if (!JUMP_P(last) || !any_condjump_p(last) || EDGE_COUNT(bb->succs) != 2 ||
      BRANCH_EDGE(bb)->dest == EXIT_BLOCK_PTR_FOR_FN(cfun))
    return false;
  return onlyjump_p(last) &&
         reversed_comparison_code(XEXP(SET_SRC(pc_set(last)), 0), last) != UNKNOWN;
}

// RANK gives each block's index in the problem.
OrderedBlock describe(basic_block bb, const std::vector<int> &rank) {
  OrderedBlock block;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS (bb, insn) {
    if (NONDEBUG_INSN_P(insn))
      block.bytes += placed_bytes(insn);
  }
  if (const_edge fall = find_fallthru_edge(bb->succs))
    block.next = rank[fall->dest->index];
  if (block.next != OrderedBlock::none && ends_in_invertible_branch(bb)) {
    block.taken = rank[BRANCH_EDGE(bb)->dest->index];
    block.bytes -= branch_sizes.near;
  }
  return block;
}

std::vector<int> choose_order(const std::vector<basic_block> &bbs) {
  std::vector<int> rank(last_basic_block_for_fn(cfun), OrderedBlock::none);
  for (size_t i = 0; i < bbs.size(); i++)
    rank[bbs[i]->index] = static_cast<int>(i);
  std::vector<OrderedBlock> blocks;
  int most_bytes = 0;
  for (basic_block bb : bbs) {
    blocks.push_back(describe(bb, rank));
    most_bytes += blocks.back().bytes + branch_sizes.far_conditional;
  }
  constexpr std::array moves_per_block = {20, 100, 500, 2500};
  return shortest_order(blocks, branch_sizes,
                        most_bytes > branch_sizes.horizon ? 0 : moves_per_block.at(effort()));
}

} // namespace

void order_blocks() {
  constexpr int fewest_blocks = NUM_FIXED_BLOCKS + 3;
  if (!flag_reorder_blocks || crtl->has_bb_partition ||
      n_basic_blocks_for_fn(cfun) < fewest_blocks ||
      find_fallthru_edge(EXIT_BLOCK_PTR_FOR_FN(cfun)->preds))
    return;
  cfg_layout_initialize(0);
  std::vector<basic_block> bbs;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, cfun) {
    bbs.push_back(bb);
  }
  const std::vector<int> order = choose_order(bbs);
  for (size_t i = 0; i < order.size(); i++) {
    bbs[order[i]]->aux = i + 1 < order.size() ? bbs[order[i + 1]] : nullptr;
    if (dump_file)
      fprintf(dump_file, "block %d comes at %zu\n", bbs[order[i]]->index, i);
  }
  cfg_layout_finalize();
}

} // namespace ra2ise::selection
