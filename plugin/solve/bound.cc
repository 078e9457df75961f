#include "solve/bound.h"

#include "solve/quotas.h"
#include "solve/survey.h"
#include "solve/webs.h"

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

int Bound::density() const {
  size_t entries = 0;
  for (int row = 0; row < m_relaxation.row_count; row++)
    entries += m_relaxation.rows[row].size();
  const size_t work = m_relaxation.links.size() + entries / 8;
  const size_t vectors = m_relaxation.classes.count() > max_classes / 2 ? 2 : 1;
  return static_cast<int>(work * vectors / std::max<size_t>(m_relaxation.layers.size(), 1));
}

void Bound::accept(const Certificate &certificate) {
  for (Case &each : m_cases)
    each.bound = std::max(each.bound, certificate.bound(each.quota) + each.charges);
}

// The cheapest case that admits SOLUTION.
Bound::Case &Bound::case_of(const Solution &solution) {
  const Network &network = m_relaxation.network;
  Quota used = {{}, false};
  for (int reg : used_regs(network, solution))
    used.registers[m_relaxation.classes.of_reg(reg)]++;
  for (NodeId id = 0; id < network.node_count(); id++)
    used.slots |= takes_slot(network, id, solution[id]);
  return *std::ranges::min_element(m_cases, {}, [&](const Case &each) {
    const bool admits =
        each.quota.slots >= used.slots &&
        std::ranges::equal(each.quota.registers, used.registers, std::greater_equal());
    return admits ? each.charges : INT64_MAX;
  });
}

int Bound::tighten(const Solution &best, int sweeps, const std::function<bool()> &stop) {
  const int64_t cost = total_cost(m_relaxation.network, best);
  Case *weakest = nullptr;
  for (Case &each : m_cases)
    if (each.sweeps < sweeps && to_cost(each.bound) < cost &&
        (!weakest || each.bound < weakest->bound))
      weakest = &each;
  if (!weakest)
    return 0;
  Case &own = case_of(best);
  const bool is_first = std::exchange(m_sweeps, sweeps) != sweeps;
  m_last = is_first && to_cost(own.bound) < cost ? &own : weakest;
  m_last->sweeps = sweeps;
  const int64_t goal = cost * m_relaxation.scale - m_last->charges;
  return m_method->run(m_last->quota, sweeps, goal, [&](const Certificate &certificate) {
    accept(certificate);
    return last_value() < cost && !stop();
  });
}

Guide Bound::guide(int sweeps, uint64_t seed) {
  std::vector<Advice> advice = m_method->advice(sweeps, seed);
  Webs webs = find_webs(m_relaxation, advice);
  std::vector<Conflict> &known = m_relaxation.conflicts;
  for (Conflict &conflict : webs.conflicts)
    if (known.size() < max_conflicts && !std::ranges::count(known, conflict)) {
      known.push_back(std::move(conflict));
      m_last->sweeps = 0;
    }
  return {&m_relaxation, std::move(advice), std::move(webs.members),
          regs_beyond(m_last->quota, m_relaxation.network.problem(), m_relaxation.classes)};
}

} // namespace ra2ise
