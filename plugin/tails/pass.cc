// The pass: it groups blocks by their continuation, and merges the best pair of each group first.
#include <list>
#include <queue>

#include "tails/pass.h"

#include "gcc/options.h"
#include "gcc/pass.h"
#include "tails/merge.h"

#include "cfgcleanup.h"
#include "dumpfile.h"

namespace ra2ise {
namespace tails {
namespace {

// A merge gives blocks a new common successor, which the next round can use.
constexpr int most_rounds = 12;

// In a large group, a block is tried only against this many of the most similar.
constexpr size_t most_partners = 24;

// Sorting by this puts blocks with similar ends side by side.
std::vector<std::string_view> signature(const Block &block) {
  constexpr size_t length = 8;
  std::vector<std::string_view> names;
  for (const Effects &effects :
       std::span(block.insns).first(std::min(length, block.insns.size()))) {
    const rtx_insn *insn = effects.insn();
    const_rtx call = CALL_P(insn) ? get_call_rtx_from(insn) : nullptr;
    const_rtx callee = call ? XEXP(XEXP(call, 0), 0) : pc_rtx;
    if (SYMBOL_REF_P(callee))
      names.emplace_back(XSTR(callee, 0));
    else
      names.emplace_back(INSN_CODE(insn) < 0 ? "" : get_insn_name(INSN_CODE(insn)));
  }
  return names;
}

// Blocks with one continuation.
class Group {
public:
  explicit Group(const std::vector<basic_block> &blocks) : m_blocks(blocks) {
    // Merging leaves the registers that are live into each old block as they are.
    for (basic_block block : blocks)
      bitmap_ior_into(m_live_out, df_get_live_out(block));
  }

  // Returns whether any tails were merged.
  bool merge(unsigned first_parameter);

private:
  struct Candidate {
    int gain;
    size_t kept;
    size_t dropped;

    auto operator<=>(const Candidate &) const = default;
  };

  void add_members();
  std::optional<Match> match(size_t kept, size_t dropped);
  void propose(size_t first, size_t second);
  bool apply(const Candidate &candidate);

