// Sizes of x86 insns on general registers, by the shape of their RTL.
#include "md-tables/i386/sizes.h"

#include "insn-attr.h"

namespace ra2ise::x86 {
namespace {

constexpr int one_byte_opcode = 1;
constexpr int two_byte_opcode = 2;

bool before_peepholes() { return before_splitting() && flag_peephole2; }

bool has_high_byte(const Operand &operand) {
  return operand.is_reg() && QI_REGNO_P(operand.regno());
}

bool has_low_byte(const Operand &operand) {
  return has_high_byte(operand) || (TARGET_64BIT && operand.is_reg());
}

// Any instruction on ah, bh, ch or dh is as long as the same one on bl.
Operand high_byte() { return Operand::reg(BX_REG, QImode); }

int push_bytes(const Operand &source) {
  const machine_mode mode = TARGET_16BIT ? SImode : implied_size;
  if (source.is_constant())
    return short_form_bytes(mode, {}) + immediate_bytes(SImode, source);
  if (source.is_memory())
    return modrm_bytes(one_byte_opcode, mode, {}, source);
  return short_form_bytes(mode, source.in_mode(word_mode));
}

int clear_bytes(const Operand &reg) {
  const Operand whole = reg.in_mode(SImode);
  return alu_bytes(SImode, whole, whole);
}

// The bytes of the shorter instruction that a peephole finds for storing VALUE, if one does.
std::optional<int> constant_peephole_bytes(machine_mode mode, const Operand &dest,
                                           const Operand &value) {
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

int extension_bytes(machine_mode mode, const Operand &dest, const Operand &source) {
  return modrm_bytes(two_byte_opcode, mode, dest.in_mode(mode), source);
}

// One insn, taken apart into the operation that gives it its size and the side effects that
// choose among the forms of that operation.
class IntegerInsn {
public:
  explicit IntegerInsn(const Insn &insn);
  std::optional<int> bytes();

private:
  void note_side_effect(rtx effect);
  machine_mode encoded_mode(machine_mode mode) const;
  void narrow_or_widen(const Operand &source);
  bool touches_flags() const { return m_clobbers_flags || m_flags_set; }

  std::optional<int> flags_only_bytes();
  std::optional<int> operation_bytes(rtx operation);
  int compare_bytes(rtx left, rtx right);
  int masked_test_bytes(rtx conjunction);
  int move_bytes(const Operand &source);
  int extend_bytes(rtx extension) const;
  int add_bytes(rtx sum);
  int add_to_dest_bytes(const Operand &addend) const;
  int address_bytes(rtx address) const;
  int logic_bytes(rtx operation);
  std::optional<int> partial_logic_bytes(rtx_code code, HOST_WIDE_INT mask) const;
  int shift_or_rotate_bytes(rtx operation);
  int double_shift_bytes(rtx combination) const;
  int multiply_bytes(rtx product);
  int divide_bytes(rtx quotient) const;
  int conditional_move_bytes(rtx choice) const;

  Insn m_insn;
  rtx m_set = nullptr;       // The first SET of anything but the flags.
  rtx m_flags_set = nullptr; // The SET of the flags.
  rtx m_scratch = nullptr;   // A clobbered general register.
  int m_set_count = 0;
  bool m_clobbers_flags = false;
  bool m_has_use = false;
  Operand m_dest;
  machine_mode m_mode = VOIDmode;
};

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
void IntegerInsn::narrow_or_widen(const Operand &source) {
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
  m_dest = Operand(SET_DEST(m_set));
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
  return leaf_p(source) ? move_bytes(Operand(source)) : operation_bytes(source);
}

std::optional<int> IntegerInsn::flags_only_bytes() {
  rtx comparison = SET_SRC(m_flags_set);
  if (GET_CODE(comparison) != COMPARE) {
    if (!m_scratch)
      return std::nullopt;
    const Operand negated(m_scratch);
    return modrm_bytes(one_byte_opcode, negated.mode(), {}, negated);
  }
  rtx left = XEXP(comparison, 0);
  rtx right = XEXP(comparison, 1);
  if (!m_scratch)
    return compare_bytes(left, right);

  // Arithmetic whose result is thrown away. Comparing with a constant adds its negation.
  m_dest = Operand(m_scratch);
  m_mode = GET_MODE(m_scratch);
  if (leaf_p(left))
    return add_to_dest_bytes(Operand(right));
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
    const Operand bit(XEXP(left, 2));
    const machine_mode mode = bit.is_integer_in(0, 31) ? SImode : GET_MODE(left);
    return modrm_bytes(two_byte_opcode, mode, bit.in_mode(mode), Operand(XEXP(left, 0))) +
           bit.is_constant();
  }
  const machine_mode mode = GET_MODE(left);
  if (GET_CODE(left) == MINUS)
    return alu_bytes(mode, Operand(XEXP(left, 0)), Operand(XEXP(left, 1)));
  const Operand first(left);
  const Operand second(right);
  if (first.is_reg() && second.is_integer(0))
    return test_bytes(mode, first, first);
  return alu_bytes(mode, first, second);
}

int IntegerInsn::masked_test_bytes(rtx conjunction) {
  const Operand tested(XEXP(conjunction, 0));
  const Operand mask(XEXP(conjunction, 1));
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
                       Leaves(operation).source_for(Operand::reg(AX_REG, m_mode)));
  case BSWAP:
    if (!m_dest.is_reg() || MEM_P(XEXP(operation, 0)) || m_mode == HImode)
      return std::nullopt;
    return 1 + short_form_bytes(m_mode, m_dest);
  default:
    if (!COMPARISON_P(operation))
      return std::nullopt;
    const Operand byte = m_dest.in_mode(QImode);
    return modrm_bytes(two_byte_opcode, QImode, {}, byte) +
           (m_mode == QImode ? 0 : extension_bytes(SImode, m_dest, byte));
  }
}

