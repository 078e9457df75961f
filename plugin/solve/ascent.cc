// Block-coordinate ascent on the smoothed Lagrangian dual.
//
// A sweep visits the instructions in order and then in reverse. Shortest-path costs are carried
// along, so each price is set against an up-to-date view of the subproblems that pay it. Without
// smoothing the ascent would stall in a corner, so the temperature starts high and falls.
#include "solve/subproblems.h"
#include "solve/random.h"

namespace ra2ise {
namespace {

// Temperatures, in granules: where a run starts, what is left after each stage, and where choices
// are settled.
constexpr float hottest = 0.2F;
constexpr float cooling = 0.36F;
constexpr float settling_temperature = 0.03F;
constexpr Amount coldest = 16;

// A row's step is this share of Newton's, and at most so many times the temperature.
constexpr float row_damping = 0.9F;
constexpr int longest_row_step = 2;

// Keeps the step finite where every value is sure of its place.
constexpr Amount least_variance = certainty / 32;

// The strongest feedback, and the excess over the best state, in temperatures, at which it is full.
constexpr float reinforcement = 0.45F;
constexpr int reinforcement_range = 4;

template <int N> class Sweeper {
public:
  using States = Profile<N>;
  using Row = Amounts<N>;

  explicit Sweeper(Subproblems<N> &subproblems)
      : m_parts(subproblems), m_shape(subproblems.shape()), m_stations(subproblems.stations) {}

  void sweep() {
    for (auto layer = m_shape.layers.rbegin(); layer != m_shape.layers.rend(); ++layer) {
      balance_table(*layer, false);
      balance_rows(*layer);
      for (const Link &link : links(*layer))
        deliver(link.from, m_stations[link.from].ahead, m_parts.backward(link));
    }
    for (const Layer &layer : m_shape.layers) {
      balance_table(layer, true);
      for (const Link &link : links(layer))
        if (link.to != none)
          deliver(link.to, m_stations[link.to].behind, m_parts.forward(link));
      balance_rows(layer);
    }
  }

  // Moves the price of each conflict towards where its chain breaks as often as it starts.
  void balance_conflicts() {
    for (int i = 0; i < std::ssize(m_parts.conflict_prices); i++) {
      const Conflict &conflict = m_shape.conflicts[i];
      const NodeId first = m_shape.node_of(conflict[0].start);
      const States holding = m_parts.soft.probabilities(belief(first))
                                 .zip(m_parts.if_holding(first, certainty), lesser);
      const Row by_class = holding.dirty + holding.saved;
      const Amount starts = std::accumulate(by_class.begin(), by_class.end(), 0);
      Amount breaks = 0;
      for (const Handover &step : conflict) {
        if (step.type != Handover::tie)
          consult_bundles(m_shape.links[step.at]);
        breaks += m_parts.chance_of_break(step);
      }
      const int64_t stride = m_parts.soft.temperature();
      m_parts.move_conflict_price(
          i, static_cast<Amount>(stride * (starts - breaks) / (starts + breaks + least_variance)));
    }
  }

  // Taxes each state of each node by STRENGTH times what it costs above the node's best.
  void reinforce(float strength) {
    const Amount limit = m_parts.soft.temperature() * reinforcement_range;
    for (NodeId id = 0; id < m_shape.network.node_count(); id++) {
      States &open = m_stations[id].open;
      const States tax = belief(id).excess(limit).map([&](Amount a) { return times(a, strength); });
      open = (open + tax).excess();
    }
  }

private:
  std::span<const Link> links(const Layer &layer) const {
    return {m_shape.links.data() + layer.first_link, m_shape.links.data() + layer.end_link};
  }

  // A bundle keeps the sum of what its ends report in BEHIND, and each path through it has an
  // equal share, as in tree-reweighted message passing.
  States belief(StopId id) const {
    const Stop &stop = m_shape.stops[id];
    const States whole = m_stations[id].belief();
    if (stop.paths == 1)
      return whole;
    const float share = 1 / static_cast<float>(stop.paths);
    return whole.map([&](Amount a) { return times(a, share); });
  }

  // If stop ID is an end, prices it so that its path agrees with the bundle.
  void consult_bundle(StopId id) {
    if (id == none || m_shape.stops[id].role != Stop::end)
      return;
    const Stop &end = m_shape.stops[id];
    auto &station = m_stations[id];
    station.toll = belief(end.whole).excess(end.max_price) - station.behind - station.ahead;
  }

  void consult_bundles(const Link &link) {
    consult_bundle(link.from);
    consult_bundle(link.to);
  }

  // Stores COSTS in FIELD of stop ID. An end hands them on to its bundle, through its price.
  void deliver(StopId id, States &field, const States &costs) {
    const Stop &stop = m_shape.stops[id];
    if (stop.role != Stop::end) {
      field = costs.excess();
      return;
    }
    const States report = (costs + m_stations[id].open).excess(stop.max_price);
    States &sum = m_stations[stop.whole].behind;
    sum = sum - field + report;
    field = report;
    m_stations[id].toll = States{} - report;
  }

  // Moves each operand's price to where its path and the table agree.
  void balance_table(const Layer &layer, bool forwards) {
    for (const Link &link : links(layer)) {
      consult_bundles(link);
      if (link.use != none)
        m_stations[link.use].behind = m_parts.to_use(link).excess();
    }
    const Table &table = layer.table;
    const int count = static_cast<int>(table.operands.size());
    m_parts.open_table(table);
    for (int turn = 0; turn < count; turn++) {
      const int k = forwards ? count - 1 - turn : turn;
      const StopId id = table.operands[k];
      // States that are hopeless on both sides need not agree.
      const Amount cap = m_shape.stops[id].max_price / 6;
      const States gap = m_parts.table_belief(table, k).excess(cap) - belief(id).excess(cap);
      m_parts.move_operand_price(table, k, gap, 0.5F);
    }
  }

  void balance_rows(const Layer &layer) {
    if (m_parts.soft.temperature() > 0)
      for (int row = layer.first_row; row < layer.end_row; row++)
        balance_row(row);
  }

  // Takes a damped Newton step towards the prices at which demand meets the quota.
  void balance_row(int row) {
    Row demand{};
    Row variance = Row::filled(least_variance);
    for (StopId id : m_shape.rows[row]) {
      const Row taken = m_parts.demand(id, m_parts.soft.probabilities(belief(id)));
      demand = demand + taken;
      variance = variance + Row::from([&](int i) {
                   return (taken[i] >> 8) * (greater(certainty - taken[i], 0) >> 8);
                 });
    }
    const Amount temperature = m_parts.soft.temperature();
    const float gain = static_cast<float>(temperature) * row_damping;
    const Amount longest = temperature * longest_row_step;
    const Row excess = m_parts.overload(demand);
    m_parts.move_row_prices(
        row, Row::from([&](int i) {
          return within(times(excess[i], gain / static_cast<float>(variance[i])), longest);
        }));
  }

  Subproblems<N> &m_parts;
  const Relaxation &m_shape;
  std::vector<typename Subproblems<N>::Station> &m_stations;
};

template <int N> VECTOR_CLONES void sweep(Subproblems<N> &parts) { Sweeper<N>(parts).sweep(); }

template <int N> void warm_sweep(Subproblems<N> &parts) {
  sweep(parts);
  Sweeper<N>(parts).balance_conflicts();
}

template <int N> class Ascent : public PriceMethod {
public:
  explicit Ascent(const Relaxation &relaxation) : m_parts(relaxation), m_cold(relaxation) {}

  int run(const Quota &quota, int sweeps, int64_t, const Witness &witness) override {
    const Relaxation &shape = m_parts.shape();
    m_parts = Subproblems<N>(shape);
    m_parts.impose(quota);
    const int stages = greater(static_cast<int>(std::bit_width(sweeps + 0U)) - 2, 2);
    // With weights, the run starts warm for the heaviest block and ends cold for the lightest.
    const auto octaves = static_cast<int>(std::bit_width(shape.weight_span / 2U));
    Amount warmth = times(shape.granule << octaves, hottest);
    int made = 0;
    for (int stage = 1; stage <= stages; stage++) {
      m_parts.soft = Smoothing(greater(warmth >> (octaves * stage / stages), coldest));
      for (; made < sweeps * stage / stages; made++)
        warm_sweep(m_parts);
      if (!witness(quench()))
        break;
      warmth = times(warmth, cooling);
    }
    return greater(made, 1);
  }

  // The relaxation is content with a mixture of equally good solutions. A little noise tells them
  // apart, and feeding each node's leaning back to it makes all settle on one.
  std::vector<Advice> advice(int sweeps, uint64_t seed) override {
    const Relaxation &shape = m_parts.shape();
    const Amount temperature = greater(times(shape.granule, settling_temperature), coldest);
    m_cold = m_parts;
    m_cold.soft = Smoothing(temperature);
    Random random(seed);
    for (NodeId id = 0; id < shape.network.node_count(); id++) {
      const auto tax = Amounts<N>::from([&](int) { return random.below(temperature / 2); });
      m_cold.stations[id].open = m_cold.stations[id].open + Profile<N>::either(tax);
    }
    for (int made = 1; made <= sweeps; made++) {
      warm_sweep(m_cold);
      Sweeper<N>(m_cold).reinforce(reinforcement * static_cast<float>(made) /
                                   static_cast<float>(sweeps));
    }
    m_cold.row_prices = m_parts.row_prices;
    return m_cold.advice();
  }

private:
  // Smoothing leaves paths and tables a little at odds, which a sweep at temperature 0 mends.
  Certificate quench() {
    m_cold = m_parts;
    m_cold.soft = Smoothing();
    sweep(m_cold);
    return m_cold.certify();
  }

  Subproblems<N> m_parts;
  Subproblems<N> m_cold;
};

} // namespace

std::unique_ptr<PriceMethod> make_ascent(const Relaxation &relaxation) {
  return make_fitting<Ascent>(relaxation);
}

} // namespace ra2ise
