// Sizes of x86 insns on general registers: taking them apart, comparisons and moves.
#include "md-tables/i386/sizes-integer.h"

#include "insn-attr.h"

namespace ra2ise::x86 {
namespace {

int push_bytes(const MachineOperand &source) {
  const machine_mode mode = TARGET_16BIT ? SImode : implied_size;
  if (source.is_constant())
    return short_form_bytes(mode, {}) + immediate_bytes(SImode, source);
  if (source.is_memory())
    return modrm_bytes(one_byte_opcode, mode, {}, source);
  return short_form_bytes(mode, source.in_mode(word_mode));
}

// The bytes of the shorter instruction that a peephole finds for storing VALUE, if one does.
std::optional<int> constant_peephole_bytes(machine_mode mode, const MachineOperand &dest,
                                           const MachineOperand &value) {
  if (dest.is_reg() && value.is_integer(0))
    return clear_bytes(dest);
  if (mode == QImode || !optimizing_size())
    return std::nullopt;
  if (dest.is_reg() && optimize_size > 1 && value.is_integer_in(-128, 127))
    return push_bytes(value) + push_bytes(dest);
  if (dest.is_reg() && value.is_integer(-1))
    return alu_bytes(mode == HImode ? SImode : mode, dest, value);
  if (dest.is_memory() && optimize_size > 1 && value.is_integer_in(-1, 0))
    return alu_bytes(mode, dest, value);
  return std::nullopt;
}

} // namespace

IntegerInsn::IntegerInsn(const Insn &insn) : m_insn(insn) {
  rtx pattern = PATTERN(insn.insn);
  if (GET_CODE(pattern) != PARALLEL)
    note_side_effect(pattern);
  else
    for (int i = 0; i < XVECLEN(pattern, 0); ++i)
      note_side_effect(XVECEXP(pattern, 0, i));
}

void IntegerInsn::note_side_effect(rtx effect) {
  m_has_use |= GET_CODE(effect) == USE;
  if (GET_CODE(effect) != SET && GET_CODE(effect) != CLOBBER)
    return;
  rtx target = XEXP(effect, 0);
  const bool is_flags = REG_P(target) && REGNO(target) == FLAGS_REG;
  if (GET_CODE(effect) == CLOBBER) {
    m_clobbers_flags |= is_flags;
    if (!is_flags && !MEM_P(target))
      m_scratch = target;
  } else if (is_flags)
    m_flags_set = effect;
  else if (m_set_count++ == 0)
    m_set = effect;
}

// Some alternatives of byte, word and quadword patterns are written as 32-bit instructions.
machine_mode IntegerInsn::encoded_mode(machine_mode mode) const {
  if (mode == SImode || m_insn.alternative < 0)
    return mode;
  const ChosenAlternative chosen(m_insn.insn, m_insn.alternative);
  return get_attr_mode(m_insn.insn) == MODE_SI ? SImode : mode;
}

// Settles the size of an operation on the destination and SOURCE. After reload, narrow arithmetic
// in registers is promoted to 32 bits unless that would lengthen an immediate.
void IntegerInsn::narrow_or_widen(const MachineOperand &source) {
  const bool promoted = before_splitting() && !TARGET_PARTIAL_REG_STALL && !m_flags_set &&
                        GET_MODE_SIZE(m_mode) < 4 && m_dest.is_reg() && !m_dest.is_field() &&
                        GET_CODE(SET_DEST(m_set)) != STRICT_LOW_PART &&
                        (source.is_reg() || source.is_integer_in(-128, 127));
  m_mode = promoted ? SImode : encoded_mode(m_mode);
  m_dest = m_dest.in_mode(m_mode);
}

std::optional<int> IntegerInsn::bytes() {
  if (!m_set)
    return m_flags_set ? flags_only_bytes() : std::nullopt;
  m_dest = MachineOperand(SET_DEST(m_set));
  m_mode = m_dest.is_field() ? QImode : m_dest.mode();
  rtx source = SET_SRC(m_set);
  if (words_in(m_mode) > 1)
    return multiword_bytes(m_dest, source);

  // A write to a 32-bit register clears the upper half by itself.
  if (GET_CODE(source) == ZERO_EXTEND && GET_MODE(XEXP(source, 0)) == SImode &&
      !leaf_p(XEXP(source, 0))) {
    source = XEXP(source, 0);
    m_mode = SImode;
  }
  // An operation on a high byte is wrapped in a paradoxical SUBREG.
  if (m_dest.is_field() && SUBREG_P(source) && !leaf_p(source))
    source = SUBREG_REG(source);
  return leaf_p(source) ? move_bytes(MachineOperand(source)) : operation_bytes(source);
}

std::optional<int> IntegerInsn::flags_only_bytes() {
  rtx comparison = SET_SRC(m_flags_set);
  if (GET_CODE(comparison) != COMPARE) {
    if (!m_scratch)
      return std::nullopt;
    const MachineOperand negated(m_scratch);
    return modrm_bytes(one_byte_opcode, negated.mode(), {}, negated);
  }
  rtx left = XEXP(comparison, 0);
  rtx right = XEXP(comparison, 1);
  if (!m_scratch)
    return compare_bytes(left, right);

  // Arithmetic whose result is thrown away. Comparing with a constant adds its negation.
  m_dest = MachineOperand(m_scratch);
  m_mode = GET_MODE(m_scratch);
  if (leaf_p(left))
    return add_to_dest_bytes(MachineOperand(right));
  if ((GET_CODE(left) == NEG && right != const0_rtx) || GET_CODE(left) == ZERO_EXTEND)
    return add_to_dest_bytes(Leaves(comparison).source_for(m_dest));
  return operation_bytes(left);
}

int IntegerInsn::compare_bytes(rtx left, rtx right) {
  if (left == const0_rtx)
    std::swap(left, right);
  if (GET_CODE(left) == AND)
    return masked_test_bytes(left);
  if (GET_CODE(left) == ZERO_EXTRACT) { // bt
    const MachineOperand bit(XEXP(left, 2));
    const machine_mode mode = bit.is_integer_in(0, 31) ? SImode : GET_MODE(left);
    return modrm_bytes(two_byte_opcode, mode, bit.in_mode(mode), MachineOperand(XEXP(left, 0))) +
           bit.is_constant();
  }
  const machine_mode mode = GET_MODE(left);
  if (GET_CODE(left) == MINUS)
    return alu_bytes(mode, MachineOperand(XEXP(left, 0)), MachineOperand(XEXP(left, 1)));
  const MachineOperand first(left);
  const MachineOperand second(right);
  if (first.is_reg() && second.is_integer(0))
    return test_bytes(mode, first, first);
  return alu_bytes(mode, first, second);
}

int IntegerInsn::masked_test_bytes(rtx conjunction) {
  const MachineOperand tested(XEXP(conjunction, 0));
  const MachineOperand mask(XEXP(conjunction, 1));
  if (before_splitting() && mask.is_integer() && GET_MODE(conjunction) != QImode) {
    const int low_byte = ctz_hwi(mask.value()) % HOST_BITS_PER_WIDE_INT / BITS_PER_UNIT;
    if (tested.is_memory() && !MEM_VOLATILE_P(tested.expression()) &&
        IN_RANGE(mask.value() >> low_byte * BITS_PER_UNIT, 0, 0xff))
      return test_bytes(QImode, tested.displaced(low_byte), mask);
    if (has_low_byte(tested) && mask.is_integer_in(0, 0xff))
      return test_bytes(QImode, tested.in_mode(QImode), mask);
    if (has_high_byte(tested) && (mask.value() & ~0xff00) == 0)
      return test_bytes(QImode, high_byte(), mask);
  }
  const machine_mode mode = encoded_mode(GET_MODE(conjunction));
  return test_bytes(mode, tested.in_mode(mode), mask);
}

std::optional<int> IntegerInsn::operation_bytes(rtx operation) {
  switch (GET_CODE(operation)) {
  case PLUS:
    return add_bytes(operation);
  case MINUS:
  case AND:
  case IOR:
  case XOR:
    return logic_bytes(operation);
  case ASHIFT:
  case ASHIFTRT:
  case LSHIFTRT:
  case ROTATE:
  case ROTATERT:
    return shift_or_rotate_bytes(operation);
  case MULT:
    return multiply_bytes(operation);
  case DIV:
  case UDIV:
  case MOD:
  case UMOD:
    return divide_bytes(operation);
  case NEG:
  case NOT:
    narrow_or_widen(m_dest);
    return modrm_bytes(one_byte_opcode, m_mode, {}, m_dest);
  case ZERO_EXTEND:
  case SIGN_EXTEND:
    return leaf_p(XEXP(operation, 0)) ? std::optional(extend_bytes(operation)) : std::nullopt;
  case IF_THEN_ELSE:
    return conditional_move_bytes(operation);
  case SUBREG:
    return touches_flags() ? std::nullopt : std::optional(address_bytes(operation));
  case SMUL_HIGHPART:
  case UMUL_HIGHPART:
    return modrm_bytes(one_byte_opcode, m_mode, {},
                       Leaves(operation).source_for(MachineOperand::reg(AX_REG, m_mode)));
  case BSWAP:
    if (!m_dest.is_reg() || MEM_P(XEXP(operation, 0)) || m_mode == HImode)
      return std::nullopt;
    return 1 + short_form_bytes(m_mode, m_dest);
  default:
    if (!COMPARISON_P(operation))
      return std::nullopt;
    const MachineOperand byte = m_dest.in_mode(QImode);
    return modrm_bytes(two_byte_opcode, QImode, {}, byte) +
           (m_mode == QImode ? 0 : extension_bytes(SImode, m_dest, byte));
  }
}

int IntegerInsn::move_bytes(const MachineOperand &source) {
  if (m_set_count > 1) { // xchg
    const machine_mode mode = encoded_mode(m_mode);
    if (mode != QImode && (m_dest.is_reg(AX_REG) || source.is_reg(AX_REG)))
      return short_form_bytes(mode, m_dest.is_reg(AX_REG) ? source : m_dest);
    return two_operand_bytes(one_byte_opcode, mode, m_dest.in_mode(mode), source.in_mode(mode));
  }
  if (m_dest.is_push() || source.is_pop())
    return word_move_bytes(m_mode, m_dest, source);
  if (m_dest.is_field())
    return mov_bytes(QImode, high_byte(), source.in_mode(QImode));
  if (source.is_field())
    return m_mode == QImode && (m_dest.is_memory() || has_high_byte(m_dest))
               ? mov_bytes(QImode, m_dest, high_byte())
               : extension_bytes(SImode, m_dest, high_byte());

  const bool partial = GET_CODE(SET_DEST(m_set)) == STRICT_LOW_PART;
  if (source.is_integer(0) && m_dest.is_reg() && (m_clobbers_flags || before_peepholes()))
    return partial ? alu_bytes(m_mode, m_dest, m_dest) : clear_bytes(m_dest);
  if (m_clobbers_flags && source.is_integer_in(-1, 0))
    return alu_bytes(m_mode, m_dest, source);
  if (GET_MODE_SIZE(m_mode) >= 4 || m_dest.is_memory() || m_insn.alternative < 0)
    return word_move_bytes(m_mode, m_dest, source);

  const ChosenAlternative chosen(m_insn.insn, m_insn.alternative);
  if (get_attr_type(m_insn.insn) == TYPE_IMOVX)
    return extension_bytes(SImode, m_dest, source);
  const machine_mode mode = get_attr_mode(m_insn.insn) == MODE_SI ? SImode : m_mode;
  return word_move_bytes(mode, m_dest.in_mode(mode), source.in_mode(mode));
}

int IntegerInsn::extend_bytes(rtx extension) const {
  const MachineOperand source(XEXP(extension, 0));
  const bool from_32_bits = GET_MODE(XEXP(extension, 0)) == SImode;
  if (GET_CODE(extension) == ZERO_EXTEND)
    return from_32_bits ? mov_bytes(SImode, m_dest, source)
                        : extension_bytes(SImode, m_dest, source);
  if (m_dest.is_reg(AX_REG) && source == m_dest &&
      GET_MODE_SIZE(m_mode) == 2 * GET_MODE_SIZE(source.mode()))
    return short_form_bytes(m_mode, {}); // cbtw, cwtl or cltq
  return extension_bytes(m_mode, m_dest, source) - from_32_bits;
}

int word_move_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source) {
  if (dest.is_push())
    return push_bytes(source);
  if (source.is_pop())
    return push_bytes(dest);
  if (before_splitting() && dest == source)
    return 0;
  const machine_mode bits = int_mode_for_mode(mode).else_blk();
  if (before_peepholes() && source.is_integer())
    if (const std::optional<int> bytes = constant_peephole_bytes(bits, dest, source))
      return *bytes;
  return mov_bytes(bits, dest, source);
}

int sign_fill_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source) {
  if (dest.is_reg(DX_REG) && source.is_reg(AX_REG) && mode != HImode &&
      (TARGET_USE_CLTD || optimizing_size()))
    return short_form_bytes(mode, {}); // cltd or cqto
  const MachineOperand count = MachineOperand::integer(GET_MODE_BITSIZE(mode) - 1);
  return word_move_bytes(mode, dest, source) + shift_bytes(mode, dest, count);
}

std::optional<int> integer_bytes(const Insn &insn) { return IntegerInsn(insn).bytes(); }

} // namespace ra2ise::x86
