#include "frame/stack-effect.h"

namespace ra2ise {
namespace {

using Kind = StackEffect::Kind;

bool is_stack_pointer(const_rtx x) { return REG_P(x) && REGNO(x) == STACK_POINTER_REGNUM; }

bool has_term(const_rtx x, unsigned regno) {
  if (GET_CODE(x) == PLUS)
    return has_term(XEXP(x, 0), regno) || has_term(XEXP(x, 1), regno);
  return REG_P(x) && REGNO(x) == regno && GET_MODE(x) == Pmode;
}

bool is_stack_sum(const_rtx x) { return has_term(x, STACK_POINTER_REGNUM); }

bool moves_stack_pointer(const_rtx x) {
  return MEM_P(x) && GET_RTX_CLASS(GET_CODE(XEXP(x, 0))) == RTX_AUTOINC &&
         is_stack_pointer(XEXP(XEXP(x, 0), 0));
}

bool sets_stack_pointer(const_rtx x) { return GET_CODE(x) == SET && is_stack_pointer(SET_DEST(x)); }

StackAddress address_of(rtx sum, int64_t access_bytes) {
  poly_int64 displacement;
  const_rtx rest = strip_offset(sum, &displacement);
  return {displacement, !REG_P(rest), access_bytes};
}

void note_push_or_pop(const_rtx mem, StackEffect &effect) {
  const_rtx address = XEXP(mem, 0);
  int64_t bytes = GET_MODE_SIZE(GET_MODE(mem));
#ifdef PUSH_ROUNDING
  bytes = PUSH_ROUNDING(bytes);
#endif
  if (GET_CODE(address) == PRE_DEC)
    effect.growth += bytes;
  else if (GET_CODE(address) == POST_INC)
    effect.growth -= bytes;
  else if (GET_CODE(address) == PRE_MODIFY && CONST_INT_P(XEXP(XEXP(address, 1), 1)))
    effect.growth -= INTVAL(XEXP(XEXP(address, 1), 1));
  else
    effect.kind = Kind::opaque;
  effect.pushes = effect.growth > 0;
}

void note_assignment(rtx source, StackEffect &effect) {
  poly_int64 offset;
  const_rtx base = strip_offset(source, &offset);
  effect.growth -= offset;
  if (frame_pointer_needed && REG_P(base) && REGNO(base) == HARD_FRAME_POINTER_REGNUM)
    effect.kind = Kind::reset;
  else if (!is_stack_pointer(base))
    effect.kind = Kind::opaque;
}

bool is_adjustment(rtx_insn *insn) {
  rtx pattern = PATTERN(insn);
  if (GET_CODE(pattern) == PARALLEL) {
    for (int i = 1; i < XVECLEN(pattern, 0); ++i)
      if (GET_CODE(XVECEXP(pattern, 0, i)) != CLOBBER)
        return false;
    pattern = XVECEXP(pattern, 0, 0);
  }
  return NONJUMP_INSN_P(insn) && sets_stack_pointer(pattern);
}

} // namespace

StackEffect stack_effect(rtx_insn *insn) {
  StackEffect effect;
  rtx pattern = PATTERN(insn);
  // Inline assembly may make calls of its own, or rely on alignment.
  effect.rigid = asm_noperands(pattern) >= 0 || GET_CODE(pattern) == ASM_INPUT ||
                 returnjump_p(insn) || (CALL_P(insn) && SIBLING_CALL_P(insn));
  const bool mentions = reg_mentioned_p(stack_pointer_rtx, pattern);
  if (mentions || effect.rigid || CALL_P(insn) || can_throw_internal(insn))
    effect.kind = Kind::use;
  if (!mentions)
    return effect;

  bool assigns = false;
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR (it, array, pattern, NONCONST) {
    rtx x = *it;
    if (moves_stack_pointer(x)) {
      note_push_or_pop(x, effect);
    } else if (sets_stack_pointer(x)) {
      note_assignment(SET_SRC(x), effect);
      assigns = true;
    } else if (MEM_P(x) && is_stack_sum(XEXP(x, 0))) {
      effect.addresses.push_back(address_of(XEXP(x, 0), GET_MODE_SIZE(GET_MODE(x))));
    } else if (is_stack_sum(x)) {
      effect.addresses.push_back(address_of(x, 0));
    } else {
      effect.rigid |= is_stack_pointer(x);
      continue;
    }
    it.skip_subrtxes();
  }
  if (assigns && effect.kind == Kind::use && is_adjustment(insn))
    effect.kind = Kind::adjustment;
  else if (assigns && !CALL_P(insn))
    effect.rigid = true;
  return effect;
}

rtx rewrite_addresses(rtx x, unsigned base,
                      const std::function<rtx(rtx, const StackAddress &)> &rewrite) {
  x = copy_rtx(x);
  std::vector<rtx *> sums;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (it, array, &x, NONCONST) {
    if (has_term(**it, base))
      sums.push_back(*it);
    if (has_term(**it, base) || moves_stack_pointer(**it) || sets_stack_pointer(**it))
      it.skip_subrtxes();
  }
  for (rtx *sum : sums)
    *sum = rewrite(*sum, address_of(*sum, 0));
  return x;
}

rtx shifted(rtx x, int64_t shift) {
  return rewrite_addresses(x, STACK_POINTER_REGNUM, [&](rtx sum, const StackAddress &) {
    return plus_constant(Pmode, sum, shift);
  });
}

bool accepts_pattern(rtx_insn *insn, rtx pattern) {
  const int earlier = num_validated_changes();
  validate_change(insn, &PATTERN(insn), pattern, true);
  // Recognition may add a clobber of the flags, which might be live.
  const bool accepted = verify_changes(earlier) && rtx_equal_p(PATTERN(insn), pattern);
  cancel_changes(earlier);
  return accepted;
}

} // namespace ra2ise
