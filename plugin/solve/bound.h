// A certified lower bound on the cost of a network's solutions.
#pragma once

#include "model/solution.h"
#include "solve/prices.h"

namespace ra2ise {

enum class Pricing { ascent, subgradient };

// What prices have to say to an allocator.
struct Guide {
  const Relaxation *relaxation = nullptr;
  std::vector<Advice> advice; // By node.
  std::vector<std::vector<NodeId>> webs;
  RegSet shunned; // The registers beyond the quota that was priced.
};

// Every solution keeps within some quota and pays at least its charges, so the least bound of any
// quota is a bound on all.
class Bound {
public:
  // NETWORK must outlive the bound.
  Bound(const Network &network, Pricing pricing);

  // No solution costs less.
  int64_t value() const;

  // The work of a sweep for each instruction, in links.
  int density() const;

  // Spends up to SWEEPS on one quota that has had fewer and leaves room below the cost of BEST: at
  // first that of BEST itself, and then the one with the least bound. STOP may cut that short.
  // Returns the number of sweeps made, which is 0 if there is no such quota.
  int tighten(const Solution &best, int sweeps, const std::function<bool()> &stop);

  // The bound of the quota that was tightened last, and its prices. See PriceMethod::advice. Any
  // conflicts that the choices run into join the relaxation, and make the quota worth tightening
  // again.
  int64_t last_value() const { return to_cost(m_last->bound); }
  Guide guide(int sweeps, uint64_t seed);

private:
  struct Case {
    Quota quota;
    int64_t charges = 0; // These two are amounts, and the bound includes the charges.
    int64_t bound = 0;
    int sweeps = 0; // Of its longest run.
  };

  int64_t to_cost(int64_t amount) const;
  Case &case_of(const Solution &solution);
  void accept(const Certificate &certificate);

  Relaxation m_relaxation;
  std::unique_ptr<PriceMethod> m_method;
  int64_t m_granule;
  std::vector<Case> m_cases;
  Case *m_last = nullptr;
  int m_sweeps = 0; // Of the last run.
};

} // namespace ra2ise
