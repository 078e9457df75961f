// The functions that formulas in the tile tables may call.
#pragma once

#include "select/pointers.h"
#include "select/tile.h"

namespace ra2ise::selection::formulas {

// Numbers.

// The lowest COUNT bits.
inline Word mask(Word count) { return static_cast<Word>(low_bits(count)); }

// The lowest COUNT bits of N, extended by their sign.
inline Word sext(Word n, Word count) { return sext_hwi(n, count); }

inline Word lowest_bit(Word n) { return std::countr_zero(static_cast<Bits>(n)); }

inline Word bit_count(Word n) { return std::popcount(static_cast<Bits>(n)); }

// The position above the highest set bit.
inline Word bit_length(Word n) { return static_cast<Word>(std::bit_width(static_cast<Bits>(n))); }

// Whether the set bits of N are one unbroken run.
inline bool is_run(Word n) { return n != 0 && lowest_bit(n) + bit_count(n) == bit_length(n); }

inline bool within(Word n, Word low, Word high) { return low <= n && n <= high; }

inline bool fits_signed(Word n, Word bits) { return sext(n, bits) == n; }

inline bool fits_unsigned(Word n, Word bits) { return (n & ~mask(bits)) == 0; }

// Comparisons.

inline bool is_equality(Word code) { return code == EQ || code == NE; }

// Whether CODE, against zero, looks at nothing but the sign.
inline bool is_sign_test(Word code) { return code == LT || code == GE; }

inline bool is_signed(Word code) { return code == LT || code == LE || code == GT || code == GE; }

// Operands.

// The bits of X that may be set, and those that certainly are.
inline Word possible(const Operand &x) { return static_cast<Word>(x.fact.possible()); }
inline Word ones(const Operand &x) { return static_cast<Word>(x.fact.ones); }

// The bits of the register X that anything after the tile depends on.
inline Word needed(const Operand &x) {
  return static_cast<Word>(x.needed & low_bits(x.fact.width));
}

inline bool fits_signed(const Operand &x, Word bits) { return x.fact.signed_bits <= bits; }

inline bool fits_unsigned(const Operand &x, Word bits) { return fits_unsigned(possible(x), bits); }

inline bool is_known(const Operand &x) { return x.fact.is_constant(); }

// The value of X, for which is_known holds.
inline Word known(const Operand &x) { return x.fact.value.offset; }

// What must be added to FROM, a relative of TO, to give TO.
inline Word distance(const Operand &from, const Operand &to) {
  return sext(static_cast<Word>(static_cast<Bits>(known(to)) - known(from)), to.fact.width);
}

inline bool same_value(const Operand &x, const Operand &y) {
  return x.fact.value.known() && x.fact.value == y.fact.value;
}

// The needed bits of the destination D that may have to change for it to hold X.
inline Word changes(const Operand &d, const Operand &x) {
  if (same_value(d, x))
    return 0;
  return needed(d) &
         ~static_cast<Word>((d.fact.zeros & x.fact.zeros) | (d.fact.ones & x.fact.ones));
}

inline bool same(const Operand &x, const Operand &y) { return rtx_equal_p(x.x, y.x) != 0; }

inline bool is_register(const Operand &x) { return REG_P(x.x); }

inline Word number(const Operand &reg) { return REGNO(reg.x); }

// Whether the memory X is OFFSET bytes from the register BASE.
inline bool is_at(const Operand &x, const Operand &base, Word offset) {
  const std::optional<Access> access = access_of(x.x);
  return access && rtx_equal_p(access->base, base.x) && access->offset == offset;
}

// Whether the memory X is at a constant distance from a register, and Y comes right after it.
inline bool precedes(const Operand &x, const Operand &y) {
  const std::optional<Access> first = access_of(x.x);
  return first && is_at(y, {first->base, 0, {}, 0}, first->offset + GET_MODE_SIZE(GET_MODE(x.x)));
}

// The distance of the memory X, for which precedes holds, from its register.
inline Word displacement(const Operand &x) { return access_of(x.x)->offset; }

inline bool on_stack(const Operand &x) {
  return reg_mentioned_p(stack_pointer_rtx, x.x) ||
         (frame_pointer_needed && reg_mentioned_p(hard_frame_pointer_rtx, x.x));
}

// Whether the memory X is in no named address space.
inline bool is_generic(const Operand &x) { return ADDR_SPACE_GENERIC_P(MEM_ADDR_SPACE(x.x)); }

inline bool is_volatile(const Operand &x) { return volatile_refs_p(x.x) != 0; }

// Whether X is a register that CONSTRAINT allows. A pseudo may yet become any.
inline bool in(const Operand &x, const char *constraint) {
  const reg_class rclass = reg_class_for_constraint(lookup_constraint(constraint));
  return REG_P(x.x) &&
         (!HARD_REGISTER_P(x.x) || TEST_HARD_REG_BIT(reg_class_contents[rclass], REGNO(x.x)));
}

} // namespace ra2ise::selection::formulas
