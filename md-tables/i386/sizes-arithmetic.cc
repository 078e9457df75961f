// Sizes of x86 arithmetic on general registers.
#include "md-tables/i386/sizes-integer.h"

namespace ra2ise::x86 {

int IntegerInsn::add_bytes(rtx sum) {
  if (!touches_flags())
    return address_bytes(sum);
  if (!leaf_p(XEXP(sum, 0)) || !leaf_p(XEXP(sum, 1))) // adc
    return alu_bytes(m_mode, m_dest, Leaves(sum).source_for(m_dest));

  const MachineOperand left(XEXP(sum, 0));
  const MachineOperand right(XEXP(sum, 1));
  const bool in_place = left == m_dest || right == m_dest || m_dest.is_pseudo();
  if (!in_place && m_dest.is_reg() && !left.is_memory() && !right.is_memory() && m_set)
    return address_bytes(sum);
  const MachineOperand &addend = right == m_dest ? left : right;
  narrow_or_widen(addend);
  return add_to_dest_bytes(addend.in_mode(m_mode));
}

int IntegerInsn::add_to_dest_bytes(const MachineOperand &addend) const {
  // inc and dec leave the carry alone, and subtracting -128 gives another carry than adding 128.
  const machine_mode flags = m_flags_set ? GET_MODE(SET_DEST(m_flags_set)) : VOIDmode;
  if (flags == CCCmode || flags == CCOmode)
    return alu_bytes(m_mode, m_dest, addend);
  if ((addend.is_integer(1) || addend.is_integer(-1)) && (TARGET_USE_INCDEC || optimizing_size()))
    return m_dest.is_reg() && m_mode != QImode && !TARGET_64BIT
               ? short_form_bytes(m_mode, m_dest)
               : modrm_bytes(one_byte_opcode, m_mode, {}, m_dest);
  return alu_bytes(m_mode, m_dest, addend.is_integer(128) ? MachineOperand::integer(-128) : addend);
}

// The bytes of an lea, or of the add or shift that a peephole puts in its place.
int IntegerInsn::address_bytes(rtx address) const {
  if (before_peepholes() && BINARY_P(address) && leaf_p(XEXP(address, 0)) &&
      leaf_p(XEXP(address, 1))) {
    const MachineOperand left(XEXP(address, 0));
    const MachineOperand right(XEXP(address, 1));
    if (GET_CODE(address) == PLUS && (left == m_dest || right == m_dest))
      return add_to_dest_bytes(left == m_dest ? right : left);
    if (GET_CODE(address) == MULT && left == m_dest)
      return shift_bytes(m_mode, m_dest, MachineOperand::integer(exact_log2(right.value())));
  }
  return lea_bytes(m_mode == DImode ? DImode : SImode, m_dest, decompose(address));
}

int IntegerInsn::logic_bytes(rtx operation) {
  if (GET_CODE(operation) == IOR && SUBREG_P(XEXP(operation, 1)) && !leaf_p(XEXP(operation, 1)))
    return double_shift_bytes(operation);
  const MachineOperand source = Leaves(operation).source_for(m_dest);
  if (!touches_flags() && !m_dest.is_field())
    return address_bytes(operation);
  if (before_splitting() && source.is_integer() && m_dest.is_reg() && !m_flags_set &&
      GET_CODE(operation) != MINUS && m_mode != QImode) {
    const MachineOperand input(XEXP(operation, 0));
    if (GET_CODE(operation) == AND && input != m_dest && !m_dest.is_pseudo()) {
      if (source.is_integer(0xff) || source.is_integer(0xffff))
        return extension_bytes(SImode, m_dest,
                               input.in_mode(source.is_integer(0xff) ? QImode : HImode));
      return mov_bytes(SImode, m_dest, input);
    }
    if (const std::optional<int> bytes = partial_logic_bytes(GET_CODE(operation), source.value()))
      return *bytes;
  }
  narrow_or_widen(source);
  return alu_bytes(m_mode, m_dest, source.in_mode(m_mode));
}

// The bytes of a logical operation that is split into one on part of the register, if it is.
std::optional<int> IntegerInsn::partial_logic_bytes(rtx_code code, HOST_WIDE_INT mask) const {
  if (TARGET_PARTIAL_REG_STALL && !optimizing_size())
    return std::nullopt;
  const HOST_WIDE_INT changed = code == AND ? ~mask : mask;
  const MachineOperand low = m_dest.in_mode(QImode);
  if (code == AND && changed == 0xffff && optimizing_size())
    return alu_bytes(HImode, m_dest, m_dest);
  if (has_high_byte(m_dest) && (changed & ~0xff00) == 0)
    return alu_bytes(QImode, high_byte(),
                     code == AND && changed == 0xff00 ? high_byte() : MachineOperand::integer(1));
  if (has_low_byte(m_dest) && IN_RANGE(changed, 0x80, 0xff))
    return alu_bytes(QImode, low,
                     code == AND && changed == 0xff ? low : MachineOperand::integer(1));
  return std::nullopt;
}

int IntegerInsn::shift_or_rotate_bytes(rtx operation) {
  const MachineOperand input(XEXP(operation, 0));
  const MachineOperand count(XEXP(operation, 1));
  const bool in_place = (input == m_dest || m_dest.is_pseudo() || !m_set) && touches_flags();
  if (GET_CODE(operation) == ASHIFT && count.is_integer_in(1, 3) && !in_place)
    return address_bytes(operation);
  if (GET_CODE(operation) == ASHIFTRT && count.is_integer() && !in_place)
    return sign_fill_bytes(m_mode, m_dest, input);
  if (m_mode == HImode && GET_CODE(operation) == ROTATE && count.is_integer(8) &&
      has_high_byte(m_dest) && before_splitting() && optimizing_size())
    return modrm_bytes(one_byte_opcode, QImode, high_byte(), high_byte()); // xchg
  if (GET_CODE(operation) == ASHIFT)
    narrow_or_widen(count);
  return shift_bytes(m_mode, m_dest, count);
}

// shld or shrd: the destination shifted one way, combined with another register shifted the other.
int IntegerInsn::double_shift_bytes(rtx combination) const {
  const MachineOperand incoming(*Leaves(XEXP(combination, 1)).begin());
  return modrm_bytes(two_byte_opcode, m_mode, incoming, m_dest) +
         CONSTANT_P(*Leaves(XEXP(XEXP(combination, 0), 1)).begin());
}

int IntegerInsn::multiply_bytes(rtx product) {
  if (!touches_flags())
    return address_bytes(product);
  if (m_mode == QImode || !leaf_p(XEXP(product, 0))) { // The accumulator is implied.
    const MachineOperand factor = Leaves(product).source_for(MachineOperand::reg(AX_REG, m_mode));
    return modrm_bytes(one_byte_opcode, factor.mode(), {}, factor);
  }
  const MachineOperand factor = Leaves(product).source_for(m_dest);
  if (m_mode == HImode && TARGET_TUNE_PROMOTE_HIMODE_IMUL)
    narrow_or_widen(factor);
  if (!factor.is_constant())
    return modrm_bytes(two_byte_opcode, m_mode, m_dest, factor);
  return modrm_bytes(one_byte_opcode, m_mode, m_dest, MachineOperand(XEXP(product, 0))) +
         immediate_bytes(m_mode, factor);
}

int IntegerInsn::divide_bytes(rtx quotient) const {
  const MachineOperand divisor(XEXP(quotient, 1));
  if (divisor.is_integer()) // A copy, a shift and a mask.
    return mov_bytes(m_mode, m_dest, m_dest) + shift_bytes(m_mode, m_dest, divisor) +
           alu_bytes(m_mode, m_dest, MachineOperand::integer(divisor.value() - 1));
  const int division = modrm_bytes(one_byte_opcode, m_mode, {}, divisor);
  if (m_has_use) // The upper half of the dividend has been set up already.
    return division;
  const MachineOperand upper = MachineOperand::reg(DX_REG, m_mode);
  if (GET_CODE(quotient) == UDIV || GET_CODE(quotient) == UMOD)
    return division + clear_bytes(upper);
  return division + sign_fill_bytes(m_mode, upper, MachineOperand::reg(AX_REG, m_mode));
}

int IntegerInsn::conditional_move_bytes(rtx choice) const {
  const MachineOperand source = Leaves(choice).source_for(m_dest);
  if (source.is_constant()) // sbb
    return alu_bytes(m_mode, m_dest, m_dest);
  const bool promoted =
      m_mode == QImode || (m_mode == HImode && before_splitting() && source.is_reg());
  const machine_mode mode = promoted ? SImode : m_mode;
  return modrm_bytes(two_byte_opcode, mode, m_dest.in_mode(mode), source.in_mode(mode));
}

} // namespace ra2ise::x86
