#include "select/recompare.h"

#include "select/effects.h"

namespace ra2ise::selection {
namespace {

// To read the condition register, store it, load it and write it back.
constexpr int insns_to_save = 4;

struct Condition {
  rtx_insn *compare;
  std::vector<rtx_insn *> uses;
};

rtx_insn *only_definition(unsigned regno) {
  df_ref def = DF_REG_DEF_CHAIN(regno);
  const bool is_alone = !HARD_REGISTER_NUM_P(regno) && DF_REG_DEF_COUNT(regno) == 1;
  return is_alone && !DF_REF_IS_ARTIFICIAL(def) ? DF_REF_INSN(def) : nullptr;
}

bool dominates(const rtx_insn *first, const rtx_insn *second) {
  if (BLOCK_FOR_INSN(first) == BLOCK_FOR_INSN(second))
    return DF_INSN_LUID(first) < DF_INSN_LUID(second);
  return dominated_by_p(CDI_DOMINATORS, BLOCK_FOR_INSN(second), BLOCK_FOR_INSN(first));
}

// The condition in REGNO, if its comparison gives the same answer at each use. It does when the
// only definition of each operand dominates it, and it dominates the uses.
std::optional<Condition> repeatable(unsigned regno) {
  rtx_insn *compare = only_definition(regno);
  const_rtx set = compare ? PATTERN(compare) : nullptr;
  if (!set || GET_CODE(set) != SET || GET_CODE(SET_SRC(set)) != COMPARE ||
      !SCALAR_INT_MODE_P(GET_MODE(XEXP(SET_SRC(set), 0))) || contains_mem_rtx_p(PATTERN(compare)))
    return std::nullopt;
  bool is_stable = true;
  for_each_register(SET_SRC(set), [&](unsigned operand) {
    const rtx_insn *definition = only_definition(operand);
    is_stable = is_stable && definition && dominates(definition, compare);
  });
  Condition condition = {compare, {}};
  for (df_ref use = DF_REG_USE_CHAIN(regno); use; use = DF_REF_NEXT_REG(use))
    if (NONDEBUG_INSN_P(DF_REF_INSN(use))) {
      is_stable = is_stable && dominates(compare, DF_REF_INSN(use));
      condition.uses.push_back(DF_REF_INSN(use));
    }
  return is_stable ? std::optional(condition) : std::nullopt;
}

std::vector<unsigned> conditions_across_calls() {
  std::set<unsigned> found;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, cfun) {
    auto_bitmap live;
    bitmap_copy(live, DF_LR_OUT(bb));
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS_REVERSE (bb, insn) {
      unsigned regno = 0;
      bitmap_iterator iter;
      if (CALL_P(insn))
        EXECUTE_IF_SET_IN_BITMAP (live, FIRST_PSEUDO_REGISTER, regno, iter) {
          if (GET_MODE_CLASS(PSEUDO_REGNO_MODE(regno)) == MODE_CC)
            found.insert(regno);
        }
      df_simulate_one_insn_backwards(bb, insn, live);
    }
  }
  return {found.begin(), found.end()};
}

void repeat(const Condition &condition) {
  rtx_insn *compare = condition.compare;
  rtx result = SET_DEST(PATTERN(compare));
  if (dump_enabled_p())
    dump_printf_loc(MSG_NOTE, compare, "comparison repeated at %d uses\n",
                    static_cast<int>(condition.uses.size()));
  remove_reg_equal_equiv_notes_for_regno(REGNO(result));
  for (rtx_insn *use : condition.uses)
    emit_insn_before(copy_insn(PATTERN(compare)), use);
  delete_insn(compare);
}

} // namespace

void recompare() {
  if (targetm.flags_regnum != INVALID_REGNUM && fixed_regs[targetm.flags_regnum])
    return;
  df_analyze();
  const std::vector<unsigned> crossing = conditions_across_calls();
  if (crossing.empty())
    return;
  calculate_dominance_info(CDI_DOMINATORS);
  std::vector<Condition> conditions;
  int extra_insns = 0;
  for (const unsigned regno : crossing)
    if (const std::optional<Condition> condition = repeatable(regno)) {
      conditions.push_back(*condition);
      extra_insns += static_cast<int>(condition->uses.size()) - 1;
    }
  free_dominance_info(CDI_DOMINATORS);
  const bool avoids_save = conditions.size() == crossing.size() &&
                           extra_insns < insns_to_save + std::ssize(conditions) - 1;
  for (const Condition &condition : conditions)
    if (avoids_save || condition.uses.size() == 1)
      repeat(condition);
}

} // namespace ra2ise::selection
