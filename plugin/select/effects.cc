#include "select/effects.h"

#include "except.h"

namespace ra2ise::selection {
namespace {

bool mentions(df_ref first, unsigned regno) {
  for (df_ref ref = first; ref; ref = DF_REF_NEXT_LOC(ref))
    if (DF_REF_REGNO(ref) == regno)
      return true;
  return false;
}

// Whether INSN means more than its pattern says.
bool is_special(rtx_insn *insn) {
  return CALL_P(insn) || RTX_FRAME_RELATED_P(insn) || asm_noperands(PATTERN(insn)) >= 0 ||
         GET_CODE(PATTERN(insn)) == ASM_INPUT || volatile_insn_p(PATTERN(insn)) ||
         (cfun->can_throw_non_call_exceptions && insn_could_throw_p(insn));
}

} // namespace

Effects::Effects(rtx_insn *source) : insn(source) {
  rtx pattern = PATTERN(insn);
  const bool special = is_special(insn);
  barrier = special || volatile_refs_p(pattern);
  loads = contains_mem_rtx_p(pattern);
  stores = writes(STACK_POINTER_REGNUM);
  note_pattern_stores(
      pattern, [](rtx dest, const_rtx, void *found) { *static_cast<bool *>(found) |= MEM_P(dest); },
      &stores);
  if (!special)
    set = lone_set(pattern);
}

bool Effects::reads(unsigned regno) const { return mentions(DF_INSN_USES(insn), regno); }

bool Effects::writes(unsigned regno) const { return mentions(DF_INSN_DEFS(insn), regno); }

rtx lone_set(rtx pattern) {
  if (GET_CODE(pattern) != PARALLEL)
    return GET_CODE(pattern) == SET ? pattern : nullptr;
  for (int i = 1; i < XVECLEN(pattern, 0); i++) {
    const_rtx extra = XVECEXP(pattern, 0, i);
    if (GET_CODE(extra) != CLOBBER || MEM_P(XEXP(extra, 0)))
      return nullptr;
  }
  return lone_set(XVECEXP(pattern, 0, 0));
}

rtx written_register(rtx dest) {
  while (GET_CODE(dest) == STRICT_LOW_PART || GET_CODE(dest) == ZERO_EXTRACT || SUBREG_P(dest))
    dest = XEXP(dest, 0);
  return REG_P(dest) ? dest : nullptr;
}

bool is_ordinary(const_rtx reg) {
  const unsigned regno = REGNO(reg);
  if (!HARD_REGISTER_NUM_P(regno))
    return true;
  return TEST_HARD_REG_BIT(reg_class_contents[GENERAL_REGS], regno) && !fixed_regs[regno] &&
         !(frame_pointer_needed && regno == HARD_FRAME_POINTER_REGNUM) &&
         !(flag_pic && regno == PIC_OFFSET_TABLE_REGNUM);
}

bool is_live_before(rtx_insn *start, basic_block bb, unsigned regno) {
  for (rtx_insn *insn = start; insn != NEXT_INSN(BB_END(bb)); insn = NEXT_INSN(insn))
    if (NONDEBUG_INSN_P(insn) && Effects(insn).touches(regno))
      return Effects(insn).reads(regno);
  return REGNO_REG_SET_P(DF_LR_OUT(bb), regno);
}

} // namespace ra2ise::selection
