#include "allocate/draft.h"

#include "allocate/backing.h"
#include "allocate/coalesce.h"
#include "allocate/constants.h"
#include "allocate/feedback.h"
#include "allocate/formulate.h"
#include "allocate/halves.h"
#include "allocate/handoff.h"
#include "allocate/prepare.h"
#include "frame/frame-pointer.h"
#include "gcc/options.h"

namespace ra2ise {
namespace {

// Work grows with the nodes of the network, which a function far beyond real code has many of for
// each insn.
constexpr std::array max_nodes_by_effort = {INT_MAX, 80'000, 160'000, 320'000};

void prepare_insns() {
  forget_equivalences();
  df_clear_flags(DF_NO_INSN_RESCAN | DF_DEFER_INSN_RESCAN);
  // Volatile memory is welcome wherever it already stands.
  init_recog();
  if (lever_enabled(Lever::constants))
    share_constants();
  prepare_operands();
  if (lever_enabled(Lever::halves))
    split_pairs();
  df_note_add_problem();
  df_analyze();
  define_uninitialised();
}

class Drafter {
public:
  explicit Drafter(const SolverSettings &settings)
      : m_quick({.effort = 0,
                 .search = settings.search,
                 .cuts = settings.cuts,
                 .construction = settings.construction}),
        m_wants_feedback(effort() > 0 && lever_enabled(Lever::feedback) && !cfun->calls_setjmp) {}

  std::unique_ptr<Draft> run() {
    prepare_insns();
    m_best = std::make_unique<Draft>(read(), std::make_shared<TileCache>(), m_quick.cuts);
    const int affordable = effort_for(m_best->network);
    if (affordable > 0 && size_metric() && frame_pointer_negotiable())
      try_other_frame();
    for (int round = 0; m_wants_feedback && round < affordable; round++)
      if (!try_retiling())
        break;
    return std::move(m_best);
  }

private:
  std::shared_ptr<const Body> read() {
    Body body = read_body();
    choose_backings(body);
    if (m_wants_feedback)
      m_cookbook.emplace(body);
    if (!cfun->calls_setjmp)
      coalesce(body);
    return std::make_shared<const Body>(std::move(body));
  }

  const SolverResult &first_round(Draft &draft) const {
    if (!draft.first_round)
      draft.first_round = solve(draft.network, m_quick);
    return *draft.first_round;
  }

  void try_other_frame() {
    const bool had_pointer = frame_pointer_needed;
    const int64_t bytes = first_round(*m_best).cost + frame_overhead(had_pointer, false);
    set_frame_pointer(!had_pointer);
    auto other = std::make_unique<Draft>(m_best->body, std::make_shared<TileCache>(), m_quick.cuts);
    const int64_t other_bytes = first_round(*other).cost + frame_overhead(!had_pointer, false);
    if (dump_file)
      fprintf(dump_file,
              ";; About %" PRId64 " bytes %s a frame pointer, and %" PRId64 " otherwise\n", bytes,
              had_pointer ? "with" : "without", other_bytes);
    if (other_bytes < bytes)
      m_best = std::move(other);
    else
      set_frame_pointer(had_pointer);
  }

  // Returns whether a new tiling was kept.
  bool try_retiling() {
    const SolverResult &before = first_round(*m_best);
    Retiling retiling(*m_cookbook, *m_best->body, m_best->network, before.solution);
    if (retiling.empty())
      return false;
    df_analyze();
    auto other = std::make_unique<Draft>(read(), m_best->tiles, m_quick.cuts);
    const int64_t cost = first_round(*other).cost;
    if (dump_file)
      fprintf(dump_file, ";; Feedback takes the cost from %" PRId64 " to %" PRId64 "\n",
              before.cost, cost);
    if (cost >= before.cost) {
      retiling.undo();
      df_analyze();
      // The statements are as they were, but dataflow may have added debug insns.
      m_best->body = read();
      return false;
    }
    m_best = std::move(other);
    return true;
  }

  SolverSettings m_quick;
  bool m_wants_feedback;
  std::optional<Cookbook> m_cookbook; // Of the function as it was last read.
  std::unique_ptr<Draft> m_best;
};

} // namespace

Draft::Draft(std::shared_ptr<const Body> body, std::shared_ptr<TileCache> tiles, Cuts cuts)
    : body(std::move(body)), tiles(std::move(tiles)), problem(formulate(*this->body, *this->tiles)),
      network(problem, cuts) {}

std::unique_ptr<Draft> choose_draft(const SolverSettings &settings) {
  return Drafter(settings).run();
}

int effort_for(const Network &network) {
  int affordable = effort();
  while (network.node_count() > max_nodes_by_effort.at(affordable))
    affordable--;
  return affordable;
}

} // namespace ra2ise
