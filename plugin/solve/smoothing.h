// Min-plus arithmetic over register classes, with a minimum that a temperature softens.
//
// At temperature T the minimum of a and b is close to -T ln (exp (-a / T) + exp (-b / T)), and at 0
// it is exact. All sums are integer. Floating point only ever multiplies and divides, which IEEE
// 754 rounds alike on every host and which no compiler can fuse.
#pragma once

#include "solve/messages.h"
#include "solve/relaxation.h"
#include "solve/vector-clones.h"

namespace ra2ise {

static_assert(unaffordable == infinite);

// An amount for each of N classes.
template <int N> using Amounts = LaneScores<N>;

template <int N> Amounts<N> operator+(const Amounts<N> &a, const Amounts<N> &b) {
  return Amounts<N>::from([&](int i) { return lesser(a[i] + b[i], unaffordable); });
}

template <int N> Amounts<N> operator+(const Amounts<N> &a, const ClassAmounts &b) {
  return Amounts<N>::from([&](int i) { return lesser(a[i] + b[i], unaffordable); });
}

template <int N> Amounts<N> operator+(const Amounts<N> &a, Amount b) {
  return Amounts<N>::from([&](int i) { return lesser(a[i] + b, unaffordable); });
}

constexpr Amount greater(Amount a, Amount b) { return a > b ? a : b; }
constexpr Amount within(Amount a, Amount limit) { return greater(lesser(a, limit), -limit); }

inline Amount times(Amount a, float factor) {
  return static_cast<Amount>(static_cast<float>(a) * factor);
}

// An amount for each state of a stop.
template <int N> struct Profile {
  Amounts<N> dirty;
  Amounts<N> saved;

  static Profile either(const Amounts<N> &classes) { return {classes, classes}; }

  template <class Combine> Profile zip(const Profile &other, Combine combine) const {
    return {Amounts<N>::from([&](int i) { return combine(dirty[i], other.dirty[i]); }),
            Amounts<N>::from([&](int i) { return combine(saved[i], other.saved[i]); })};
  }

  template <class Change> Profile map(Change change) const {
    return zip(*this, [&](Amount a, Amount) { return change(a); });
  }

  Profile operator+(const Profile &other) const {
    return {dirty + other.dirty, saved + other.saved};
  }

  Profile operator-(const Profile &other) const {
    return zip(other, [](Amount a, Amount b) { return lesser(a - b, unaffordable); });
  }

  // After a step of FACTOR times DIRECTION, but no further than LIMIT from 0.
  Profile stepped(const Profile &direction, float factor, Amount limit) const {
    return zip(direction, [&](Amount a, Amount b) { return within(a + times(b, factor), limit); });
  }

  Amount minimum() const {
    return least<N>([&](int i) { return lesser(dirty[i], saved[i]); });
  }

  // How far each state is above the best, up to LIMIT.
  Profile excess(Amount limit = unaffordable) const {
    return map([limit, floor = minimum()](Amount a) { return lesser(a - floor, limit); });
  }
};

// A probability of 1.
constexpr Amount certainty = 1 << 16;

class Smoothing {
public:
  explicit Smoothing(Amount temperature = 0)
      : m_temperature(temperature), m_reach(times(temperature, 8 * ln2)),
        m_per_reach(reciprocal(m_reach)), m_dip(static_cast<float>(temperature) * ln2),
        m_horizon(32 * temperature), m_per_horizon(reciprocal(m_horizon)) {}

  Amount temperature() const { return m_temperature; }

  // A quartic stands in for the logarithm, to within a fiftieth of the temperature.
  Amount min(Amount a, Amount b) const {
    const Amount low = lesser(a, b);
    const Amount closeness = greater(m_reach - (greater(a, b) - low), 0);
    const float ratio = static_cast<float>(closeness) * m_per_reach;
    const float square = ratio * ratio;
    return low - static_cast<Amount>(square * (square * m_dip));
  }

  template <int N> Amounts<N> min(const Amounts<N> &a, const Amounts<N> &b) const {
    return Amounts<N>::from([&](int i) { return min(a[i], b[i]); });
  }

  template <int N> Profile<N> min(const Profile<N> &a, const Profile<N> &b) const {
    return {min(a.dirty, b.dirty), min(a.saved, b.saved)};
  }

  // The minimum over all classes.
  template <int N> Amount min(const Amounts<N> &amounts) const {
    const Amount low = least<N>([&](int i) { return amounts[i]; });
    uint32_t sum = 0;
    for (int i = 0; i < N; i++)
      sum += likelihood(amounts[i] - low);
    return low - times(log2_of_ratio(sum), m_dip * (1.0F / certainty));
  }

  // Close to exp (-EXCESS / T), as (1 - EXCESS / 32 T) to the 32nd.
  Amount likelihood(Amount excess) const {
    const Amount rest = greater(m_horizon - excess, m_horizon / 2);
    float power = static_cast<float>(rest) * m_per_horizon;
    power *= power;
    power *= power;
    power *= power;
    power *= power;
    return static_cast<Amount>(power * (power * certainty));
  }

  // The probability of each state, if COSTS are the best that can be done in it.
  template <int N> Profile<N> probabilities(const Profile<N> &costs) const {
    const Profile<N> odds = costs.excess().map([&](Amount a) { return likelihood(a); });
    Amount sum = 0;
    for (int i = 0; i < N; i++)
      sum += odds.dirty[i] + odds.saved[i];
    const float share = certainty * reciprocal(sum);
    return odds.map([&](Amount a) { return times(a, share); });
  }

private:
  static constexpr float ln2 = 0.693147F;

  static float reciprocal(Amount a) { return a > 0 ? 1 / static_cast<float>(a) : 0; }

  // The binary logarithm of SUM / certainty, times certainty. The bits of a float are its logarithm
  // interpolated between powers of two, and a parabola mends that to within a hundredth.
  static Amount log2_of_ratio(uint32_t sum) {
    const auto bits = std::bit_cast<int32_t>(static_cast<float>(sum) / certainty);
    const Amount rough = (bits - std::bit_cast<int32_t>(1.0F)) >> 7;
    const int64_t fraction = rough & (certainty - 1);
    return rough + static_cast<Amount>(fraction * (certainty - fraction) * 89 >> 24);
  }

  Amount m_temperature;
  Amount m_reach; // Amounts that differ by more do not soften each other.
  float m_per_reach;
  float m_dip; // How far the minimum of two equal amounts lies below them.
  Amount m_horizon;
  float m_per_horizon;
};

} // namespace ra2ise
