#include "solve/subproblems.h"

namespace ra2ise {

template <int N>
Subproblems<N>::Subproblems(const Relaxation &relaxation)
    : stations(relaxation.stops.size()), operand_prices(relaxation.operand_count),
      row_prices(relaxation.row_count), conflict_prices(relaxation.conflicts.size()),
      m_shape(&relaxation), m_surcharges(relaxation.links.size()),
      m_tie_surcharges(relaxation.network.node_count()) {}

template <int N> void Subproblems<N>::impose(const Quota &quota) {
  m_quota = quota;
  for (size_t id = 0; id < stations.size(); id++) {
    const Stop &stop = shape().stops[id];
    ClassSet saved = stop.saved;
    if (!quota.slots && shape().network.problem().kinds[stop.kind].slot_bytes() > 0)
      saved &= stop.role == Stop::use ? ~just_memory : 0;
    stations[id].open = {Row::only(stop.dirty, 0), Row::only(saved, 0)};
  }
}

template <int N> Profile<N> Subproblems<N>::after(const Link &link) const {
  const States rest = stations[link.to].ahead + stations[link.to].own();
  if (shape().stops[link.to].role != Stop::end)
    return rest;
  return passage_of(link).unforget(rest);
}

template <int N>
VECTOR_CLONES Profile<N> Subproblems<N>::across(const Link &link, const States &before) const {
  const Passage<N> passage = passage_of(link);
  const States after = link.use == none ? passage.forward(before)
                                        : passage.forward(before, stations[link.use].own());
  return shape().stops[link.to].role == Stop::end ? passage.forget(after) : after;
}

template <int N> VECTOR_CLONES Profile<N> Subproblems<N>::backward(const Link &link) const {
  const Passage<N> passage = passage_of(link);
  if (link.use == none)
    return passage.backward(after(link));
  const States read = stations[link.use].own();
  return link.to == none ? passage.from_last_use(read) : passage.backward(after(link), read);
}

template <int N> VECTOR_CLONES Profile<N> Subproblems<N>::to_use(const Link &link) const {
  const Passage<N> passage = passage_of(link);
  return link.to == none ? passage.to_last_use(before(link))
                         : passage.to_use(before(link), after(link));
}

template <int N> VECTOR_CLONES void Subproblems<N>::cost_terms(const Table &table, int k) {
  for (size_t t = 0; t < table.terms.size(); t++) {
    const Table::Term &term = table.terms[t];
    if (k != none && !term.names(k))
      continue;
    const States first = offer(table, term.operand);
    const Row costs = term.tied == none ? soft.min(first.dirty, first.saved)
                                        : first.dirty + offer(table, term.tied).dirty +
                                              m_tie_surcharges[table.operands[term.operand]];
    m_term_costs[t] = soft.min(costs + Row::only(term.classes, 0));
  }
}

template <int N> void Subproblems<N>::open_table(const Table &table) {
  m_term_costs.resize(table.terms.size());
  cost_terms(table, none);
}

template <int N> VECTOR_CLONES Profile<N> Subproblems<N>::table_belief(const Table &table, int k) {
  m_other_costs.assign(table.terms.size(), unaffordable);
  for (const Table::Entry &entry : table.entries) {
    Amount others = entry.cost;
    int ours = none;
    for (int t : entry.terms)
      if (table.terms[t].names(k))
        ours = t;
      else
        others = lesser(others + m_term_costs[t], unaffordable);
    Amount &best = m_other_costs[ours];
    best = best == unaffordable ? others : soft.min(best, others);
  }
  Row alone = Row::filled(unaffordable);
  Row tied = alone;
  for (size_t t = 0; t < table.terms.size(); t++) {
    const Table::Term &term = table.terms[t];
    if (m_other_costs[t] == unaffordable)
      continue;
    const Row admitted = Row::only(term.classes, m_other_costs[t]);
    if (term.tied == none)
      alone = soft.min(alone, admitted);
    else
      tied = soft.min(tied, admitted + offer(table, term.operand + term.tied - k).dirty +
                                m_tie_surcharges[table.operands[term.operand]]);
  }
  return States{soft.min(alone, tied), alone} + offer(table, k);
}

template <int N> std::vector<Profile<N>> Subproblems<N>::bundle_costs() const {
  std::vector<States> costs(shape().network.node_count());
  for (size_t id = costs.size(); id < stations.size(); id++) {
    States &cost = costs[shape().stops[id].whole];
    cost = cost - stations[id].toll;
  }
  for (size_t id = 0; id < costs.size(); id++)
    costs[id] = costs[id] + stations[id].own();
  return costs;
}

template <int N> Profile<N> Subproblems<N>::rent(StopId id, const Row &prices) const {
  const Stop &stop = shape().stops[id];
  Row due = prices;
  if (const auto &footprints = shape().footprints[stop.kind]; !footprints.empty()) {
    due = {};
    for (const Footprint &footprint : footprints)
      due[footprint.lane] += footprint.count * prices[footprint.taken];
  }
  return {due, stop.role == Stop::use ? Row{} : due};
}

template <int N> VECTOR_CLONES void Subproblems<N>::move_row_prices(int row, const Row &step) {
  const Row old = row_prices[row];
  const Row change =
      Row::from([&](int i) { return greater(lesser(step[i], price_limit - old[i]), -old[i]); });
  if (least<N>([&](int i) { return change[i] == 0 ? 0 : -1; }) == 0)
    return;
  row_prices[row] = old + change;
  for (StopId id : shape().rows[row])
    stations[id].toll = stations[id].toll + rent(id, change);
}

template <int N>
VECTOR_CLONES void Subproblems<N>::move_operand_price(const Table &table, int k,
                                                      const States &direction, float factor) {
  const StopId id = table.operands[k];
  States &price = operand_prices[table.first_price + k];
  const States old = price;
  price = old.stepped(direction, factor, shape().stops[id].max_price);
  stations[id].toll = stations[id].toll + (price - old);
  cost_terms(table, k);
}

template <int N> Amount &Subproblems<N>::surcharge(const Handover &step) {
  if (step.type == Handover::tie)
    return m_tie_surcharges[shape().stops[step.start].role == Stop::use ? step.start : step.end];
  return step.type == Handover::stay ? m_surcharges[step.at].stay : m_surcharges[step.at].inherit;
}

template <int N> Amount Subproblems<N>::subproblem_cost(const Handover &step) {
  States costs;
  if (step.type == Handover::tie) {
    open_table(shape().layers[step.at].table);
    costs = table_belief(shape().layers[step.at].table, 0);
  } else {
    costs = before(shape().links[step.at]) + backward(shape().links[step.at]);
  }
  return soft.min(soft.min(costs.dirty, costs.saved));
}

template <int N> Amount Subproblems<N>::chance_of_break(const Handover &step) {
  const Amount any = subproblem_cost(step);
  States &open = stations[step.start].open;
  const States not_holding =
      States::either(Row::filled(unaffordable)) - if_holding(step.start, unaffordable);
  const States was_open = std::exchange(open, open + not_holding);
  const Amount was_due = std::exchange(surcharge(step), unaffordable);
  const Amount broken = subproblem_cost(step);
  surcharge(step) = was_due;
  open = was_open;
  return soft.likelihood(greater(broken - any, 0));
}

template <int N> void Subproblems<N>::charge_conflict(const Conflict &conflict, Amount price) {
  for (const Handover &step : conflict)
    surcharge(step) += price;
  for (const Handover &step : std::span(conflict).subspan(1)) {
    const NodeId inside = shape().node_of(step.start);
    stations[inside].toll = stations[inside].toll - if_holding(inside, price);
  }
}

template <int N> void Subproblems<N>::move_conflict_price(int conflict, Amount step) {
  Amount &price = conflict_prices[conflict];
  const Amount old = std::exchange(price, std::clamp(price + step, 0, conflict_price_limit));
  charge_conflict(shape().conflicts[conflict], price - old);
}

// Adds up the tolls afresh from the prices.
template <int N> VECTOR_CLONES void Subproblems<N>::collect_tolls() {
  for (NodeId id = 0; id < shape().network.node_count(); id++)
    stations[id].toll = {};
  for (int row = 0; row < shape().row_count; row++)
    for (StopId id : shape().rows[row])
      stations[id].toll = stations[id].toll + rent(id, row_prices[row]);
  for (const Layer &layer : shape().layers)
    for (size_t k = 0; k < layer.table.operands.size(); k++) {
      States &toll = stations[layer.table.operands[k]].toll;
      toll = toll + operand_prices[layer.table.first_price + k];
    }
  std::ranges::fill(m_surcharges, Surcharges());
  std::ranges::fill(m_tie_surcharges, 0);
  for (size_t i = 0; i < conflict_prices.size(); i++)
    charge_conflict(shape().conflicts[i], conflict_prices[i]);
}

template <int N> int64_t Subproblems<N>::table_cost(const Table &table) {
  int64_t best = table.illegal;
  for (int k = 0; k < std::ssize(table.operands); k++)
    best += offer(table, k).minimum();
  open_table(table);
  for (const Table::Entry &entry : table.entries) {
    int64_t cost = entry.cost;
    for (int t : entry.terms)
      cost += m_term_costs[t];
    best = std::min(best, cost);
  }
  return best;
}

// The shortest paths and the bundles' choices, summed.
template <int N> int64_t Subproblems<N>::path_costs() const {
  // What is reached and not yet counted, by stop.
  std::vector<States> reached = bundle_costs();
  for (size_t id = reached.size(); id < stations.size(); id++)
    reached.push_back(stations[id].own());
  int64_t total = 0;
  for (const Link &link : shape().links) {
    // A path carries on only what it costs above its best state, so that nothing overflows.
    total += reached[link.from].minimum();
    const States start = std::exchange(reached[link.from], {}).excess();
    if (link.use != none)
      reached[link.use] = {};
    if (link.to == none)
      total += (start + backward(link)).minimum();
    else
      reached[link.to] = reached[link.to] + across(link, start);
  }
  for (const States &last : reached)
    total += last.minimum();
  return total;
}

template <int N> Certificate Subproblems<N>::certify() {
  const Smoothing usual = std::exchange(soft, Smoothing());
  collect_tolls();
  Certificate certificate = {path_costs(), {}, m_quota.slots};
  for (const Layer &layer : shape().layers)
    certificate.paths_and_tables += table_cost(layer.table);
  for (const Row &prices : row_prices)
    for (int index = 0; index < N; index++)
      certificate.register_worth[index] += prices[index];
  soft = usual;
  return certificate;
}

template <int N> std::vector<Advice> Subproblems<N>::advice() const {
  std::vector<Advice> result(shape().network.node_count());
  for (int row = 0; row < shape().row_count; row++)
    for (StopId id : shape().rows[row])
      std::ranges::copy(rent(id, row_prices[row]).dirty + result[id].rent, result[id].rent.begin());
  for (size_t id = 0; id < result.size(); id++) {
    const States belief = stations[id].belief();
    const auto dirty = std::ranges::min_element(belief.dirty);
    const auto saved = std::ranges::min_element(belief.saved);
    result[id].saved = *saved <= *dirty;
    result[id].choice = static_cast<int>(result[id].saved ? saved - belief.saved.begin()
                                                          : dirty - belief.dirty.begin());
  }
  return result;
}

template class Subproblems<max_classes / 2>;
template class Subproblems<max_classes>;

} // namespace ra2ise
