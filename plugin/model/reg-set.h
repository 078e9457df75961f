// A set of hard registers, by number.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>

namespace ra2ise {

class RegSet {
public:
  static constexpr int capacity = 128;

  constexpr RegSet() = default;

  // The COUNT registers from FIRST up.
  static constexpr RegSet range(int first, int count = 1) {
    return RegSet(((Bits{1} << count) - 1) << first);
  }
  static constexpr RegSet from_words(uint64_t low, uint64_t high) {
    return RegSet(Bits{high} << 64 | low);
  }
  static constexpr RegSet all() { return RegSet(~Bits{0}); }

  constexpr bool empty() const { return m_bits == 0; }
  constexpr int size() const { return std::popcount(bits_from(0)) + std::popcount(bits_from(64)); }
  constexpr bool contains(int reg) const { return (m_bits >> reg & 1) != 0; }
  constexpr bool contains(RegSet other) const { return (other.m_bits & ~m_bits) == 0; }
  constexpr bool overlaps(RegSet other) const { return (m_bits & other.m_bits) != 0; }
  constexpr void add(int reg) { m_bits |= Bits{1} << reg; }

  // Bit i says whether register FIRST + i is a member.
  constexpr uint64_t bits_from(int first) const { return static_cast<uint64_t>(m_bits >> first); }

  constexpr RegSet operator|(RegSet other) const { return RegSet(m_bits | other.m_bits); }
  constexpr RegSet operator&(RegSet other) const { return RegSet(m_bits & other.m_bits); }
  constexpr RegSet operator-(RegSet other) const { return RegSet(m_bits & ~other.m_bits); }
  constexpr RegSet &operator|=(RegSet other) { return *this = *this | other; }
  constexpr RegSet &operator&=(RegSet other) { return *this = *this & other; }
  constexpr RegSet &operator-=(RegSet other) { return *this = *this - other; }
  constexpr RegSet &operator^=(RegSet other) { return *this = RegSet(m_bits ^ other.m_bits); }
  constexpr auto operator<=>(const RegSet &) const = default;

  // Iteration is in increasing order. A set is its own iterator.
  constexpr RegSet begin() const { return *this; }
  static constexpr RegSet end() { return {}; }
  constexpr void operator++() { m_bits &= m_bits - 1; }
  constexpr int operator*() const {
    return bits_from(0) ? std::countr_zero(bits_from(0)) : 64 + std::countr_zero(bits_from(64));
  }

private:
  __extension__ using Bits = unsigned __int128;

  constexpr explicit RegSet(Bits bits) : m_bits(bits) {}

  Bits m_bits = 0;
};

} // namespace ra2ise
