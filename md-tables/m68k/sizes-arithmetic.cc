// Sizes of m68k computations, by the shape of their RTL.
#include "md-tables/m68k/sizes.h"

namespace ra2ise::m68k {
namespace {

constexpr int words(int count) { return count * word; }

// Extends a byte in a data register to 32 bits: extb.l, or ext.w and ext.l.
int extend_byte_bytes() { return TARGET_68020 || TARGET_COLDFIRE ? word : words(2); }

// Fills a data register with the sign that the last instruction left in the condition codes.
int sign_fill_bytes() { return word + extend_byte_bytes(); }

// The mode in which an instruction reads SOURCE. A constant takes the mode of the operation.
machine_mode source_mode(const MachineOperand &source, machine_mode operation) {
  return source.mode() == VOIDmode ? operation : source.mode();
}

int add_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &addend) {
  if (addend.is_integer_in(-8, 8) && !addend.is_integer(0))
    return plain_bytes(mode, dest); // addq or subq
  if (TUNE_CPU32 && dest.is_reg() && addend.is_integer_in(-16, 16))
    return words(2);
  if (address_reg_p(dest) && addend.is_integer_in(-0x8000, 0x7fff))
    return words(2); // lea or add.w
  return plain_bytes(source_mode(addend, mode), dest, addend);
}

int sum_bytes(const MachineOperand &dest, rtx sum) {
  const MachineOperand left(XEXP(sum, 0));
  const MachineOperand right(XEXP(sum, 1));
  // An lea stays an lea even when its second operand is the destination.
  if (left == dest ? GET_CODE(XEXP(sum, 1)) != MULT : !address_reg_p(dest) && !dest.is_push())
    return add_bytes(dest.mode(), dest, Leaves(sum).source_for(dest));
  // A constant that is too large for a displacement is loaded, and the register added.
  if (left.is_reg() && dest.is_reg() && right.is_integer() && !fits_signed(right.value(), 16))
    return words(4);
  return word + address_bytes(sum);
}

// A 32-bit operation with a constant can often work on one bit or on the low word.
int logic_bytes(rtx_code code, const MachineOperand &dest, const MachineOperand &source) {
  const machine_mode mode = dest.mode();
  if (!source.is_integer() || mode != SImode)
    return plain_bytes(source_mode(source, mode), dest, source);
  if (code == AND && ISA_HAS_MVS_MVZ && dest.is_reg() &&
      (source.is_integer(0xff) || source.is_integer(0xffff)))
    return word;
  if (dest.is_auto_modified())
    return plain_bytes(mode, dest, source);

  const uint32_t changed = code == AND ? ~source.value() : source.value();
  if (changed <= 0xffff && !TARGET_COLDFIRE) {
    const bool needs_no_mask = changed == 0xffff && code != IOR; // clr.w or not.w
    return plain_bytes(HImode, dest.displaced(2), needs_no_mask ? MachineOperand() : source);
  }
  if (std::has_single_bit(changed))
    return plain_bytes(QImode, dest.displaced(3 - std::countr_zero(changed) / 8), source);
  return plain_bytes(mode, dest, source);
}

int extend_bytes(const MachineOperand &dest, rtx extension) {
  const MachineOperand source(XEXP(extension, 0));
  const machine_mode from = GET_MODE(XEXP(extension, 0));
  const machine_mode to = dest.mode();
  if (GET_CODE(extension) == SIGN_EXTEND || (ISA_HAS_MVS_MVZ && dest.is_reg()))
    return plain_bytes(from, source);
  if (dest.is_memory())
    return plain_bytes(from, dest, source) + plain_bytes(from, dest);

  // The register is cleared first unless the source needs it, and then it is masked afterwards.
  const bool overlaps = source == dest || (source.is_memory() && !dest.is_pseudo() &&
                                           refers_to_regno_p(dest.regno(), source.address()));
  const int mask = plain_bytes(to, MachineOperand::integer(GET_MODE_MASK(from)));
  return strict_move_bytes(from, dest, source) + (overlaps ? mask : word);
}

int multiply_bytes(const MachineOperand &dest, rtx product) {
  const MachineOperand factor = Leaves(product).source_for(dest);
  const bool by_words = dest.mode() == HImode || !leaf_p(XEXP(product, 0));
  return by_words ? plain_bytes(HImode, factor) : word + plain_bytes(SImode, factor);
}

int divide_bytes(const rtx_insn *insn, const MachineOperand &dest, rtx quotient) {
  const MachineOperand divisor(XEXP(quotient, 1));
  const auto is_used = [insn](int index) {
    const MachineOperand result(SET_DEST(XVECEXP(PATTERN(insn), 0, index)));
    return !find_regno_note(insn, REG_UNUSED, result.regno());
  };
  if (dest.mode() == SImode) {
    // ColdFire computes the remainder and the quotient by an instruction each.
    const bool twice = TARGET_COLDFIRE && !before_splitting() && is_used(0) && is_used(1);
    return (twice ? 2 : 1) * (word + plain_bytes(SImode, divisor));
  }
  const int extend = GET_CODE(quotient) == UDIV && !ISA_HAS_MVS_MVZ ? words(3) : word;
  return extend + plain_bytes(HImode, divisor) + (is_used(1) ? words(2) : 0);
}

// A field that is the low byte or word of a register, or a whole long word, takes plain moves.
int field_bytes(rtx field, const MachineOperand &other, bool is_insertion) {
  const MachineOperand container(XEXP(field, 0));
  const MachineOperand width(XEXP(field, 1));
  const MachineOperand position(XEXP(field, 2));
  if (container.is_memory() && width.is_integer(32) && position.is_integer() &&
      position.value() % 8 == 0)
    return plain_bytes(SImode, container.displaced(static_cast<int>(position.value() / 8)), other);
  if (container.is_reg() && other.is_reg() && (width.is_integer(8) || width.is_integer(16)) &&
      position.is_integer(32 - width.value()))
    return is_insertion ? word : words(2);
  return word + plain_bytes(QImode, container);
}

int float_bytes(const MachineOperand &dest, rtx operation) {
  const MachineOperand source = Leaves(operation).source_for(dest);
  const rtx_code code = GET_CODE(operation);
  if (code == FLOAT_EXTEND && source.is_integer(0) && source.mode() == VOIDmode)
    return 0; // The register is extended in place.
  if (!fp_reg_p(dest) && (code == NEG || code == ABS))
    return words(2); // bchg or bclr
  if (!fp_reg_p(dest)) {
    const bool through_stack = dest.is_reg() && words_in(dest.mode()) > 1;
    return word + plain_bytes(dest.mode(), dest) + (through_stack ? words(2) : 0);
  }
  if (code == FLOAT_EXTEND)
    return move_bytes(source.mode(), dest, source);
  if (source.is_constant() && source.mode() == VOIDmode)
    return UNARY_P(operation) && code != FLOAT ? words(2) : words(4);
  if (code == MULT && dest.mode() == DFmode && source.is_constant() && !TUNE_68040_60 &&
      floating_exact_log2(source.expression()))
    return words(4); // fscale.l
  return word + plain_bytes(source.mode(), source);
}

int add_pair_bytes(const MachineOperand &dest, const MachineOperand &source) {
  const MachineOperand high = source.word(0, DImode);
  const MachineOperand low = source.word(1, DImode);
  if (dest.is_memory()) // The high word goes through a scratch register.
    return plain_bytes(SImode, dest.word(1, DImode)) + 2 * plain_bytes(SImode, dest) + word;
  if (data_reg_p(source))
    return words(2);
  const MachineOperand scratch = MachineOperand::reg(D0_REG, SImode);
  const bool negated = low.is_integer_in(-8, -1) && high.is_integer();
  return move_bytes(SImode, scratch, negated ? MachineOperand::integer(~high.value()) : high) +
         add_bytes(SImode, scratch, low) + word;
}

int shift_pair_bytes(const MachineOperand &dest, rtx shift) {
  const rtx_code code = GET_CODE(shift);
  const HOST_WIDE_INT count = MachineOperand(XEXP(shift, 1)).value();
  if (count == 32) {
    const MachineOperand source(*Leaves(shift).begin());
    const int into = code == ASHIFT ? 0 : 1;
    const MachineOperand kept = source.mode() == DImode ? source.word(1 - into, DImode) : source;
    const MachineOperand filled = dest.word(1 - into, DImode);
    if (code == ASHIFTRT)
      return plain_bytes(SImode, dest.word(into, DImode), kept) + sign_fill_bytes() +
             (dest.is_memory() ? plain_bytes(SImode, filled) : 0);
    return move_bytes(SImode, dest.word(into, DImode), kept) + plain_bytes(SImode, filled);
  }
  if (count <= 3)
    return static_cast<int>(count) * words(2);
  if (count == 8)
    return code == ASHIFT ? words(4) : words(3);
  if (count < 32)
    return words(4);
  if (code == ASHIFTRT)
    return count <= 40  ? words(3) + extend_byte_bytes()
           : count < 47 ? words(4) + extend_byte_bytes()
                        : words(5);
  return count <= 40 ? words(3) : words(4);
}

int extend_pair_bytes(const MachineOperand &dest, rtx extension) {
  const MachineOperand source(XEXP(extension, 0));
  const MachineOperand high = dest.word(0, DImode);
  const MachineOperand low = dest.word(1, DImode);
  const bool is_narrow = GET_MODE(XEXP(extension, 0)) != SImode;
  if (GET_CODE(extension) == ZERO_EXTEND)
    return (is_narrow ? extend_bytes(low, extension) : move_bytes(SImode, low, source)) +
           plain_bytes(SImode, high);
  int bytes = plain_bytes(SImode, low, source) + sign_fill_bytes();
  if (is_narrow && !ISA_HAS_MVS_MVZ)
    bytes += word;
  return bytes + (dest.is_memory() ? plain_bytes(SImode, high) : 0);
}

int pair_bytes(const MachineOperand &dest, rtx operation) {
  switch (GET_CODE(operation)) {
  case PLUS:
  case MINUS:
    return add_pair_bytes(dest, Leaves(operation).source_for(dest));
  case ASHIFT:
  case ASHIFTRT:
  case LSHIFTRT:
    return shift_pair_bytes(dest, operation);
  case ZERO_EXTEND:
  case SIGN_EXTEND:
    return extend_pair_bytes(dest, operation);
  default:
    return plain_bytes(SImode, dest.word(0, DImode)) + plain_bytes(SImode, dest.word(1, DImode));
  }
}

} // namespace

