#include "solve/bound.h"

#include "solve/quotas.h"
#include "solve/survey.h"
#include <cstdio>
#include <cstdlib>

namespace ra2ise {

Bound::Bound(const Network &network, Pricing pricing)
    : m_relaxation(network), m_method(pricing == Pricing::ascent ? make_ascent(m_relaxation)
                                                                 : make_subgradient(m_relaxation)),
      m_granule(cost_granule(network.problem())) {
  const int64_t scale = m_relaxation.scale;
  const int64_t floor = cost_floor(network.problem());
  for (const auto &[quota, charges] : list_quotas(network.problem(), m_relaxation.classes))
    m_cases.push_back({quota, charges * scale, (charges + floor) * scale, 0});
}

int64_t Bound::to_cost(int64_t amount) const {
  const int64_t step = m_granule * m_relaxation.scale;
  return (amount + step - 1) / step * m_granule;
}

int64_t Bound::value() const { return to_cost(std::ranges::min(m_cases, {}, &Case::bound).bound); }

void Bound::accept(const Certificate &certificate) {
  for (Case &each : m_cases)
    each.bound = std::max(each.bound, certificate.bound(each.quota) + each.charges);
}

void Bound::tighten(int64_t cost, int sweeps, int budget, const std::function<bool()> &stop) {
  while (budget > 0 && !stop()) {
    // The most generous quota goes first, because its bound holds for all the others.
    Case &weakest =
        m_cases[0].sweeps == 0 ? m_cases[0] : *std::ranges::min_element(m_cases, {}, &Case::bound);
    if (value() >= cost || weakest.sweeps >= sweeps)
      return;
    weakest.sweeps = sweeps;
    const int64_t goal = cost * m_relaxation.scale - weakest.charges;
    static bool vb = getenv("VB");
    if (vb) {
      printf("\n quota");
      for (int i = 1; i < m_relaxation.classes.count(); i++)
        printf(" %d", weakest.quota.registers[i]);
      printf(" slots %d cost %ld:", weakest.quota.slots, cost);
    }
    budget -= m_method->run(weakest.quota, sweeps, goal, [&](const Certificate &certificate) {
      accept(certificate);
      if (vb)
        printf(" %.2f",
               double(certificate.bound(weakest.quota) + weakest.charges) / m_relaxation.scale);
      return to_cost(weakest.bound) < cost && !stop();
    });
    if (!m_advised || weakest.bound <= m_advised->bound) {
      m_advised = &weakest;
      m_guide = {&m_relaxation, m_method->advice(),
                 regs_beyond(weakest.quota, m_relaxation.network.problem(), m_relaxation.classes)};
    }
  }
}

} // namespace ra2ise
