// Sizes of m68k comparisons and branches. One insn holds both, and "final" leaves the comparison
// out when an earlier instruction has already set the condition codes.
#include "md-tables/m68k/dbra.h"
#include "md-tables/m68k/sizes.h"

#include "target/sizes.h"

#include "insn-attr.h"

namespace ra2ise {
namespace m68k {
namespace {

int bit_test_bytes(rtx field, rtx_code code) {
  const MachineOperand container(XEXP(field, 0));
  const MachineOperand position(XEXP(field, 2));
  if (XEXP(field, 1) != const1_rtx)
    return word + plain_bytes(QImode, container); // bftst
  if (!position.is_integer())
    return plain_bytes(QImode, container);

  // Bit fields count from the top. A sign bit is tested by tst, bits 2 and 3 by a move to ccr.
  const int from_top = static_cast<int>(position.value());
  const int bit = container.is_memory() ? 7 - from_top % 8 : 31 - from_top;
  const bool by_ccr = container.is_reg() && (bit == 2 || bit == 3) &&
                      (TUNE_CPU32 || TARGET_COLDFIRE || optimize_size);
  const bool needs_no_number =
      (code == EQ || code == NE) && (bit == 7 || bit == 15 || bit == 31 || by_ccr);
  return plain_bytes(QImode, container.displaced(from_top / 8),
                     needs_no_number ? MachineOperand() : position);
}

int pair_comparison_bytes(rtx_code code, const MachineOperand &left, const MachineOperand &right) {
  if (!right.is_integer(0))
    return 2 * word;
  if ((code == EQ || code == NE) && address_reg_p(left)) // Each half has a test and a branch.
    return TARGET_68020 || TARGET_COLDFIRE ? 3 * word : 5 * word;
  if (code == EQ || code == NE)
    return plain_bytes(SImode, left.word(0, DImode)) + plain_bytes(SImode, left.word(1, DImode));
  return data_reg_p(left)
             ? 3 * word
             : move_bytes(DImode, MachineOperand::reg(D0_REG, DImode), left) + 2 * word;
}

bool float_condition_p(const_rtx condition) { return FLOAT_MODE_P(GET_MODE(XEXP(condition, 0))); }

// The comparison that INSN makes, if it is a conditional branch or stores a condition.
rtx condition_of(const rtx_insn *insn) {
  rtx set = first_effect(insn);
  if (GET_CODE(set) != SET)
    return nullptr;
  rtx source = SET_SRC(set);
  if (GET_CODE(source) == IF_THEN_ELSE)
    return XEXP(source, 0);
  return COMPARISON_P(source) ? source : nullptr;
}

bool counts_down_p(const rtx_insn *jump) {
  rtx pattern = PATTERN(jump);
  return GET_CODE(pattern) == PARALLEL && GET_CODE(XVECEXP(pattern, 0, 1)) == SET;
}

int count_down_bytes(const MachineOperand &counter) {
  const bool is_long = counter.mode() == SImode;
  if (data_reg_p(counter))
    return is_long && !shortens_long_counts() ? 5 * word : 2 * word;
  const int test = counter.is_reg() ? plain_bytes(counter.mode(), MachineOperand::integer(-1)) : 0;
  return plain_bytes(counter.mode(), counter) + test + word;
}

// Whether SETTER, which changes the condition codes, leaves them as a test of VALUE would.
bool tests_value(rtx_insn *setter, rtx value, rtx_code code) {
  rtx set = single_set(setter);
  if (!set || side_effects_p(value))
    return false;
  const bool is_result = rtx_equal_p(SET_DEST(set), value);
  const bool is_source = rtx_equal_p(SET_SRC(set), value) && !modified_in_p(value, setter);
  switch (get_attr_flags_valid(setter)) {
  case FLAGS_VALID_YES:
    return is_result;
  case FLAGS_VALID_NOOV:
    return is_result && code != GT && code != LE;
  case FLAGS_VALID_MOVE:
    return (is_result || is_source) && (!FLOAT_MODE_P(GET_MODE(value)) || FP_REG_P(SET_DEST(set)));
  case FLAGS_VALID_SET: // The output routine decides. Of logic, only the plain form counts.
    if (leaf_p(SET_SRC(set)))
      return is_result || is_source;
    return is_result && BINARY_P(SET_SRC(set)) &&
           insn_bytes(setter, -1) ==
               plain_bytes(SImode, MachineOperand(value), MachineOperand(XEXP(SET_SRC(set), 1)));
  default:
    return false;
  }
}

bool keeps_flags(rtx_insn *insn) {
  const attr_flags_valid effect = get_attr_flags_valid(insn);
  rtx set = single_set(insn);
  return effect == FLAGS_VALID_UNCHANGED ||
         (effect == FLAGS_VALID_SET && set && ADDRESS_REG_P(SET_DEST(set)));
}

bool same_operands(const_rtx a, const_rtx b) {
  return (rtx_equal_p(XEXP(a, 0), XEXP(b, 0)) && rtx_equal_p(XEXP(a, 1), XEXP(b, 1))) ||
         (rtx_equal_p(XEXP(a, 0), XEXP(b, 1)) && rtx_equal_p(XEXP(a, 1), XEXP(b, 0)));
}

// Whether the condition codes before INSN already answer CONDITION.
bool flags_answer(rtx_insn *insn, rtx condition) {
  rtx value = XEXP(condition, 0);
  const bool against_zero = XEXP(condition, 1) == CONST0_RTX(GET_MODE(value));
  for (rtx_insn *earlier = PREV_INSN(insn); earlier && !LABEL_P(earlier);
       earlier = PREV_INSN(earlier)) {
    if (!NONDEBUG_INSN_P(earlier) || GET_CODE(PATTERN(earlier)) == USE ||
        GET_CODE(PATTERN(earlier)) == CLOBBER)
      continue;
    if (CALL_P(earlier) || recog_memoized(earlier) < 0)
      return false;
    if (JUMP_P(earlier)) {
      rtx made = condition_of(earlier);
      if (!made || counts_down_p(earlier) || side_effects_p(made) || GET_MODE(value) == DImode)
        return false;
      if (!flags_answer(earlier, made))
        return same_operands(made, condition);
    } else if (!keeps_flags(earlier))
      return against_zero && tests_value(earlier, value, GET_CODE(condition));
    else if (!against_zero || modified_in_p(value, earlier))
      return false;
  }
  return false;
}

} // namespace

int comparison_bytes(rtx condition) {
  const machine_mode mode = GET_MODE(XEXP(condition, GET_MODE(XEXP(condition, 0)) == VOIDmode));
  if (GET_CODE(XEXP(condition, 0)) == ZERO_EXTRACT)
    return bit_test_bytes(XEXP(condition, 0), GET_CODE(condition));
  const MachineOperand left(XEXP(condition, 0));
  const MachineOperand right(XEXP(condition, 1));
  const bool against_zero = XEXP(condition, 1) == CONST0_RTX(mode);
  if (FLOAT_MODE_P(mode))
    return word + plain_bytes(mode, left, against_zero ? MachineOperand() : right);
  if (mode == DImode)
    return pair_comparison_bytes(GET_CODE(condition), left, right);
  if (against_zero && (TARGET_68020 || TARGET_COLDFIRE || !address_reg_p(left)))
    return plain_bytes(mode, left);
  const bool by_word =
      address_reg_p(left) && !TARGET_COLDFIRE && right.is_integer_in(-0x8000, 0x7fff);
  return plain_bytes(by_word ? HImode : mode, left, right);
}

int jump_insn_bytes(const rtx_insn *insn, rtx set) {
  rtx target = SET_SRC(set);
  if (LABEL_REF_P(target))
    return word;
  if (rtx condition = condition_of(insn)) {
    if (counts_down_p(insn))
      return count_down_bytes(MachineOperand(SET_DEST(XVECEXP(PATTERN(insn), 0, 1))));
    return comparison_bytes(condition) + (float_condition_p(condition) ? 2 * word : word);
  }
  if (GET_CODE(target) != PLUS || XEXP(target, 0) != pc_rtx)
    return word + address_bytes(target);
  // ColdFire has no index of 16 bits, so it extends the entry of a jump table first.
  rtx entry = XEXP(target, 1);
  const bool extends = TARGET_COLDFIRE && GET_CODE(entry) == SIGN_EXTEND &&
                       data_reg_p(MachineOperand(XEXP(entry, 0)));
  return extends ? 3 * word : 2 * word;
}

} // namespace m68k

int elided_bytes(rtx_insn *insn) {
  using namespace m68k;
  rtx condition = condition_of(insn);
  if (!condition || counts_down_p(insn) || GET_CODE(XEXP(condition, 0)) == ZERO_EXTRACT)
    return 0;
  return flags_answer(insn, condition) ? comparison_bytes(condition) : 0;
}

int free_test_bytes(const rtx_insn *insn) {
  using namespace m68k;
  const_rtx condition = condition_of(insn);
  const bool is_free = condition && !counts_down_p(insn) && XEXP(condition, 1) == const0_rtx &&
                       GET_CODE(condition) != GT && GET_CODE(condition) != LE &&
                       GET_MODE(XEXP(condition, 0)) != DImode && leaf_p(XEXP(condition, 0)) &&
                       data_reg_p(MachineOperand(XEXP(condition, 0)));
  return is_free ? word : 0;
}

int branch_growth(const rtx_insn *jump, int distance) {
  using namespace m68k;
  rtx condition = condition_of(jump);
  const bool starts_wide =
      condition && (float_condition_p(condition) ||
                    (counts_down_p(jump) && GET_MODE(XEXP(condition, 0)) == HImode));
  if (starts_wide)
    return fits_signed(distance, 16) ? 0 : word;
  // The short form cannot say "the next instruction": a displacement of 0 selects the word form.
  if (fits_signed(distance, 8) && distance != 0)
    return 0;
  if (fits_signed(distance, 16))
    return word;
  // Without long branches, a conditional one skips over a jmp.
  return condition && !TARGET_68020 && !TARGET_ISAB ? 3 * word : 2 * word;
}

} // namespace ra2ise