  std::vector<basic_block> m_blocks;
  auto_bitmap m_live_out;
  unsigned m_first_parameter = 0;
  std::vector<std::optional<Block>> m_members; // Nothing once the tail has been dropped.
  std::priority_queue<Candidate> m_candidates;
};

void Group::add_members() {
  std::multimap<std::vector<std::string_view>, Block> sorted;
  for (basic_block bb : m_blocks)
    if (Block block(bb); !block.insns.empty())
      sorted.emplace(signature(block), block);
  for (auto &[key, block] : sorted)
    m_members.emplace_back(std::move(block));
}

std::optional<Match> Group::match(size_t kept, size_t dropped) {
  return match_tails(*m_members[kept], *m_members[dropped], {m_live_out, m_first_parameter});
}

void Group::propose(size_t first, size_t second) {
  for (const auto &[kept, dropped] : {std::pair(first, second), std::pair(second, first)})
    if (const std::optional<Match> found = match(kept, dropped))
      m_candidates.push({found->gain, kept, dropped});
}

bool Group::apply(const Candidate &candidate) {
  std::optional<Block> &kept = m_members[candidate.kept];
  std::optional<Block> &dropped = m_members[candidate.dropped];
  if (!kept || !dropped)
    return false;
  const std::optional<Match> found = match(candidate.kept, candidate.dropped);
  if (!found)
    return false;
  if (found->gain < candidate.gain) { // An earlier merge has shortened the kept block.
    m_candidates.push({found->gain, candidate.kept, candidate.dropped});
    return false;
  }

  basic_block shared = merge_tails(kept->bb, dropped->bb, *found);
  if (dump_file)
    fprintf(dump_file, "%s blocks %d and %d: %zu insns, %zu parameters, about %d bytes saved\n",
            shared ? "Merged" : "An insn refused its parameters in", kept->bb->index,
            dropped->bb->index, found->insns.size(), found->parameters.size(), found->gain);
  if (!shared)
    return false;
  kept.emplace(shared);
  dropped.reset();
  return true;
}

bool Group::merge(unsigned first_parameter) {
  m_first_parameter = first_parameter;
  add_members();
  for (size_t i = 0; i < m_members.size(); ++i)
    for (size_t j = i + 1; j < std::min(m_members.size(), i + 1 + most_partners); ++j)
      propose(i, j);

  bool changed = false;
  while (!m_candidates.empty()) {
    const Candidate best = m_candidates.top();
    m_candidates.pop();
    changed |= apply(best);
  }
  return changed;
}

std::vector<std::vector<basic_block>> blocks_by_continuation() {
  std::map<Continuation, std::vector<basic_block>> all;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    if (const std::optional<Continuation> continuation = continuation_of(block))
      all[*continuation].push_back(block);
  }
  std::vector<std::vector<basic_block>> shared;
  for (auto &[continuation, blocks] : all)
    if (blocks.size() > 1)
      shared.push_back(std::move(blocks));
  return shared;
}

bool merge_round(unsigned first_parameter) {
  const std::vector<std::vector<basic_block>> partition = blocks_by_continuation();
  if (partition.empty())
    return false;
  // This also removes the notes and the debug uses that name a dead pseudo, which merging may
  // give another value.
  df_note_add_problem();
  df_analyze();
  std::list<Group> groups(partition.begin(), partition.end());
  bool changed = false;
  for (Group &group : groups)
    changed |= group.merge(first_parameter);
  return changed;
}

void tidy_up(unsigned first_parameter) {
  cleanup_cfg(0);
  if (static_cast<unsigned>(max_reg_num()) == first_parameter)
    return;
  df_analyze();
  bool changed = false;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    changed |= hoist_parameters(block, first_parameter);
  }
  if (changed)
    cleanup_cfg(0);
}

// A shared tail may start between two pushes. Reload follows the depth of the stack along the chain
// of insns, and sets up a frame pointer if it meets a label before any way that leads there.
void put_blocks_after_a_predecessor() {
  cfg_layout_initialize(0);
  auto_bitmap placed;
  auto_bitmap waiting;
  bitmap_set_bit(placed, ENTRY_BLOCK);
  basic_block last = nullptr;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    bitmap_set_bit(waiting, block->index);
    std::vector<basic_block> ready;
    for (const_edge in : block->preds)
      if (bitmap_bit_p(placed, in->src->index))
        ready = {block};
    while (!ready.empty()) {
      basic_block next = ready.back();
      ready.pop_back();
      if (!bitmap_clear_bit(waiting, next->index))
        continue;
      bitmap_set_bit(placed, next->index);
      if (basic_block before = std::exchange(last, next))
        before->aux = next;
      for (const_edge out : next->succs)
        ready.push_back(out->dest);
    }
  }
  gcc_assert(bitmap_empty_p(waiting));
  cfg_layout_finalize();
}

void merge_all_tails() {
  if (!lever_enabled(Lever::tails) || !size_metric() || !flag_crossjumping)
    return;
  // Insns are reordered without regard to which of them traps first, or to a second return.
  if (cfun->can_throw_non_call_exceptions || cfun->calls_setjmp || cfun->has_nonlocal_label) {
    if (dump_file)
      fprintf(dump_file, "No tails are merged: the function has abnormal control flow\n");
    return;
  }
  start_pricing();
  const unsigned first_parameter = max_reg_num();
  int round = 0;
  for (; round < most_rounds && merge_round(first_parameter); ++round)
    tidy_up(first_parameter);
  if (round > 0 && !targetm.lra_p() && !crtl->has_bb_partition)
    put_blocks_after_a_predecessor();
}

} // namespace
} // namespace tails

void register_tail_pass() {
  add_pass({"ra2ise_tails", tails::merge_all_tails, PASS_POS_INSERT_BEFORE, "ira", RTL_PASS,
            TODO_df_finish});
}

} // namespace ra2ise
