#include "solve/progressive.h"

#include "solve/search.h"
#include "solve/survey.h"

#include <ctime>
#include <cstdlib>
#include <sstream>

namespace ra2ise {
namespace {

struct Round {
  int effort;  // The least that includes the round.
  int sweeps;  // For each quota. 0 leaves the prices as they are.
  int quotas;  // How many times that the round may spend in all.
  bool afresh; // Construct a new solution instead of going on from the best.
  int tries;   // See Search::improve.
};

// An effort runs all rounds of the efforts below it first, which is why it never does worse.
std::vector<Round> schedule() {
  if (const char *text = getenv("SCHED")) {
    std::istringstream in(text);
    std::vector<Round> rounds;
    for (Round r{}; in >> r.sweeps >> r.quotas >> r.afresh >> r.tries;)
      rounds.push_back(r);
    return rounds;
  }
  return {
      {0, 0, 0, true, search_tries(0)},       {1, 0, 0, false, search_tries(1)},
      {2, 32, 3, true, search_tries(2) / 2},  {3, 128, 6, true, search_tries(2)},
      {3, 512, 4, true, search_tries(3) / 2},
  };
}

// What a report may spend on the bound at an effort that has no round with prices.
constexpr Round reporting_round = {0, 32, 3, false, 0};

class Loop {
public:
  Loop(const Network &network, const SolverSettings &settings)
      : m_network(network), m_settings(settings), m_lower_bound(cost_floor(network.problem())),
        m_start(settings.time_limit > 0 ? std::clock() : 0) {}

  SolverResult run() {
    for (const Round &round : schedule()) {
      if (round.effort > m_settings.effort || (m_round > 0 && finished()))
        break;
      set_prices(round);
      if (m_round == 0 || !finished())
        allocate(round);
      if (m_settings.after_round)
        m_settings.after_round({m_round, m_cost, m_lower_bound});
      m_round++;
    }
    if (!m_bound && (m_settings.want_bound || m_settings.validate) && !finished())
      set_prices(reporting_round);
    return {std::move(m_best), m_cost, m_lower_bound, {}};
  }

private:
  bool out_of_time() const {
    return m_settings.time_limit > 0 &&
           (std::clock() - m_start) / (CLOCKS_PER_SEC / 1000) >= m_settings.time_limit;
  }

  bool finished() const { return m_cost <= m_lower_bound || out_of_time(); }

  void set_prices(const Round &round) {
    if (round.sweeps == 0)
      return;
    if (!m_bound)
      m_bound.emplace(m_network, m_settings.pricing);
    m_bound->tighten(m_cost, round.sweeps, round.sweeps * round.quotas,
                     [&] { return out_of_time(); });
    m_lower_bound = m_bound->value();
  }

  void allocate(const Round &round) {
    Allocation allocation = round.afresh ? Allocation(m_network) : Allocation(m_network, m_best);
    Router router(allocation);
    if (round.afresh)
      construct(allocation, router, m_settings.construction, m_bound ? m_bound->guide() : nullptr,
                0);
    if (m_settings.search) {
      Search search(allocation, router, m_round);
      search.improve(round.tries);
      search.tidy();
    }
    const int64_t cost = total_cost(m_network, allocation.solution());
    if (std::pair(cost, allocation.score()) < std::pair(m_cost, m_score)) {
      m_best = allocation.solution();
      m_cost = cost;
      m_score = allocation.score();
    }
  }

  const Network &m_network;
  const SolverSettings &m_settings;
  std::optional<Bound> m_bound;
  int64_t m_lower_bound;
  std::clock_t m_start;
  int m_round = 0;

  Solution m_best;
  int64_t m_cost = INT64_MAX;
  int64_t m_score = 0; // It breaks ties in favour of hot code.
};

} // namespace

SolverResult solve_progressively(const Network &network, const SolverSettings &settings) {
  return Loop(network, settings).run();
}

} // namespace ra2ise
