#include "select/cursor.h"

#include "select/price.h"

#include "cfganal.h"

namespace ra2ise::selection {
namespace {

// The real insns from FIRST up to, but without, END.
std::vector<Effects> effects_between(rtx_insn *first, const rtx_insn *end) {
  std::vector<Effects> found;
  for (rtx_insn *insn = first; insn != end; insn = NEXT_INSN(insn))
    if (NONDEBUG_INSN_P(insn))
      found.emplace_back(insn);
  return found;
}

// Carries facts from block to block in one pass, in reverse postorder.
class Flow {
public:
  Flow(Scope scope, const Needs &needs)
      : m_scope(scope), m_needs(needs), m_arriving(last_basic_block_for_fn(cfun)),
        m_visited(last_basic_block_for_fn(cfun)) {}

  Knowledge enter(basic_block bb) {
    std::optional<Knowledge> arriving = std::exchange(m_arriving[bb->index], std::nullopt);
    if (!arriving || m_scope <= Scope::local ||
        (m_scope == Scope::superlocal && !single_pred_p(bb)) ||
        find_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun), bb))
      return {m_numbering, m_scope == Scope::off};
    std::vector<basic_block> latches;
    for (const_edge in : bb->preds)
      if (!m_visited[in->src->index])
        latches.push_back(in->src);
    if (!latches.empty())
      keep_invariants(*arriving, bb, latches);
    else if (!reload_completed)
      arriving->forget_registers([&](unsigned regno) { return m_needs.at_start(bb, regno) == 0; });
    return *arriving;
  }

  void leave(basic_block bb, const Knowledge &knowledge) {
    m_visited[bb->index] = true;
    for (const_edge out : bb->succs) {
      std::optional<Knowledge> &arriving = m_arriving[out->dest->index];
      if (arriving)
        arriving->meet(knowledge.along(out));
      else
        arriving = knowledge.along(out);
    }
  }

private:
  // Keeps what holds on every trip round the loop that starts at HEADER. A dead register goes too,
  // since a tile in the loop may yet take it as a scratch.
  void keep_invariants(Knowledge &knowledge, basic_block header, std::vector<basic_block> pending) {
    auto_bitmap written;
    auto_bitmap seen;
    bool has_side_entry = bb_has_abnormal_pred(header);
    bitmap_set_bit(seen, header->index);
    add_writes(written, header);
    while (!pending.empty() && !has_side_entry) {
      basic_block bb = pending.back();
      pending.pop_back();
      if (!bitmap_set_bit(seen, bb->index))
        continue;
      has_side_entry = bb == ENTRY_BLOCK_PTR_FOR_FN(cfun) || bb_has_abnormal_pred(bb);
      add_writes(written, bb);
      for (const_edge in : bb->preds)
        pending.push_back(in->src);
    }
    knowledge.forget_memory();
    knowledge.forget_registers([&](unsigned regno) {
      return has_side_entry || bitmap_bit_p(written, static_cast<int>(regno)) ||
             m_needs.at_start(header, regno) == 0;
    });
  }

  static void add_writes(bitmap written, basic_block bb) {
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS (bb, insn) {
      df_ref def = nullptr;
      if (NONDEBUG_INSN_P(insn))
        FOR_EACH_INSN_DEF (def, insn) {
          bitmap_set_bit(written, DF_REF_REGNO(def));
        }
    }
  }

  Scope m_scope;
  const Needs &m_needs;
  Numbering m_numbering;
  std::vector<std::optional<Knowledge>> m_arriving;
  std::vector<bool> m_visited;
};

} // namespace

Cursor::Cursor(basic_block bb, const Needs &needs, Knowledge knowledge)
    : m_bb(bb), m_insns(effects_between(BB_HEAD(bb), NEXT_INSN(BB_END(bb)))),
      m_needs(needs, bb, m_insns), m_knowledge(std::move(knowledge)) {}

std::optional<int> Cursor::writer(unsigned regno, int position) const {
  while (--position >= std::max(0, m_position - window))
    if (at(position).writes(regno))
      return position;
  return std::nullopt;
}

int Cursor::bytes(int position) {
  const auto [entry, is_new] = m_bytes.try_emplace(position);
  rtx_insn *insn = at(position).insn;
  if (is_new && reload_completed)
    entry->second = placed_bytes(insn);
  else if (is_new)
    entry->second = likely_bytes(PATTERN(insn), [&](const_rtx reg) {
                      return needed_after(position, REGNO(reg)) == 0;
                    }).value_or(0);
  return entry->second;
}

void Cursor::advance() { m_knowledge.step(at(m_position++)); }

void Cursor::advance_over_changes(int first) {
  const int next = m_position + 1;
  const std::vector<Effects> changed =
      effects_between(first > 0 ? NEXT_INSN(at(first - 1).insn) : BB_HEAD(m_bb),
                      next < size() ? at(next).insn : NEXT_INSN(BB_END(m_bb)));
  m_insns.erase(m_insns.begin() + first, m_insns.begin() + next);
  m_insns.insert(m_insns.begin() + first, changed.begin(), changed.end());
  m_bytes.erase(m_bytes.lower_bound(first), m_bytes.end());
  m_knowledge.rewind(first);
  for (m_position = first; m_position < first + std::ssize(changed);)
    advance();
}

void walk_blocks(Scope scope, const BlockVisitor &visit) {
  df_analyze();
  const Needs needs;
  Flow flow(scope, needs);
  std::vector<int> order(last_basic_block_for_fn(cfun));
  order.resize(pre_and_rev_post_order_compute(nullptr, order.data(), false));
  for (const int index : order) {
    basic_block bb = BASIC_BLOCK_FOR_FN(cfun, index);
    flow.leave(bb, visit(bb, needs, flow.enter(bb)));
  }
}

bool is_spare(unsigned regno, machine_mode mode) {
  // With shrink-wrapping, a path to a call that throws may not have saved the register.
  const bool is_saved =
      df_regs_ever_live_p(regno) && !crtl->shrink_wrapped && !crtl->shrink_wrapped_separate;
  const bool is_free = is_saved || crtl->abi->clobbers_full_reg_p(regno);
  return is_free && is_ordinary(regno_reg_rtx[regno]) && !global_regs[regno] &&
         targetm.hard_regno_mode_ok(regno, mode) && targetm.hard_regno_scratch_ok(regno);
}

void forget_debug_uses(rtx_insn *insn, unsigned regno) {
  const rtx_insn *end = NEXT_INSN(BB_END(BLOCK_FOR_INSN(insn)));
  while (MAY_HAVE_DEBUG_BIND_INSNS && (insn = NEXT_INSN(insn)) != end) {
    if (DEBUG_BIND_INSN_P(insn) && refers_to_regno_p(regno, INSN_VAR_LOCATION_LOC(insn))) {
      INSN_VAR_LOCATION_LOC(insn) = gen_rtx_UNKNOWN_VAR_LOC();
      df_insn_rescan_debug_internal(insn);
    } else if (NONDEBUG_INSN_P(insn) && Effects(insn).writes(regno)) {
      return;
    }
  }
}

} // namespace ra2ise::selection
