// The x86 encoding: prefixes, ModRM, SIB, displacements, immediates and the short forms.
#include "md-tables/i386/sizes.h"

namespace ra2ise::x86 {
namespace {

bool extended_reg_p(const MachineOperand &operand) {
  return operand.is_reg() && (REX_INT_REGNO_P(operand.regno()) || REX_SSE_REGNO_P(operand.regno()));
}

// Besides the upper eight registers, sil, dil, bpl and spl exist only under a REX prefix.
bool needs_rex(const MachineOperand &operand) {
  return extended_reg_p(operand) || (operand.is_reg() && operand.mode() == QImode &&
                                     IN_RANGE(operand.regno(), SI_REG, SP_REG));
}

bool accumulator_p(const MachineOperand &operand) {
  return operand.is_reg(AX_REG) && !operand.is_field();
}

int prefix_bytes(machine_mode mode, bool register_needs_rex) {
  const bool other_size = mode == (TARGET_16BIT ? SImode : HImode);
  const bool rex = TARGET_64BIT && (mode == DImode || register_needs_rex);
  return other_size + rex;
}

bool absolute_p(const Address &address) {
  return !address.base.is_reg() && !address.index.is_reg();
}

// The bytes that ADDRESS adds after the ModRM byte.
int address_bytes(const Address &address) {
  if (absolute_p(address))
    return TARGET_16BIT ? 2 : 4 + (TARGET_64BIT && !address.is_rip_relative);

  // The encodings that would mean "esp or r12" and "ebp or r13 with no displacement" are escapes.
  const MachineOperand &base = address.base;
  const int sib = address.index.is_reg() || base.is_reg(SP_REG) || base.is_reg(R12_REG);
  const int address_size_prefix = TARGET_16BIT;
  int displacement = 4;
  if (base.is_reg() && !address.is_symbolic && fits_signed(address.displacement, 8))
    displacement = address.displacement != 0 || base.is_reg(BP_REG) || base.is_reg(R13_REG);
  return address_size_prefix + sib + displacement;
}

int memory_insn_bytes(int opcode, machine_mode mode, const MachineOperand &reg,
                      const Address &address) {
  const bool rex = needs_rex(reg) || extended_reg_p(address.base) || extended_reg_p(address.index);
  return prefix_bytes(mode, rex) + address.prefixes + opcode + 1 + address_bytes(address);
}

Address address_of(const MachineOperand &memory) {
  if (memory.is_auto_modified())
    return {.base = MachineOperand::reg(SP_REG, Pmode), .index = {}};
  Address address = decompose(memory.address());
  address.displacement += memory.offset();
  address.prefixes += !ADDR_SPACE_GENERIC_P(MEM_ADDR_SPACE(memory.expression()));
  return address;
}

int load_immediate_bytes(machine_mode mode, const MachineOperand &dest,
                         const MachineOperand &source) {
  if (mode != DImode)
    return short_form_bytes(mode, dest) + full_immediate_bytes(mode);
  const bool zero_extends = source.is_integer()
                                ? source.is_integer_in(0, UINT32_MAX)
                                : x86_64_zext_immediate_operand(source.expression(), DImode);
  if (zero_extends)
    return short_form_bytes(SImode, dest) + 4;
  const bool sign_extends = source.is_integer()
                                ? fits_signed(source.value(), 32)
                                : x86_64_immediate_operand(source.expression(), DImode) ||
                                      pic_32bit_operand(source.expression(), DImode);
  return sign_extends ? modrm_bytes(1, mode, {}, dest) + 4 : short_form_bytes(mode, dest) + 8;
}

} // namespace

Address decompose(rtx address) {
  Address result;
  ix86_address parts{};
  if (!ix86_decompose_address(address, &parts)) {
    result.is_symbolic = true;
    return result;
  }
  if (parts.base)
    result.base = MachineOperand(parts.base);
  if (parts.index)
    result.index = MachineOperand(parts.index);
  if (parts.disp && CONST_INT_P(parts.disp))
    result.displacement = INTVAL(parts.disp);
  else if (parts.disp)
    result.is_symbolic = true;
  const bool has_segment = parts.seg != ADDR_SPACE_GENERIC;
  const bool narrow =
      TARGET_64BIT && (result.base.mode() == SImode || result.index.mode() == SImode);
  result.is_rip_relative = result.is_symbolic && absolute_p(result) && !has_segment;
  result.prefixes = has_segment + narrow;
  return result;
}

int modrm_bytes(int opcode, machine_mode mode, const MachineOperand &reg,
                const MachineOperand &rm) {
  if (rm.is_memory())
    return memory_insn_bytes(opcode, mode, reg, address_of(rm));
  return prefix_bytes(mode, needs_rex(reg) || needs_rex(rm)) + opcode + 1;
}

int two_operand_bytes(int opcode, machine_mode mode, const MachineOperand &a,
                      const MachineOperand &b) {
  return a.is_memory() ? modrm_bytes(opcode, mode, b, a) : modrm_bytes(opcode, mode, a, b);
}

int short_form_bytes(machine_mode mode, const MachineOperand &reg) {
  return prefix_bytes(mode, needs_rex(reg)) + 1;
}

int full_immediate_bytes(machine_mode mode) { return std::min<int>(GET_MODE_SIZE(mode), 4); }

int immediate_bytes(machine_mode mode, const MachineOperand &value) {
  const int full = full_immediate_bytes(mode);
  const bool small =
      value.is_integer() && fits_signed(sext_hwi(value.value(), full * BITS_PER_UNIT), 8);
  return small ? 1 : full;
}

int lea_bytes(machine_mode mode, const MachineOperand &dest, const Address &address) {
  return memory_insn_bytes(1, mode, dest.in_mode(mode), address) - address.prefixes;
}

int alu_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source) {
  if (!source.is_constant())
    return two_operand_bytes(1, mode, dest, source);
  const int general = modrm_bytes(1, mode, {}, dest) + immediate_bytes(mode, source);
  if (!accumulator_p(dest))
    return general;
  return std::min(general, short_form_bytes(mode, dest) + full_immediate_bytes(mode));
}

int test_bytes(machine_mode mode, const MachineOperand &a, const MachineOperand &b) {
  if (!b.is_constant())
    return two_operand_bytes(1, mode, a, b);
  const int start = accumulator_p(a) ? short_form_bytes(mode, a) : modrm_bytes(1, mode, {}, a);
  return start + full_immediate_bytes(mode);
}

int shift_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &count) {
  return modrm_bytes(1, mode, {}, dest) + (count.is_constant() && !count.is_integer(1));
}

int mov_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source) {
  if (source.is_constant())
    return dest.is_memory() ? modrm_bytes(1, mode, {}, dest) + full_immediate_bytes(mode)
                            : load_immediate_bytes(mode, dest, source);
  const MachineOperand &rm = dest.is_memory() ? dest : source;
  const MachineOperand &reg = dest.is_memory() ? source : dest;
  if (!rm.is_memory())
    return modrm_bytes(1, mode, reg, rm);

  // The accumulator moves to and from an absolute address without a ModRM byte.
  const Address address = address_of(rm);
  const bool direct = !TARGET_64BIT && accumulator_p(reg) && absolute_p(address);
  return memory_insn_bytes(1, mode, reg, address) - direct;
}

} // namespace ra2ise::x86
