// Cross-jumping shares only insns that stand in the same order at the very ends of blocks. Which of
// two independent insns comes first is mostly chance, so this puts the common ones where it looks.
#include "select/branches.h"

#include "select/cursor.h"

#include "cfgcleanup.h"

namespace ra2ise::selection {
namespace {

// How far an insn may move, and against how many others a block is tried.
constexpr size_t window = 8;
constexpr size_t most_partners = 16;
constexpr int most_rounds = 3;

bool disturbs(const Effects &first, const Effects &second) {
  df_ref def = nullptr;
  FOR_EACH_INSN_DEF (def, first.insn)
    if (second.touches(DF_REF_REGNO(def)))
      return true;
  return first.barrier || (first.stores && (second.loads || second.stores));
}

// The insns at one end of a block, from the edge inwards.
class End {
public:
  End(basic_block bb, bool is_tail) : m_is_tail(is_tail) {
    const rtx_insn *stop = is_tail ? PREV_INSN(BB_HEAD(bb)) : NEXT_INSN(BB_END(bb));
    for (rtx_insn *insn = is_tail ? BB_END(bb) : BB_HEAD(bb);
         insn != stop && m_insns.size() < window;
         insn = is_tail ? PREV_INSN(insn) : NEXT_INSN(insn))
      if (NONDEBUG_INSN_P(insn) && !JUMP_P(insn))
        m_insns.emplace_back(insn);
  }

  // Brings an insn that both ends have to their edges. Returns false if there is none, and sets
  // MOVED if that changes any order.
  friend bool align_one(End &a, End &b, bool &moved) {
    for (size_t i = 0; i < a.m_insns.size(); i++)
      for (size_t j = 0; j < b.m_insns.size(); j++)
        if (rtx_equal_p(PATTERN(a.m_insns[i].insn), PATTERN(b.m_insns[j].insn)) && a.is_free(i) &&
            b.is_free(j)) {
          a.take(i);
          b.take(j);
          moved |= i + j > 0;
          return true;
        }
    return false;
  }

private:
  [[nodiscard]] bool is_free(size_t index) const {
    const Effects &effects = m_insns[index];
    return std::ranges::all_of(std::span(m_insns).first(index), [&](const Effects &other) {
      return effects.set && other.set && !disturbs(effects, other) && !disturbs(other, effects);
    });
  }

  void take(size_t index) {
    rtx_insn *insn = m_insns[index].insn;
    rtx_insn *edge = m_insns[0].insn;
    m_insns.erase(m_insns.begin() + static_cast<ptrdiff_t>(index));
    if (insn == edge)
      return;
    const_rtx reg = written_register(SET_DEST(lone_set(PATTERN(insn))));
    if (reg && m_is_tail)
      forget_debug_uses(insn, REGNO(reg));
    reorder_insns(insn, insn, m_is_tail ? edge : PREV_INSN(edge));
    if (reg && !m_is_tail)
      forget_debug_uses(insn, REGNO(reg));
    // A note may name a register that the insns in between change.
    remove_reg_equal_equiv_notes(insn);
    for (const Effects &passed : std::span(m_insns).first(index))
      remove_reg_equal_equiv_notes(passed.insn);
    df_set_bb_dirty(BLOCK_FOR_INSN(insn));
  }

  bool m_is_tail;
  std::vector<Effects> m_insns;
};

// Pairs each of BLOCKS with at most one other. Returns whether any insn moved.
bool align(std::vector<basic_block> blocks, bool is_tail) {
  bool moved = false;
  while (blocks.size() > 1) {
    End end(blocks.back(), is_tail);
    blocks.pop_back();
    for (size_t i = blocks.size(); i-- > 0 && i + most_partners >= blocks.size();)
      if (End other(blocks[i], is_tail); align_one(end, other, moved)) {
        while (align_one(end, other, moved))
          continue;
        blocks.erase(blocks.begin() + static_cast<ptrdiff_t>(i));
        break;
      }
  }
  return moved;
}

bool align_around(basic_block bb) {
  std::vector<basic_block> before;
  for (const_edge in : bb->preds)
    if (in->src != ENTRY_BLOCK_PTR_FOR_FN(cfun) && single_succ_p(in->src) &&
        (!JUMP_P(BB_END(in->src)) || simplejump_p(BB_END(in->src))))
      before.push_back(in->src);
  std::vector<basic_block> after;
  for (const_edge out : bb->succs)
    if (EDGE_COUNT(bb->succs) == 2 && out->dest != EXIT_BLOCK_PTR_FOR_FN(cfun) &&
        single_pred_p(out->dest))
      after.push_back(out->dest);
  const bool tails_moved = align(before, true);
  return align(after, false) || tails_moved;
}

} // namespace

void share_ends() {
  for (int round = 0; round < most_rounds && flag_crossjumping; round++) {
    bool moved = false;
    basic_block bb = nullptr;
    FOR_EACH_BB_FN (bb, cfun)
      moved |= align_around(bb);
    if (!moved)
      return;
    df_analyze();
    cleanup_cfg(CLEANUP_CROSSJUMP);
  }
}

} // namespace ra2ise::selection
