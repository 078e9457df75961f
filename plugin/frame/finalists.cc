#include "frame/finalists.h"

#include "frame/frame-pointer.h"
#include "frame/target.h"
#include "frame/trial.h"
#include "gcc/options.h"
#include "gcc/pass.h"
#include "gcc/pipeline.h"
#include "gcc/function-report.h"

namespace ra2ise {
namespace {

// A departure from the plugin's usual way that suits some functions.
struct Tweak {
  const char *name;
  Flag flag = nullptr; // An optimisation of GCC's to set to VALUE, unless the user has named it.
  int value = 0;
  std::optional<Lever> lever = {};
  std::optional<bool> frame_pointer = {};
};

const std::array tweaks = {
    Tweak{"-fno-tree-ter", &gcc_options::x_flag_tree_ter},
    Tweak{"-fno-gcse", &gcc_options::x_flag_gcse},
    Tweak{.name = "whole-pipeline", .lever = Lever::pipeline},
    Tweak{"-ftree-coalesce-vars", &gcc_options::x_flag_tree_coalesce_vars, 1},
    Tweak{"-fno-cse-follow-jumps", &gcc_options::x_flag_cse_follow_jumps},
    Tweak{"-fno-if-conversion", &gcc_options::x_flag_if_conversion},
    Tweak{"-fno-forward-propagate", &gcc_options::x_flag_forward_propagate},
    Tweak{"-fno-shrink-wrap", &gcc_options::x_flag_shrink_wrap},
    Tweak{"-fno-schedule-insns2", &gcc_options::x_flag_schedule_insns_after_reload},
    Tweak{.name = "frame-pointer", .frame_pointer = true},
    Tweak{.name = "no-frame-pointer", .frame_pointer = false},
    Tweak{.name = "no-constants", .lever = Lever::constants},
    Tweak{.name = "no-tiles", .lever = Lever::tiles},
    Tweak{.name = "no-tails", .lever = Lever::tails},
    Tweak{.name = "no-allocation", .lever = Lever::allocation},
};

struct Finalist {
  bool stock = false;
  int most_effort = 1;
  std::vector<const Tweak *> tweaks;

  std::string name() const {
    std::string name = stock ? "gcc" : "ra2ise";
    for (const Tweak *tweak : tweaks)
      name += std::string(" ") + tweak->name;
    return name;
  }
};

// The report points into this.
std::string winner;

bool applies(const Tweak &tweak) {
  if (effort() == 2 && std::ranges::count(likely_tweaks(), tweak.name) == 0)
    return false;
  if (tweak.flag)
    return global_options.*tweak.flag && !is_named(tweak.flag);
  return tweak.lever ? lever_enabled(*tweak.lever) : frame_pointer_is_ours();
}

void adopt(const Finalist &finalist) {
  winner = finalist.name();
  function_report.finalist = winner.c_str();
  restraint() = {.disabled_levers = finalist.stock ? ~0U : 0, .most_effort = finalist.most_effort};
  for (const Tweak *tweak : finalist.tweaks) {
    if (tweak->flag)
      override_flag(tweak->flag, tweak->value);
    if (tweak->lever)
      restraint().disabled_levers |= 1U << static_cast<int>(*tweak->lever);
    if (tweak->frame_pointer)
      insist_on_frame_pointer(*tweak->frame_pointer);
  }
  if (finalist.stock)
    restore_register_tables();
}

void forget_winner(void *, void *) { restraint() = {}; }

class Contest {
public:
  // Tries FINALIST, which takes the lead if it is smaller than the leader, and returns its bytes.
  // Once the contest is over, this does nothing.
  int enter(const Finalist &finalist) {
    if (m_over)
      return 0;
    Trial trial = fork_trial();
    if (!trial.is_copy && dump_file)
      fprintf(dump_file, "%s, effort %d: %d bytes.\n", finalist.name().c_str(),
              finalist.most_effort, trial.bytes.value_or(-1));
    // A copy is there to compile its finalist. And a finalist that failed wins, so that the
    // failure happens again where the user sees it.
    m_over = !trial.bytes;
    // At equal size, the more effort the better the bound.
    if (m_over || std::pair(*trial.bytes, -finalist.most_effort) <
                      std::pair(m_bytes, -m_leader.most_effort)) {
      m_leader = finalist;
      m_bytes = trial.bytes.value_or(0);
      m_legacy = std::move(trial.legacy);
    }
    return trial.bytes.value_or(0);
  }

  const Finalist &leader() const { return m_leader; }
  int bytes() const { return m_bytes; }
  const std::string &legacy() const { return m_legacy; }
  bool is_over() const { return m_over; }

private:
  Finalist m_leader;
  int m_bytes = INT_MAX;
  std::string m_legacy;
  bool m_over = false;
};

// At effort 2, a function below this size is not worth a trial of each tweak.
constexpr int least_bytes_to_tweak = 100;

// More effort changes a function's size by less than this part of it, if it does harm at all.
constexpr int safe_margin = 16;

// The tweaks are tried one after another at a low effort, each on top of those that helped.
void hold_contest() {
  if (effort() < 2 || !lever_enabled(Lever::finalists) || !size_metric() || seen_error())
    return;
  Contest contest;
  const int plain_bytes = contest.enter({.most_effort = effort() - 2, .tweaks = {}});
  for (const Tweak &tweak : tweaks)
    if (applies(tweak) && (effort() > 2 || plain_bytes >= least_bytes_to_tweak)) {
      Finalist challenger = contest.leader();
      challenger.tweaks.push_back(&tweak);
      contest.enter(challenger);
    }
  const Finalist favourite = {.most_effort = effort(), .tweaks = contest.leader().tweaks};
  const int stock_bytes = contest.enter({.stock = true, .most_effort = 0, .tweaks = {}});
  if (!contest.is_over())
    function_report.stock_bytes = stock_bytes;
  // Without a trial of the favourite, GCC's passes run once less.
  const bool is_safe = !contest.is_over() && effort() == 2 &&
                       contest.bytes() + 1 + contest.bytes() / safe_margin < stock_bytes;
  if (!is_safe)
    contest.enter(favourite);
  adopt(is_safe ? favourite : contest.leader());
  if (!is_safe)
    trial_legacy = contest.legacy();
}

} // namespace

void register_finalist_passes() {
  register_trial_callbacks();
  add_pass({"ra2ise_finalists", hold_contest, PASS_POS_INSERT_BEFORE, first_pass, GIMPLE_PASS});
  register_callback("ra2ise", PLUGIN_ALL_PASSES_END, forget_winner, nullptr);
}

} // namespace ra2ise