int IntegerInsn::move_bytes(const Operand &source) {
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
  const Operand source(XEXP(extension, 0));
  const bool from_32_bits = GET_MODE(XEXP(extension, 0)) == SImode;
  if (GET_CODE(extension) == ZERO_EXTEND)
    return from_32_bits ? mov_bytes(SImode, m_dest, source)
                        : extension_bytes(SImode, m_dest, source);
  if (m_dest.is_reg(AX_REG) && source == m_dest &&
      GET_MODE_SIZE(m_mode) == 2 * GET_MODE_SIZE(source.mode()))
    return short_form_bytes(m_mode, {}); // cbtw, cwtl or cltq
  return extension_bytes(m_mode, m_dest, source) - from_32_bits;
}

int IntegerInsn::add_bytes(rtx sum) {
  if (!touches_flags())
    return address_bytes(sum);
  if (!leaf_p(XEXP(sum, 0)) || !leaf_p(XEXP(sum, 1))) // adc
    return alu_bytes(m_mode, m_dest, Leaves(sum).source_for(m_dest));

  const Operand left(XEXP(sum, 0));
  const Operand right(XEXP(sum, 1));
  const bool in_place = left == m_dest || right == m_dest || m_dest.is_pseudo();
  if (!in_place && m_dest.is_reg() && !left.is_memory() && !right.is_memory() && m_set)
    return address_bytes(sum);
  const Operand &addend = right == m_dest ? left : right;
  narrow_or_widen(addend);
  return add_to_dest_bytes(addend.in_mode(m_mode));
}

int IntegerInsn::add_to_dest_bytes(const Operand &addend) const {
  // inc and dec leave the carry alone, and subtracting -128 gives another carry than adding 128.
  const machine_mode flags = m_flags_set ? GET_MODE(SET_DEST(m_flags_set)) : VOIDmode;
  if (flags == CCCmode || flags == CCOmode)
    return alu_bytes(m_mode, m_dest, addend);
  if ((addend.is_integer(1) || addend.is_integer(-1)) && (TARGET_USE_INCDEC || optimizing_size()))
    return m_dest.is_reg() && m_mode != QImode && !TARGET_64BIT
               ? short_form_bytes(m_mode, m_dest)
               : modrm_bytes(one_byte_opcode, m_mode, {}, m_dest);
  return alu_bytes(m_mode, m_dest, addend.is_integer(128) ? Operand::integer(-128) : addend);
}

// The bytes of an lea, or of the add or shift that a peephole puts in its place.
int IntegerInsn::address_bytes(rtx address) const {
  if (before_peepholes() && BINARY_P(address) && leaf_p(XEXP(address, 0)) &&
      leaf_p(XEXP(address, 1))) {
    const Operand left(XEXP(address, 0));
    const Operand right(XEXP(address, 1));
    if (GET_CODE(address) == PLUS && (left == m_dest || right == m_dest))
      return add_to_dest_bytes(left == m_dest ? right : left);
    if (GET_CODE(address) == MULT && left == m_dest)
      return shift_bytes(m_mode, m_dest, Operand::integer(exact_log2(right.value())));
  }
  return lea_bytes(m_mode == DImode ? DImode : SImode, m_dest, decompose(address));
}

