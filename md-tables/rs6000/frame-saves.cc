// An epilogue that returns restores its registers out of line, if it has any. One that precedes a
// tail call cannot, and GCC then loads them one by one. This gives the first kind a register to
// restore, and the second an "lmw".
#include "md-tables/rs6000/frame-saves.h"

#include "gcc/options.h"
#include "gcc/pass.h"

namespace ra2ise {
namespace {

constexpr unsigned last_gpr = 31;

// The pattern of INSN if it restores a general register and tells the unwinder nothing, or null.
rtx plain_restore(const rtx_insn *insn) {
  if (!insn || !NONJUMP_INSN_P(insn) || RTX_FRAME_RELATED_P(insn) || !epilogue_contains(insn))
    return NULL_RTX;
  rtx set = PATTERN(insn);
  const bool loads_word = GET_CODE(set) == SET && REG_P(SET_DEST(set)) && MEM_P(SET_SRC(set)) &&
                          GET_MODE(SET_DEST(set)) == SImode;
  return loads_word && REGNO(SET_DEST(set)) <= last_gpr ? set : NULL_RTX;
}

// Whether the restore FIRST loads the register before SECOND's from the word before SECOND's.
bool precedes(const_rtx first, const_rtx second) {
  return REGNO(SET_DEST(first)) + 1 == REGNO(SET_DEST(second)) &&
         !reg_mentioned_p(SET_DEST(first), SET_SRC(second)) &&
         rtx_equal_p(plus_constant(Pmode, XEXP(SET_SRC(first), 0), UNITS_PER_WORD),
                     XEXP(SET_SRC(second), 0));
}

// LAST restores r31, with which every "lmw" ends.
void merge_restores_up_to(rtx_insn *last) {
  std::vector<rtx_insn *> earlier;
  std::vector<rtx> loads = {PATTERN(last)};
  for (rtx_insn *insn = prev_nonnote_nondebug_insn_bb(last);
       plain_restore(insn) && precedes(PATTERN(insn), loads.front());
       insn = prev_nonnote_nondebug_insn_bb(insn)) {
    earlier.push_back(insn);
    loads.insert(loads.begin(), PATTERN(insn));
  }
  if (earlier.empty() || reg_mentioned_p(SET_DEST(loads.back()), SET_SRC(loads.back())))
    return;
  rtx merged =
      gen_rtx_PARALLEL(VOIDmode, gen_rtvec_v(static_cast<int>(loads.size()), loads.data()));
  if (!validate_change(last, &PATTERN(last), merged, false))
    return;
  if (dump_file)
    fprintf(dump_file, "Insn %d now restores %zu registers.\n", INSN_UID(last), loads.size());
  for (rtx_insn *insn : earlier)
    delete_insn(insn);
}

void merge_restores() {
  if (!lever_enabled(Lever::saves) || !size_metric() || !TARGET_MULTIPLE || TARGET_POWERPC64)
    return;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (const_rtx set = plain_restore(insn); set && REGNO(SET_DEST(set)) == last_gpr)
      merge_restores_up_to(insn);
}

// If no call returns, shrink-wrapping leaves the function without an epilogue.
bool calls_and_goes_on() {
  for (const rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (CALL_P(insn) && !find_reg_note(insn, REG_NORETURN, nullptr))
      return true;
  return false;
}

// Storing r31 and leaving through its routine takes three insns, where a return takes four.
void save_a_register() {
  const bool only_returns =
      EDGE_COUNT(EXIT_BLOCK_PTR_FOR_FN(cfun)->preds) > 0 && !crtl->tail_call_emit;
  if (!lever_enabled(Lever::saves) || !size_metric() || !optimize_size || DEFAULT_ABI != ABI_V4 ||
      !calls_and_goes_on() || !only_returns || cfun->machine->ra_need_lr ||
      call_used_or_fixed_reg_p(last_gpr))
    return;
  for (int regno = 0; regno < max_regno; regno++) {
    const bool is_named = HARD_REGISTER_NUM_P(regno) && df_regs_ever_live_p(regno);
    const int reg = is_named ? regno : HARD_REGISTER_NUM_P(regno) ? -1 : reg_renumber[regno];
    if (IN_RANGE(reg, FIRST_GPR_REGNO, LAST_FPR_REGNO) && !call_used_or_fixed_reg_p(reg))
      return;
  }
  df_set_regs_ever_live(last_gpr, true);
}

} // namespace

void register_save_passes() {
  add_pass({"ra2ise_first_save", save_a_register, PASS_POS_INSERT_AFTER, "ira", RTL_PASS,
            TODO_do_not_ggc_collect});
  add_pass({"ra2ise_saves", merge_restores, PASS_POS_INSERT_AFTER, "pro_and_epilogue"});
}

} // namespace ra2ise
