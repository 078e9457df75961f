#include "solve/progressive.h"

#include "solve/hints.h"
#include "solve/search.h"
#include "solve/survey.h"

#include <ctime>

namespace ra2ise {
namespace {

struct Round {
  int effort;      // The least that includes the round.
  int sweeps;      // For each quota that is priced.
  int quotas;      // How many times that the round may spend in all.
  int guides;      // How many solutions to construct from the prices of each quota.
  int first_tries; // The search that each of them gets. See Search::improve.
  int last_tries;  // The search that the best solution gets at the end.
};

// An effort runs all rounds of the efforts below it first, which is why it never does worse.
// The first round has no prices.
constexpr std::array schedule = {
    Round{0, 0, 0, 0, 0, 3},     //
    Round{1, 9, 1, 1, 1, 6},     //
    Round{2, 24, 2, 1, 12, 30},  //
    Round{3, 64, 10, 1, 12, 48}, //
    Round{3, 160, 4, 3, 32, 320},
};

// Where registers are seldom short, prices have little to say, and at first the search alone does
// better in less time.
constexpr int roomy_tries = 30;

bool has_room(const Problem &problem) {
  return std::ranges::all_of(problem.kinds,
                             [](const Kind &kind) { return kind.lanes().size() > max_lanes / 2; });
}

// More sweeps than this do not make the choices of a guide agree any better.
constexpr int max_settling = 32;

// See Bound::density.
constexpr int usual_density = 5;

// What a report may spend on the bound at an effort that has no round with prices.
constexpr Round reporting_round = {0, 32, 3, 0, 0, 0};

class Loop {
public:
  Loop(const Network &network, const SolverSettings &settings)
      : m_network(network), m_settings(settings), m_lower_bound(cost_floor(network.problem())),
        m_start(settings.time_limit > 0 ? std::clock() : 0) {}

  SolverResult run(const std::optional<SolverResult> &first_round) {
    for (const Round &round : schedule) {
      if (round.effort > m_settings.effort || finished())
        break;
      if (m_round == 0 && first_round) {
        resume(*first_round);
      } else if (m_round == 0) {
        start_from(nullptr, round.last_tries);
      } else if (round.effort == 1 && m_settings.search && has_room(m_network.problem())) {
        search_from_best(roomy_tries);
      } else {
        follow_prices(round);
        search_from_best(round.last_tries);
      }
      if (m_settings.after_round)
        m_settings.after_round({m_round, m_cost, m_lower_bound});
      m_round++;
    }
    if (m_settings.effort < 2 && (m_settings.want_bound || m_settings.validate))
      follow_prices(reporting_round);
    return {{m_cost, m_first_cost, m_lower_bound, {}}, std::move(m_best)};
  }

private:
  bool out_of_time() const {
    return m_settings.time_limit > 0 &&
           (std::clock() - m_start) / (CLOCKS_PER_SEC / 1000) >= m_settings.time_limit;
  }

  bool finished() const { return m_round > 0 && (m_cost <= m_lower_bound || out_of_time()); }

  // The sweeps that ROUND may spend on prices. Charges matter most to small functions, where
  // another quota costs least. A function with very many live values gets fewer, since each takes
  // longer.
  int budget_for(const Round &round) const {
    const int quotas = round.quotas + 100 / (m_network.problem().instruction_count() + 20);
    const int density = std::max(m_bound->density(), usual_density);
    return std::max(round.sweeps * quotas * usual_density / density, 1);
  }

  void follow_prices(const Round &round) {
    if (finished())
      return;
    if (!m_bound)
      m_bound.emplace(m_network, m_settings.pricing);
    for (int budget = budget_for(round); budget > 0 && !finished();) {
      const int spent = m_bound->tighten(m_best, round.sweeps, [&] { return out_of_time(); });
      m_lower_bound = m_bound->value();
      if (spent == 0)
        return;
      budget -= spent;
      for (int i = 0; i < round.guides && m_bound->last_value() < m_cost && !finished(); i++) {
        const Guide guide = m_bound->guide(std::min(round.sweeps, max_settling), m_seed++);
        start_from(&guide, round.first_tries);
      }
    }
  }

  void resume(const SolverResult &first_round) {
    m_best = first_round.solution;
    m_cost = first_round.cost;
    m_first_cost = first_round.first_cost;
    m_score = Allocation(m_network, m_best).score();
    m_seed += m_settings.search;
  }

  void start_from(const Guide *guide, int tries) {
    Allocation allocation(m_network);
    Router router(allocation);
    if (!guide && m_settings.search && has_hints(m_network.problem()))
      allocate_from_hints(allocation, router);
    else
      construct(allocation, router, m_settings.construction, guide);
    if (!guide)
      m_first_cost = total_cost(m_network, allocation.solution());
    improve(allocation, router, tries);
  }

  void search_from_best(int tries) {
    if (!m_settings.search || finished())
      return;
    Allocation allocation(m_network, m_best);
    Router router(allocation);
    improve(allocation, router, tries);
  }

  // Searches from ALLOCATION, and keeps the outcome if it is the best so far.
  void improve(Allocation &allocation, Router &router, int tries) {
    if (m_settings.search) {
      Search search(allocation, router, m_seed++);
      if (total_cost(m_network, allocation.solution()) > m_lower_bound)
        search.improve(tries);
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
  uint64_t m_seed = 0;

  Solution m_best;
  int64_t m_cost = INT64_MAX;
  int64_t m_first_cost = 0;
  int64_t m_score = 0; // It breaks ties in favour of hot code.
};

} // namespace

SolverResult solve_progressively(const Network &network, const SolverSettings &settings,
                                 const std::optional<SolverResult> &first_round) {
  return Loop(network, settings).run(first_round);
}

} // namespace ra2ise
