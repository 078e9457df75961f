// Pseudo-random numbers that are the same on every host.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace ra2ise {

class Random {
public:
  explicit Random(uint64_t seed = 0) : m_state(seed) {}

  // SplitMix64.
  uint32_t next() {
    uint64_t z = m_state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return static_cast<uint32_t>(z >> 32);
  }

  int below(size_t bound) { return static_cast<int>(next() * uint64_t{bound} >> 32); }
  bool one_in(int count) { return below(count) == 0; }

  // The index of one of the bits that are set in BITS.
  int bit_of(uint64_t bits) {
    for (int skip = below(std::popcount(bits)); skip > 0; skip--)
      bits &= bits - 1;
    return std::countr_zero(bits);
  }

  // Close to an exponential variate with the given MEAN, without floating point.
  int64_t exponential(int64_t mean) {
    const int halvings = std::countl_zero(next() | 1);
    return mean * (halvings * 256 + below(256)) / 384;
  }

  template <class T> void shuffle(std::vector<T> &items) {
    for (size_t i = items.size(); i > 1; i--)
      std::swap(items[i - 1], items[below(i)]);
  }

private:
  uint64_t m_state;
};

} // namespace ra2ise
