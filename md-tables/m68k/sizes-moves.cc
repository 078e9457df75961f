// Sizes of m68k effective addresses and moves.
#include "md-tables/m68k/sizes.h"

namespace ra2ise::m68k {
namespace {

// The parts of an address that decide its size.
struct Address {
  int registers = 0;
  bool has_base = false; // One of the registers is unscaled and no data register.
  HOST_WIDE_INT displacement = 0;
  rtx symbol = nullptr;

  void add(rtx term);
  int displacement_bytes() const;
};

void Address::add(rtx term) {
  if (GET_CODE(term) == PLUS) {
    add(XEXP(term, 0));
    add(XEXP(term, 1));
  } else if (GET_CODE(term) == CONST)
    add(XEXP(term, 0));
  else if (CONST_INT_P(term))
    displacement += INTVAL(term);
  else if (CONSTANT_P(term) || GET_CODE(term) == UNSPEC)
    symbol = term;
  else {
    const MachineOperand reg(term);
    ++registers;
    has_base |= reg.is_reg() && !DATA_REGNO_P(reg.regno());
  }
}

// The bytes of the displacement, where it has words of its own.
int Address::displacement_bytes() const {
  if (!symbol)
    return displacement == 0 ? 0 : fits_signed(displacement, 16) ? word : 2 * word;
  // The assembler gives an offset into the GOT 32 bits if the processor allows it.
  const bool narrow = GET_CODE(symbol) == UNSPEC && XINT(symbol, 1) == UNSPEC_RELOC16 &&
                      (flag_pic == 1 || !TARGET_68020);
  return narrow ? word : 2 * word;
}

bool can_clear(const MachineOperand &dest) {
  // The 68000's clr reads its operand first, which a device may notice.
  return TARGET_68010 || TARGET_COLDFIRE || !dest.is_memory() || !MEM_VOLATILE_P(dest.expression());
}

int long_constant_bytes(const MachineOperand &dest, const MachineOperand &source) {
  const HOST_WIDE_INT value = source.value();
  if (value == 0 && address_reg_p(dest))
    return TUNE_68040_60 ? 2 * word : word;
  if ((value == 0 && can_clear(dest)) || valid_mov3q_const(value))
    return plain_bytes(SImode, dest);
  if (data_reg_p(dest)) {
    const M68K_CONST_METHOD method = m68k_const_method(value);
    return method == MOVQ ? word : method == MOVL ? 3 * word : 2 * word;
  }
  if ((address_reg_p(dest) || dest.is_push()) && fits_signed(value, 16))
    return 2 * word; // move.w or pea
  return plain_bytes(SImode, dest, source);
}

int narrow_constant_bytes(machine_mode mode, const MachineOperand &dest,
                          const MachineOperand &source) {
  const bool by_st =
      mode == QImode && (source.value() & 0xff) == 0xff && !address_reg_p(dest) && !TARGET_COLDFIRE;
  if ((source.is_integer(0) || by_st) && can_clear(dest))
    return plain_bytes(mode, dest);
  if (data_reg_p(dest) && source.is_integer_in(-128, 127))
    return word;
  return plain_bytes(mode, dest, source);
}

int word_move_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source) {
  if (source.is_integer() && mode == SImode)
    return long_constant_bytes(dest, source);
  if (source.is_integer() && (mode != SFmode || source.is_integer(0)))
    return narrow_constant_bytes(mode, dest, source);
  if (source.is_constant() && !source.is_integer() && !LABEL_REF_P(source.expression()) &&
      (address_reg_p(dest) || dest.is_push()))
    return word + address_bytes(source.expression()); // lea or pea
  return plain_bytes(mode, dest, source);
}

// A move to or from a floating-point register.
int float_move_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source) {
  constexpr int fmove = 2 * word;
  const MachineOperand &other = fp_reg_p(dest) ? source : dest;
  if (other.is_constant()) {
    if (TARGET_68881)
      return standard_68881_constant_p(source.expression()) ? fmove
                                                            : fmove + extension_bytes(other, mode);
    int pushes = 0;
    for (int i = 0; i < words_in(mode); ++i)
      pushes += other.word(i, mode).is_integer(0) ? word : 3 * word;
    return pushes + fmove;
  }
  // Only a single can come straight from a data register. The rest go through the stack.
  if (address_reg_p(other) || (data_reg_p(other) && words_in(mode) > 1))
    return fmove + words_in(mode) * word;
  return fmove + extension_bytes(other, mode);
}

} // namespace

int address_bytes(rtx address, HOST_WIDE_INT offset) {
  if (GET_RTX_CLASS(GET_CODE(address)) == RTX_AUTOINC)
    return 0;
  Address parts{.displacement = offset};
  parts.add(address);
  const int displacement = parts.displacement_bytes();

  if (parts.registers == 0) {
    // The assembler makes a reference within the section relative to the program counter.
    const bool relative = parts.symbol && (TARGET_PCREL || LABEL_REF_P(parts.symbol) ||
                                           nearby_function_p(parts.symbol));
    return relative ? word : std::max(displacement, word);
  }
  if (parts.registers == 1 && parts.has_base && displacement <= word)
    return displacement;
  // The brief index word holds a displacement of 8 bits. The full one is followed by it.
  const bool brief = parts.has_base && !parts.symbol && fits_signed(parts.displacement, 8);
  const bool from_table = parts.symbol && LABEL_REF_P(parts.symbol);
  return brief || from_table ? word : word + displacement;
}

int extension_bytes(const MachineOperand &operand, machine_mode mode) {
  if (operand.is_memory())
    return address_bytes(operand.address(), operand.offset());
  return operand.is_constant() ? std::max<int>(GET_MODE_SIZE(mode), word) : 0;
}

int move_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source) {
  if (before_splitting() && dest.is_reg() && dest == source)
    return 0;
  if (fp_reg_p(dest) || fp_reg_p(source))
    return float_move_bytes(mode, dest, source);
  if (words_in(mode) == 1)
    return word_move_bytes(mode, dest, source);
  int bytes = 0;
  for (int i = 0; i < words_in(mode); ++i)
    bytes += word_move_bytes(SImode, dest.word(i, mode), source.word(i, mode));
  return bytes;
}

int strict_move_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source) {
  if (before_splitting() && dest.is_reg() && dest == source)
    return 0;
  return source.is_integer(0) && can_clear(dest) ? plain_bytes(mode, dest)
                                                 : plain_bytes(mode, dest, source);
}

} // namespace ra2ise::m68k