int IntegerInsn::logic_bytes(rtx operation) {
  if (GET_CODE(operation) == IOR && SUBREG_P(XEXP(operation, 1)) && !leaf_p(XEXP(operation, 1)))
    return double_shift_bytes(operation);
  const Operand source = Leaves(operation).source_for(m_dest);
  if (!touches_flags() && !m_dest.is_field())
    return address_bytes(operation);
  if (before_splitting() && source.is_integer() && m_dest.is_reg() && !m_flags_set &&
      GET_CODE(operation) != MINUS && m_mode != QImode) {
    const Operand input(XEXP(operation, 0));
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
  const Operand low = m_dest.in_mode(QImode);
  if (code == AND && changed == 0xffff && optimizing_size())
    return alu_bytes(HImode, m_dest, m_dest);
  if (has_high_byte(m_dest) && (changed & ~0xff00) == 0)
    return alu_bytes(QImode, high_byte(),
                     code == AND && changed == 0xff00 ? high_byte() : Operand::integer(1));
  if (has_low_byte(m_dest) && IN_RANGE(changed, 0x80, 0xff))
    return alu_bytes(QImode, low, code == AND && changed == 0xff ? low : Operand::integer(1));
  return std::nullopt;
}

int IntegerInsn::shift_or_rotate_bytes(rtx operation) {
  const Operand input(XEXP(operation, 0));
  const Operand count(XEXP(operation, 1));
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
  const Operand incoming(*Leaves(XEXP(combination, 1)).begin());
  return modrm_bytes(two_byte_opcode, m_mode, incoming, m_dest) +
         CONSTANT_P(*Leaves(XEXP(XEXP(combination, 0), 1)).begin());
}

int IntegerInsn::multiply_bytes(rtx product) {
  if (!touches_flags())
    return address_bytes(product);
  if (m_mode == QImode || !leaf_p(XEXP(product, 0))) { // The accumulator is implied.
    const Operand factor = Leaves(product).source_for(Operand::reg(AX_REG, m_mode));
    return modrm_bytes(one_byte_opcode, factor.mode(), {}, factor);
  }
  const Operand factor = Leaves(product).source_for(m_dest);
  if (m_mode == HImode && TARGET_TUNE_PROMOTE_HIMODE_IMUL)
    narrow_or_widen(factor);
  if (!factor.is_constant())
    return modrm_bytes(two_byte_opcode, m_mode, m_dest, factor);
  return modrm_bytes(one_byte_opcode, m_mode, m_dest, Operand(XEXP(product, 0))) +
         immediate_bytes(m_mode, factor);
}

int IntegerInsn::divide_bytes(rtx quotient) const {
  const Operand divisor(XEXP(quotient, 1));
  if (divisor.is_integer()) // A copy, a shift and a mask.
    return mov_bytes(m_mode, m_dest, m_dest) + shift_bytes(m_mode, m_dest, divisor) +
           alu_bytes(m_mode, m_dest, Operand::integer(divisor.value() - 1));
  const int division = modrm_bytes(one_byte_opcode, m_mode, {}, divisor);
  if (m_has_use) // The upper half of the dividend has been set up already.
    return division;
  const Operand upper = Operand::reg(DX_REG, m_mode);
  if (GET_CODE(quotient) == UDIV || GET_CODE(quotient) == UMOD)
    return division + clear_bytes(upper);
  return division + sign_fill_bytes(m_mode, upper, Operand::reg(AX_REG, m_mode));
}

int IntegerInsn::conditional_move_bytes(rtx choice) const {
  const Operand source = Leaves(choice).source_for(m_dest);
  if (source.is_constant()) // sbb
    return alu_bytes(m_mode, m_dest, m_dest);
  const bool promoted =
      m_mode == QImode || (m_mode == HImode && before_splitting() && source.is_reg());
  const machine_mode mode = promoted ? SImode : m_mode;
  return modrm_bytes(two_byte_opcode, mode, m_dest.in_mode(mode), source.in_mode(mode));
}

} // namespace

int word_move_bytes(machine_mode mode, const Operand &dest, const Operand &source) {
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

int sign_fill_bytes(machine_mode mode, const Operand &dest, const Operand &source) {
  if (dest.is_reg(DX_REG) && source.is_reg(AX_REG) && mode != HImode &&
      (TARGET_USE_CLTD || optimizing_size()))
    return short_form_bytes(mode, {}); // cltd or cqto
  const Operand count = Operand::integer(GET_MODE_BITSIZE(mode) - 1);
  return word_move_bytes(mode, dest, source) + shift_bytes(mode, dest, count);
}

std::optional<int> integer_bytes(const Insn &insn) { return IntegerInsn(insn).bytes(); }

} // namespace ra2ise::x86