int operation_bytes(const rtx_insn *insn, const MachineOperand &dest, rtx operation) {
  const rtx_code code = GET_CODE(operation);
  const machine_mode mode = dest.mode();
  if (dest.is_field())
    return field_bytes(SET_DEST(first_effect(insn)), MachineOperand(operation), true);
  if (COMPARISON_P(operation))
    return comparison_bytes(operation) + plain_bytes(QImode, dest) +
           (FLOAT_MODE_P(GET_MODE(XEXP(operation, 0))) ? word : 0);
  if (FLOAT_MODE_P(mode) || code == FIX)
    return float_bytes(dest, operation);
  if (mode == DImode)
    return pair_bytes(dest, operation);

  switch (code) {
  case PLUS:
    return sum_bytes(dest, operation);
  case MINUS: {
    const MachineOperand subtrahend = Leaves(operation).source_for(dest);
    return subtrahend.is_integer_in(1, 8)
               ? plain_bytes(mode, dest)
               : plain_bytes(source_mode(subtrahend, mode), dest, subtrahend);
  }
  case AND:
  case IOR:
  case XOR:
    return logic_bytes(code, dest, Leaves(operation).source_for(dest));
  case ZERO_EXTEND:
  case SIGN_EXTEND:
    return extend_bytes(dest, operation);
  case MULT:
  case ASHIFT:
    if (address_reg_p(dest) || dest.is_push())
      return word + address_bytes(operation);
    return code == MULT ? multiply_bytes(dest, operation) : word;
  case DIV:
  case UDIV:
    return divide_bytes(insn, dest, operation);
  case ASHIFTRT:
  case LSHIFTRT:
  case ROTATE:
  case ROTATERT: // A signed shift by 17 to 24 has a nameless pattern on the 68000.
    return code == ASHIFTRT && MachineOperand(XEXP(operation, 1)).is_integer_in(17, 24) ? words(3)
                                                                                        : word;
  case ZERO_EXTRACT:
  case SIGN_EXTRACT:
    return field_bytes(operation, dest, false);
  case TRUNCATE:
    if (const MachineOperand whole(XEXP(operation, 0)); leaf_p(XEXP(operation, 0)))
      return plain_bytes(mode, dest, dest.is_reg() ? whole : whole.displaced(1));
    // The high half of a product.
    return word + plain_bytes(SImode, MachineOperand(*(Leaves(operation).begin() + 1)));
  default:
    return plain_bytes(mode, dest);
  }
}

} // namespace ra2ise::m68k
