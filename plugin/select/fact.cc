#include "select/fact.h"

namespace ra2ise::selection {
namespace {

// The known bits of A + B + CARRY: a bit is known when both operands' bits and the carry into it
// are.
Fact sum(const Fact &a, const Fact &b, Bits carry) {
  const Bits most = ~a.zeros + ~b.zeros + carry;
  const Bits least = a.ones + b.ones + carry;
  const Bits carry_known = ~(most ^ a.zeros ^ b.zeros) | (least ^ a.ones ^ b.ones);
  const Bits known = (a.zeros | a.ones) & (b.zeros | b.ones) & carry_known;
  return {a.width, ~most & known, least & known, std::max(a.signed_bits, b.signed_bits) + 1, {}};
}

Fact complement(const Fact &a) { return {a.width, a.ones, a.zeros, a.signed_bits, {}}; }

Fact product(const Fact &a, const Fact &b) {
  const int top = static_cast<int>(std::bit_width(a.possible()) + std::bit_width(b.possible()));
  const Bits zeros = ~low_bits(top) | low_bits(std::countr_one(a.zeros) + std::countr_one(b.zeros));
  return {a.width, zeros, 0, a.signed_bits + b.signed_bits, {}};
}

Fact zero_extended(const Fact &a, int width) {
  return {width, a.zeros | ~low_bits(a.width), a.ones, width, {}};
}

Fact sign_extended(const Fact &a, int width) {
  auto spread = [&](Bits bits) { return static_cast<Bits>(sext_hwi(bits, a.width)); };
  return {width, spread(a.zeros), spread(a.ones), a.signed_bits, {}};
}

// The WIDTH bits of A from bit FROM upwards.
Fact field(const Fact &a, int from, int width) {
  const Bits mask = low_bits(width);
  return {width,
          a.zeros >> from & mask,
          a.ones >> from & mask,
          std::clamp(a.signed_bits - from, 1, width),
          {}};
}

Fact shifted(rtx_code code, const Fact &a, const Fact &amount) {
  // What a shift by the width or more does depends on the machine.
  if (!amount.is_constant() || !IN_RANGE(amount.value.offset, 0, a.width - 1))
    return Fact::nothing(a.width);
  const int count = static_cast<int>(amount.value.offset);
  if (code == ASHIFT)
    return {
        a.width, a.zeros << count | low_bits(count), a.ones << count, a.signed_bits + count, {}};
  const Fact rest = field(a, count, a.width - count);
  return code == LSHIFTRT ? zero_extended(rest, a.width) : sign_extended(rest, a.width);
}

Fact extracted(rtx_code code, int width, const Fact &size) {
  if (!size.is_constant() || !IN_RANGE(size.value.offset, 1, width))
    return Fact::nothing(width);
  const Fact bits = Fact::nothing(static_cast<int>(size.value.offset));
  return code == ZERO_EXTRACT ? zero_extended(bits, width) : sign_extended(bits, width);
}

Fact unsharpened(rtx_code code, int width, const Fact &a, const Fact &b) {
  const int wider = std::max(a.signed_bits, b.signed_bits);
  switch (code) {
  case AND:
    return {width, a.zeros | b.zeros, a.ones & b.ones, wider, {}};
  case IOR:
    return {width, a.zeros & b.zeros, a.ones | b.ones, wider, {}};
  case XOR:
    return {width,
            (a.zeros & b.zeros) | (a.ones & b.ones),
            (a.zeros & b.ones) | (a.ones & b.zeros),
            wider,
            {}};
  case NOT:
    return complement(a);
  case PLUS:
    return sum(a, b, 0);
  case MINUS:
    return sum(a, complement(b), 1);
  case NEG:
    return sum(Fact::constant(width, 0), complement(a), 1);
  case MULT:
    return product(a, b);
  case ASHIFT:
  case LSHIFTRT:
  case ASHIFTRT:
    return shifted(code, a, b);
  case ZERO_EXTEND:
    return zero_extended(a, width);
  case SIGN_EXTEND:
    return sign_extended(a, width);
  case ZERO_EXTRACT:
  case SIGN_EXTRACT:
    return extracted(code, width, b);
  default:
    return Fact::nothing(width);
  }
}

} // namespace

Fact Fact::constant(int width, Word number) {
  const auto bits = static_cast<Bits>(number);
  return Fact{width, ~bits, bits, width, {}}.sharpened();
}

Fact Fact::sharpened() const {
  const Bits all = low_bits(width);
  Fact fact = {width, zeros & all, ones & all, signed_bits, value};
  const auto equal_top = static_cast<int>(
      std::min(std::bit_width(all & ~fact.zeros), std::bit_width(all & ~fact.ones)));
  fact.signed_bits = std::min({signed_bits, equal_top + 1, width});
  if ((fact.zeros | fact.ones) == all)
    fact.value = {Value::zero, sext_hwi(static_cast<Word>(fact.ones), width)};
  return fact;
}

Fact meet(const Fact &a, const Fact &b) {
  const int width = std::min(a.width, b.width);
  return {width, a.zeros & b.zeros, a.ones & b.ones,
          std::min(std::max(a.signed_bits, b.signed_bits), width),
          a.width == b.width && a.value == b.value ? a.value : Value{}};
}

Fact known_bits(rtx_code code, int width, std::span<const Fact> operands) {
  return unsharpened(code, width, operands[0], operands[operands.size() > 1 ? 1 : 0]).sharpened();
}

int tracked_width(machine_mode mode) {
  if (GET_MODE_CLASS(mode) == MODE_CC)
    return BITS_PER_WORD;
  const bool fits = GET_MODE_CLASS(mode) == MODE_INT && GET_MODE_SIZE(mode) <= UNITS_PER_WORD;
  return fits ? GET_MODE_BITSIZE(mode) : 0;
}

Value Numbering::of(rtx_code code, Word kind, std::span<const Value> operands) {
  std::array<Value, most_operands> padded;
  std::ranges::copy(operands, padded.begin());
  if (GET_RTX_CLASS(code) == RTX_COMM_ARITH && padded[1] < padded[0])
    std::swap(padded[0], padded[1]);
  const auto [entry, is_new] = m_operations.try_emplace({code, kind, padded}, m_next);
  return is_new ? fresh() : Value{entry->second, 0};
}

Value Numbering::of_symbol(const_rtx symbol) {
  const auto [entry, is_new] = m_symbols.try_emplace(XSTR(symbol, 0), m_next);
  return is_new ? fresh() : Value{entry->second, 0};
}

void Numbering::note_test(Value flags, const Fact &subject, Word constant) {
  m_tests.try_emplace(flags, Test{subject, constant});
}

const Numbering::Test *Numbering::test_of(Value flags) const {
  const auto entry = m_tests.find(flags);
  return entry == m_tests.end() ? nullptr : &entry->second;
}

Fact Numbering::resized(const Fact &fact, int width) {
  if (width == fact.width)
    return fact;
  if (width > fact.width)
    return {width, fact.zeros, fact.ones, width, {}};
  Fact low = field(fact, 0, width).sharpened();
  if (!low.value.known() && fact.value.known())
    low.value = of(TRUNCATE, width, {&fact.value, 1});
  return low;
}

} // namespace ra2ise::selection
