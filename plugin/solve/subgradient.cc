// Subgradient optimisation of the Lagrangian dual, as in Koes's progressive allocator.
#include "solve/subproblems.h"

namespace ra2ise {
namespace {

// Just warm enough to share a subproblem's choice among equally good ones.
constexpr Amount tie_temperature = 64;

// Steps are halved after this many sweeps that bring no better bound.
constexpr int patience = 12;

// By how much each priced constraint is broken, in units of certainty.
template <int N> struct Gradient {
  std::vector<Amounts<N>> rows;
  std::vector<Profile<N>> operands;
  std::vector<Profile<N>> ends; // By stop.
};

template <int N> void find_shortest_paths(Subproblems<N> &parts) {
  const std::vector<Link> &links = parts.shape().links;
  for (auto link = links.rbegin(); link != links.rend(); ++link)
    parts.stations[link->from].ahead = parts.backward(*link).excess();
  for (const Link &link : links) {
    if (link.to != none)
      parts.stations[link.to].behind = parts.forward(link).excess();
    if (link.use != none)
      parts.stations[link.use].behind = parts.to_use(link).excess();
  }
}

template <int N> Gradient<N> find_gradient(Subproblems<N> &parts) {
  const Relaxation &shape = parts.shape();
  find_shortest_paths(parts);
  const std::vector<Profile<N>> bundle_costs = parts.bundle_costs();
  std::vector<Profile<N>> chosen;
  Gradient<N> gradient;
  for (size_t id = 0; id < shape.stops.size(); id++) {
    const Stop &stop = shape.stops[id];
    chosen.push_back(parts.soft.probabilities(
        stop.role == Stop::bundle ? bundle_costs[id] : parts.stations[id].belief()));
    gradient.ends.push_back(stop.role == Stop::end ? chosen[id] - chosen[stop.whole]
                                                   : Profile<N>{});
  }
  for (const Layer &layer : shape.layers) {
    parts.open_table(layer.table);
    for (int k = 0; k < std::ssize(layer.table.operands); k++)
      gradient.operands.push_back(chosen[layer.table.operands[k]] -
                                  parts.soft.probabilities(parts.table_belief(layer.table, k)));
  }
  for (int row = 0; row < shape.row_count; row++) {
    Amounts<N> demand{};
    for (StopId id : shape.rows[row])
      demand = demand + parts.demand(id, chosen[id]);
    const Amounts<N> excess = parts.overload(demand);
    gradient.rows.push_back(Amounts<N>::from(
        [&](int i) { return parts.row_prices[row][i] > 0 ? excess[i] : greater(excess[i], 0); }));
  }
  return gradient;
}

template <int N> int64_t squared_length(const Gradient<N> &gradient) {
  int64_t sum = 0;
  auto add = [&](const Amounts<N> &part) {
    for (int64_t component : part)
      sum += component * component;
  };
  std::ranges::for_each(gradient.rows, add);
  for (const auto *profiles : {&gradient.operands, &gradient.ends})
    for (const Profile<N> &profile : *profiles) {
      add(profile.dirty);
      add(profile.saved);
    }
  return sum;
}

template <int N> class Subgradient : public PriceMethod {
public:
  explicit Subgradient(const Relaxation &relaxation) : m_parts(relaxation) {}

  int run(const Quota &quota, int sweeps, int64_t goal, const Witness &witness) override {
    m_parts = Subproblems<N>(m_parts.shape());
    m_parts.impose(quota);
    m_parts.soft = Smoothing(tie_temperature);
    float boldness = 1;
    int64_t best = INT64_MIN;
    for (int made = 1, stalled = 0;; made++) {
      const Certificate certificate = m_parts.certify();
      if (!witness(certificate) || made >= sweeps)
        return made;
      const int64_t bound = certificate.bound(quota);
      stalled = bound > best ? 0 : stalled + 1;
      best = std::max(best, bound);
      if (stalled % patience == patience - 1)
        boldness /= 2;
      const Gradient<N> gradient = find_gradient(m_parts);
      const int64_t whole_length = squared_length(gradient) / certainty + 1;
      const auto length = static_cast<float>(whole_length);
      step(gradient, std::min(boldness * static_cast<float>(goal - bound) / length, longest_step));
    }
  }

  std::vector<Advice> advice(int, uint64_t) override { return m_parts.advice(); }

private:
  static constexpr float longest_step = 16;

  void step(const Gradient<N> &gradient, float factor) {
    const Relaxation &shape = m_parts.shape();
    for (int row = 0; row < shape.row_count; row++)
      m_parts.move_row_prices(
          row, Amounts<N>::from([&](int i) { return times(gradient.rows[row][i], factor); }));
    for (const Layer &layer : shape.layers) {
      m_parts.open_table(layer.table);
      for (int k = 0; k < std::ssize(layer.table.operands); k++)
        m_parts.move_operand_price(layer.table, k, gradient.operands[layer.table.first_price + k],
                                   factor);
    }
    for (StopId id = shape.network.node_count(); id < std::ssize(shape.stops); id++) {
      Profile<N> &price = m_parts.stations[id].toll;
      price = price.stepped(gradient.ends[id], factor, shape.stops[id].max_price);
    }
  }

  Subproblems<N> m_parts;
};

} // namespace

std::unique_ptr<PriceMethod> make_subgradient(const Relaxation &relaxation) {
  return make_fitting<Subgradient>(relaxation);
}

} // namespace ra2ise
