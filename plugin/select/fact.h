// What is known about one value: some of its bits, and its value number.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise::selection {

using Word = HOST_WIDE_INT;
using Bits = unsigned HOST_WIDE_INT;

constexpr int word_bits = HOST_BITS_PER_WIDE_INT;

constexpr Bits low_bits(Word count) {
  return count >= word_bits ? ~Bits{0} : (Bits{1} << std::max<Word>(count, 0)) - 1;
}

// A value as an offset from a numbered base. Two values with one base differ by a known amount.
struct Value {
  static constexpr int unknown = -1;
  static constexpr int zero = 0; // The base of every integer constant.

  int base = unknown;
  Word offset = 0;

  [[nodiscard]] bool known() const { return base != unknown; }
  auto operator<=>(const Value &) const = default;
};

struct Fact {
  int width = 0;       // The bits that the fact speaks of, from the lowest.
  Bits zeros = 0;      // Bits that are certainly clear.
  Bits ones = 0;       // Bits that are certainly set.
  int signed_bits = 0; // The value is the sign extension of this many low bits.
  Value value;

  static Fact nothing(int width) { return {width, 0, 0, width, {}}; }
  static Fact constant(int width, Word number);

  [[nodiscard]] bool is_constant() const { return value.base == Value::zero; }

  // The bits that may be set.
  [[nodiscard]] Bits possible() const { return low_bits(width) & ~zeros; }

  // The same fact after each of its parts has been used to sharpen the others.
  [[nodiscard]] Fact sharpened() const;

  bool operator==(const Fact &) const = default;
};

// What holds whichever of A and B does.
Fact meet(const Fact &a, const Fact &b);

// The known bits of the operation CODE, WIDTH bits wide, on OPERANDS. Leaves the value unknown
// unless every bit is known.
Fact known_bits(rtx_code code, int width, std::span<const Fact> operands);

// The bits of MODE if facts can describe it, and otherwise 0.
int tracked_width(machine_mode mode);

// Gives equal computations equal bases.
class Numbering {
public:
  // A value that is equal to no other.
  Value fresh() { return {m_next++, 0}; }

  // The result of CODE on OPERANDS, which must be known. KIND tells apart results of different
  // modes.
  Value of(rtx_code code, Word kind, std::span<const Value> operands);

  Value of_symbol(const_rtx symbol);

  // Remembers that FLAGS say "equal" exactly when SUBJECT is CONSTANT.
  void note_test(Value flags, const Fact &subject, Word constant);

  struct Test {
    Fact subject;
    Word constant;
  };
  [[nodiscard]] const Test *test_of(Value flags) const;

  // What is known of the low WIDTH bits of the value that FACT describes, or of a wider value
  // that has it as its low part.
  Fact resized(const Fact &fact, int width);

private:
  static constexpr size_t most_operands = 3;
  using Key = std::tuple<rtx_code, Word, std::array<Value, most_operands>>;

  int m_next = Value::zero + 1;
  std::map<Key, int> m_operations;
  std::map<std::string_view, int> m_symbols;
  std::map<Value, Test> m_tests;
};

} // namespace ra2ise::selection
