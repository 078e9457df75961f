// A certified lower bound on the cost of a network's solutions.
#pragma once

#include "solve/prices.h"

namespace ra2ise {

enum class Pricing { ascent, subgradient };

// What prices have to say to an allocator.
struct Guide {
  const Relaxation *relaxation = nullptr;
  std::vector<Advice> advice; // By node.
  RegSet shunned;             // The registers beyond the quota that was priced.
};

// Every solution keeps within some quota and pays at least its charges, so the least bound of any
// quota is a bound on all. Prices are always sought for the quota whose bound is least.
class Bound {
public:
  // NETWORK must outlive the bound.
  Bound(const Network &network, Pricing pricing);

  // No solution costs less.
  int64_t value() const;

  // Raises the bound towards COST, which some solution has. Spends up to SWEEPS on each quota that
  // stands in the way, but starts on no other once BUDGET sweeps are spent or STOP says so.
  void tighten(int64_t cost, int sweeps, int budget, const std::function<bool()> &stop);

  // The prices of the most promising quota that has had any, or null.
  const Guide *guide() const { return m_advised ? &m_guide : nullptr; }

private:
  struct Case {
    Quota quota;
    int64_t charges = 0; // These two are amounts, and the bound includes the charges.
    int64_t bound = 0;
    int sweeps = 0; // Of its longest run.
  };

  int64_t to_cost(int64_t amount) const;
  void accept(const Certificate &certificate);

  Relaxation m_relaxation;
  std::unique_ptr<PriceMethod> m_method;
  int64_t m_granule;
  std::vector<Case> m_cases;
  const Case *m_advised = nullptr;
  Guide m_guide;
};

} // namespace ra2ise
