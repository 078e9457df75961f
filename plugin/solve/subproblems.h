// The subproblems of the relaxation at given prices.
#pragma once

#include "solve/passage.h"
#include "solve/prices.h"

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

  std::vector<Station> stations;       // By stop.
  std::vector<States> operand_prices;  // The operand's stop pays them to its table.
  std::vector<Row> row_prices;         // Never negative.
  std::vector<Amount> conflict_prices; // Never negative.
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

  // The probability that the start of STEP holds a register and does not hand it over.
  Amount chance_of_break(const Handover &step);

  // The states in which stop ID holds a register of its own cost AMOUNT, and the others 0.
  States if_holding(StopId id, Amount amount) const {
    const Row held = Row::from([&](int i) { return i == memory_class ? 0 : amount; });
    return {held, shape().stops[id].role == Stop::use ? Row{} : held};
  }

  // These three change prices, within their limits, and keep the tolls and the open TABLE in step.
  void move_row_prices(int row, const Row &step);
  void move_operand_price(const Table &table, int k, const States &direction, float factor);
  void move_conflict_price(int conflict, Amount step);

  // Solves every subproblem exactly, in integers. It trusts nothing but the prices, so the result
  // is a bound however those were found.
  Certificate certify();

  std::vector<Advice> advice() const;

private:
  States before(const Link &link) const {
    return stations[link.from].behind + stations[link.from].own();
  }
  States after(const Link &link) const;
  Passage<N> passage_of(const Link &link) const {
    return {shape().fares[link.fares], soft, m_surcharges[&link - shape().links.data()]};
  }
  States across(const Link &link, const States &before) const;

  // What stop ID pays in each state when registers cost PRICES.
  States rent(StopId id, const Row &prices) const;

  // What each state of operand K costs TABLE.
  States offer(const Table &table, int k) const {
    return stations[table.operands[k]].open - operand_prices[table.first_price + k];
  }

  // Recomputes the terms of TABLE that name operand K, or all if that is none.
  void cost_terms(const Table &table, int k);

  // The surcharge on STEP, and the cost of the subproblem in which it would take place.
  Amount &surcharge(const Handover &step);
  Amount subproblem_cost(const Handover &step);

  void charge_conflict(const Conflict &conflict, Amount price);
  void collect_tolls();
  int64_t table_cost(const Table &table);
  int64_t path_costs() const;

  const Relaxation *m_shape;
  Quota m_quota;
  std::vector<Surcharges> m_surcharges; // By link.
  std::vector<Amount> m_tie_surcharges; // By the node of the use.
  std::vector<Amount> m_term_costs;
  std::vector<Amount> m_other_costs;
};

} // namespace ra2ise
