#include "select/branches.h"

#include "select/cursor.h"

namespace ra2ise::selection {
namespace {

// Beyond this, the other path would be slowed by too much.
constexpr size_t most_insns = 3;

// The insns of ARM, if they can all run without harm on a path that does not want them.
std::vector<Effects> harmless_insns(basic_block arm) {
  std::vector<Effects> insns;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS (arm, insn) {
    if (!NONDEBUG_INSN_P(insn) || simplejump_p(insn))
      continue;
    const Effects &effects = insns.emplace_back(insn);
    if (insns.size() > most_insns || !effects.set || effects.barrier || effects.loads ||
        !REG_P(SET_DEST(effects.set)) || !is_ordinary(SET_DEST(effects.set)) ||
        may_trap_p(SET_SRC(effects.set)))
      return {};
  }
  return insns;
}

template <class Predicate>
bool any_written(const std::vector<Effects> &insns, Predicate predicate) {
  for (const Effects &effects : insns) {
    df_ref def = nullptr;
    FOR_EACH_INSN_DEF (def, effects.insn) {
      if (predicate(DF_REF_REGNO(def)))
        return true;
    }
  }
  return false;
}

// Whether INSNS may go before SETTER, whose flags they would otherwise destroy.
bool may_precede(const std::vector<Effects> &insns, const Effects &setter) {
  if (!setter.set || setter.barrier || side_effects_p(setter.set) ||
      any_written(insns, [&](unsigned regno) { return setter.reads(regno); }))
    return false;
  return std::ranges::none_of(insns, [&](const Effects &effects) {
    bool depends = false;
    for_each_register(effects.set, [&](unsigned regno) { depends |= setter.writes(regno); });
    return depends;
  });
}

// The insn of BB before which INSNS can go, given that OTHER does not want their results.
rtx_insn *landing(const std::vector<Effects> &insns, basic_block bb, basic_block other,
                  const Needs &needs) {
  const Effects branch(BB_END(bb));
  auto is_wanted = [&](unsigned regno) {
    return branch.touches(regno) || needs.at_start(other, regno) != 0 ||
           (is_ordinary(regno_reg_rtx[regno]) && !is_spare(regno, word_mode));
  };
  // The insn before a branch often sets its condition codes, whether or not its pattern says so.
  rtx_insn *before = prev_nonnote_nondebug_insn_bb(branch.insn);
  if (before && NONJUMP_INSN_P(before)) {
    const Effects setter(before);
    if (may_precede(insns, setter) && !any_written(insns, [&](unsigned regno) {
          return is_wanted(regno) &&
                 !(setter.writes(regno) && refers_to_regno_p(regno, SET_DEST(setter.set)));
        }))
      return before;
  }
  return any_written(insns, is_wanted) ? nullptr : branch.insn;
}

bool try_hoisting(const_edge to_arm, const_edge to_other, const Needs &needs) {
  basic_block arm = to_arm->dest;
  if (arm == EXIT_BLOCK_PTR_FOR_FN(cfun) || !single_pred_p(arm) || !single_succ_p(arm) ||
      single_succ(arm) == EXIT_BLOCK_PTR_FOR_FN(cfun) || single_succ(arm) == to_other->dest ||
      ((to_arm->flags | single_succ_edge(arm)->flags) & (EDGE_COMPLEX | EDGE_CROSSING)) != 0)
    return false;
  const std::vector<Effects> insns = harmless_insns(arm);
  rtx_insn *place = insns.empty() ? nullptr : landing(insns, to_arm->src, to_other->dest, needs);
  if (!place)
    return false;
  for (const Effects &effects : insns) {
    rtx_insn *moved = emit_insn_before_setloc(PATTERN(effects.insn), place, INSN_LOCATION(place));
    forget_debug_uses(moved, REGNO(SET_DEST(effects.set)));
    delete_insn(effects.insn);
  }
  if (dump_file)
    fprintf(dump_file, "block %d moves ahead of its branch\n", arm->index);
  return true;
}

} // namespace

void hoist_arms() {
  df_analyze();
  // A move changes only the needs between the branch and its arm, which no later move consults.
  const Needs needs;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, cfun) {
    const rtx_insn *last = BB_END(bb);
    if (JUMP_P(last) && any_condjump_p(last) && onlyjump_p(last) && EDGE_COUNT(bb->succs) == 2 &&
        !try_hoisting(BRANCH_EDGE(bb), FALLTHRU_EDGE(bb), needs))
      try_hoisting(FALLTHRU_EDGE(bb), BRANCH_EDGE(bb), needs);
  }
}

} // namespace ra2ise::selection
