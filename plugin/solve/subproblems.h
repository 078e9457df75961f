// The subproblems of the relaxation at given prices.
#pragma once

#include "solve/prices.h"
#include "solve/smoothing.h"

namespace ra2ise {

// N is the number of classes, rounded up to max_classes or half of it.
template <int N> class Subproblems {
public:
  using States = Profile<N>;
  using Row = Amounts<N>;

  struct Station {
    States open;   // 0 in the states that are allowed.
    States toll;   // All prices that the stop pays. For an end, this is the price itself.
    States behind; // The cost of the path up to here, less a constant. For a use, of all of it.
    States ahead;  // The same for the path from here on.

    States own() const { return open + toll; }
    States belief() const { return own() + behind + ahead; }
  };

  // All prices are 0. RELAXATION must outlive the subproblems.
  explicit Subproblems(const Relaxation &relaxation);

  std::vector<Station> stations;      // By stop.
  std::vector<States> operand_prices; // The operand's stop pays them to its table.
  std::vector<Row> row_prices;        // Never negative.
  Smoothing soft;

  const Relaxation &shape() const { return *m_shape; }

  // This must come before anything below.
  void impose(const Quota &quota);

  // These give the new BEHIND of LINK's far end, AHEAD of its near end and BEHIND of its use.
  States forward(const Link &link) const { return across(link, before(link)); }
  States backward(const Link &link) const;
  States to_use(const Link &link) const;

  // Makes TABLE the one that table_belief speaks of.
  void open_table(const Table &table);

  // The cost of the open TABLE, by the state of its operand K.
  States table_belief(const Table &table, int k);

  // The cost of each state of each node that is a bundle, after it has paid its ends.
  std::vector<States> bundle_costs() const;

  // How many registers of each class stop ID takes if CHANCES are those of its states.
  Row demand(StopId id, const States &chances) const {
    const Stop &stop = shape().stops[id];
    const Row held = stop.role == Stop::use ? chances.dirty : chances.dirty + chances.saved;
    if (shape().footprints[stop.kind].empty())
      return held;
    Row taken{};
    for (const Footprint &footprint : shape().footprints[stop.kind])
      taken[footprint.taken] += footprint.count * held[footprint.lane];
    return taken;
  }

  // By how much DEMAND for each class exceeds the quota. Memory has room for all.
  Row overload(const Row &demand) const {
    return Row::from([&](int i) {
      const Amount limit = i == memory_class ? 0 : 16 * certainty;
      return within(demand[i] - m_quota.registers[i] * certainty, limit);
    });
  }

  // These two change prices, within their limits, and keep the tolls and the open TABLE in step.
  void move_row_prices(int row, const Row &step);
  void move_operand_price(const Table &table, int k, const States &direction, float factor);

  // Solves every subproblem exactly, in integers. It trusts nothing but the prices, so the result
  // is a bound however those were found.
  Certificate certify();

  std::vector<Advice> advice() const;

private:
  States before(const Link &link) const {
    return stations[link.from].behind + stations[link.from].own();
  }
  States after(const Link &link) const;
  States across(const Link &link, const States &before) const;

  // What stop ID pays in each state when registers cost PRICES.
  States rent(StopId id, const Row &prices) const;

  // What each state of operand K costs TABLE.
  States offer(const Table &table, int k) const {
    return stations[table.operands[k]].open - operand_prices[table.first_price + k];
  }

  // Recomputes the terms of TABLE that name operand K, or all if that is none.
  void cost_terms(const Table &table, int k);

  void collect_tolls();
  int64_t table_cost(const Table &table);
  int64_t path_costs() const;

  const Relaxation *m_shape;
  Quota m_quota;
  std::vector<Amount> m_term_costs;
  std::vector<Amount> m_other_costs;
};

} // namespace ra2ise
