#include "target/sizes-operand.h"

namespace ra2ise {
namespace {

// Word INDEX, in memory order, of the image of a CONST_DOUBLE.
HOST_WIDE_INT float_word(const_rtx constant, int index) {
  std::array<long, 4> image{}; // Each element holds 32 bits.
  real_to_target(image.data(), CONST_DOUBLE_REAL_VALUE(constant), GET_MODE(constant));
  if (UNITS_PER_WORD == 4)
    return sext_hwi(image.at(index), 32);
  const size_t first = 2 * static_cast<size_t>(index);
  const unsigned HOST_WIDE_INT low = zext_hwi(image.at(first + WORDS_BIG_ENDIAN), 32);
  const unsigned HOST_WIDE_INT high = zext_hwi(image.at(first + !WORDS_BIG_ENDIAN), 32);
  return static_cast<HOST_WIDE_INT>(high << 32 | low);
}

bool field_p(const_rtx x) {
  return (GET_CODE(x) == ZERO_EXTRACT || GET_CODE(x) == SIGN_EXTRACT) && CONST_INT_P(XEXP(x, 1)) &&
         CONST_INT_P(XEXP(x, 2));
}

} // namespace

MachineOperand::MachineOperand(rtx x) : m_mode(GET_MODE(x)), m_expression(x) {
  switch (GET_CODE(x)) {
  case REG:
    m_kind = Kind::reg;
    m_value = REGNO(x);
    break;
  case MEM:
    m_kind = Kind::memory;
    break;
  case CONST_INT:
    m_kind = Kind::integer;
    m_value = INTVAL(x);
    break;
  case SUBREG:
    read_subreg(x);
    break;
  case STRICT_LOW_PART:
    *this = MachineOperand(XEXP(x, 0));
    break;
  case ZERO_EXTRACT:
  case SIGN_EXTRACT:
    *this = MachineOperand(XEXP(x, 0));
    m_is_field = true;
    break;
  default:
    if (CONST_DOUBLE_AS_FLOAT_P(x) && words_in(m_mode) == 1) {
      m_kind = Kind::integer;
      m_value = float_word(x, 0);
    } else if (CONSTANT_P(x))
      m_kind = Kind::other_constant;
  }
}

void MachineOperand::read_subreg(rtx subreg) {
  rtx inner = SUBREG_REG(subreg);
  *this = MachineOperand(inner).in_mode(GET_MODE(subreg));
  if (is_memory())
    m_value += SUBREG_BYTE(subreg);
  else if (REG_P(inner) && HARD_REGISTER_P(inner) && words_in(GET_MODE(inner)) > 1)
    m_value = subreg_regno(subreg);
}

MachineOperand MachineOperand::integer(HOST_WIDE_INT value) {
  MachineOperand result;
  result.m_kind = Kind::integer;
  result.m_value = value;
  return result;
}

MachineOperand MachineOperand::reg(unsigned regno, machine_mode mode) {
  MachineOperand result;
  result.m_kind = Kind::reg;
  result.m_mode = mode;
  result.m_value = regno;
  return result;
}

bool MachineOperand::moves_stack_pointer(rtx_code by_size, rtx_code by_amount) const {
  const rtx_code code = GET_CODE(address());
  return (code == by_size || code == by_amount) &&
         MachineOperand(XEXP(address(), 0)).is_reg(STACK_POINTER_REGNUM);
}

MachineOperand MachineOperand::in_mode(machine_mode mode) const {
  MachineOperand result = *this;
  result.m_mode = mode;
  return result;
}

MachineOperand MachineOperand::displaced(int bytes) const {
  MachineOperand result = *this;
  if (is_memory() && !is_auto_modified())
    result.m_value += bytes;
  return result;
}

MachineOperand MachineOperand::word(int index, machine_mode whole) const {
  if (is_reg())
    return reg(is_pseudo() ? regno() : regno() + index, word_mode);
  if (!is_constant())
    return displaced(index * UNITS_PER_WORD).in_mode(word_mode);

  const int significance = WORDS_BIG_ENDIAN ? words_in(whole) - 1 - index : index;
  if (is_integer()) {
    const int shift = std::min(significance * BITS_PER_WORD, HOST_BITS_PER_WIDE_INT - 1);
    return integer(sext_hwi(m_value >> shift, BITS_PER_WORD));
  }
  if (CONST_DOUBLE_AS_FLOAT_P(m_expression))
    return integer(float_word(m_expression, index));
  if (CONST_WIDE_INT_P(m_expression) && significance < CONST_WIDE_INT_NUNITS(m_expression))
    return integer(sext_hwi(CONST_WIDE_INT_ELT(m_expression, significance), BITS_PER_WORD));
  return m_expression == CONST0_RTX(m_mode) ? integer(0) : *this;
}

bool MachineOperand::operator==(const MachineOperand &other) const {
  if (m_kind != other.m_kind || m_value != other.m_value || m_is_field != other.m_is_field)
    return false;
  if (is_memory())
    return rtx_equal_p(address(), other.address());
  return is_reg() || is_integer() || rtx_equal_p(m_expression, other.m_expression);
}

bool leaf_p(const_rtx x) {
  if (SUBREG_P(x) || GET_CODE(x) == STRICT_LOW_PART)
    return leaf_p(XEXP(x, 0));
  return REG_P(x) || MEM_P(x) || CONSTANT_P(x) || field_p(x);
}

} // namespace ra2ise
