#include "model/problem-text.h"
#include "solve/packing.h"
#include "solve/scramble.h"
#include "solve/solver.h"

#include <filesystem>
#include <fstream>

#include "allocate/allocate.h"

#include "allocate/checker.h"
#include "allocate/draft.h"
#include "allocate/dump.h"
#include "allocate/halves.h"
#include "allocate/handoff.h"
#include "allocate/prediction.h"
#include "frame/trial.h"
#include "gcc/function-report.h"
#include "gcc/options.h"
#include "gcc/pass.h"
#include "target/patterns.h"

#include "print-rtl.h"
#include "output.h"

namespace ra2ise {
namespace {

// Beyond this many live pseudos summed over insns, the network takes too much time and memory.
constexpr int64_t max_live_points = 20'000'000;

// For testing the checker.
enum class PlantedFault { none, lost_edit, wrong_source, wrong_register };

SolverSettings settings;
std::string problem_directory;
int scramble_seed = 0;
PlantedFault planted_fault = PlantedFault::none;

// Each may be read and written, and mending the operands may add a few.
constexpr int max_asm_pseudos = 30;
static_assert(2 * max_asm_pseudos < max_operands);

int count_pseudos(const_rtx x) {
  std::set<unsigned> pseudos;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    if (*part && is_pseudo(*part))
      pseudos.insert(REGNO(*part));
  return static_cast<int>(pseudos.size());
}

// Counts the function's insns, and says why GCC must allocate it, if it must.
const char *survey(FunctionReport &report) {
  bool jumps_out = crtl->has_nonlocal_goto;
  bool has_long_asm = false;
  int64_t live_points = 0;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    const auto live = static_cast<int64_t>(bitmap_count_bits(DF_LR_IN(block)));
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS (block, insn) {
      if (!is_real_insn(insn))
        continue;
      report.insns++;
      live_points += live;
      jumps_out |= JUMP_P(insn) && find_reg_note(insn, REG_NON_LOCAL_GOTO, nullptr);
      has_long_asm |=
          asm_noperands(PATTERN(insn)) > 0 && count_pseudos(PATTERN(insn)) > max_asm_pseudos;
    }
  }
  if (const char *reason = reason_to_stand_aside())
    return reason;
  if (!lever_enabled(Lever::allocation))
    return report.finalist ? "GCC's allocation was no larger" : "allocation is disabled";
  if (seen_error())
    return "an error was reported";
  // All three replace the frame pointer under the allocator's feet.
  if (jumps_out)
    return "non-local goto";
  if (cfun->has_nonlocal_label)
    return "target of a non-local goto";
  if (crtl->calls_eh_return)
    return "__builtin_eh_return";
  if (has_long_asm)
    return "asm with more than 30 registers in its operands";
  if (live_points > max_live_points)
    return "too large";
  return nullptr;
}

void dump_problem(const Problem &problem) {
  const std::string name = std::string(lbasename(main_input_filename)) + "." +
                           targetm.strip_name_encoding(get_fnname_from_decl(current_function_decl));
  const std::filesystem::path path = std::filesystem::path(problem_directory) / (name + ".problem");
  std::ofstream file(path);
  write_problem(file, problem);
  if (!file.flush())
    fatal_error(UNKNOWN_LOCATION, "ra2ise: cannot write the problem %qs: %m", path.c_str());
}

void plant_fault(const Network &network, Solution &solution, std::vector<Edit> &edits) {
  auto shift = [&](ValueId value, Place &place) {
    place = static_cast<Place>((place + 1) % network.problem().kind_of(value).lanes().size());
  };
  if (planted_fault == PlantedFault::lost_edit && !edits.empty())
    edits.erase(edits.begin());
  if (planted_fault == PlantedFault::wrong_source && !edits.empty())
    shift(edits[0].value, edits[0].from);
  for (NodeId id = 0; planted_fault == PlantedFault::wrong_register && id < network.node_count();
       id++)
    if (network.node(id).role == Node::use && solution[id].in_register())
      return shift(network.node(id).value, solution[id].place);
}

[[noreturn]] void fail(const std::string &description) {
  fatal_error(DECL_SOURCE_LOCATION(current_function_decl), "ra2ise: cannot allocate %qs: %s",
              current_function_name(), description.c_str());
}

SolverResult find_solution(const Draft &draft) {
  const Network &network = draft.network;
  SolverResult result;
  if (scramble_seed != 0) {
    result.solution = scramble(network, scramble_seed);
    result.cost = total_cost(network, result.solution);
    return result;
  }
  settings.effort = effort_for(network);
  settings.want_bound = !report_path.empty() && settings.effort == effort();
  try {
    if (!trial_legacy.empty())
      return unpack(trial_legacy, network);
    result = solve(network, settings, draft.first_round);
    trial_legacy = pack(result);
    return result;
  } catch (const std::runtime_error &failure) {
    fail(failure.what());
  }
}

void allocate() {
  FunctionReport &report = function_report;
  report.reason = survey(report);
  if (report.reason) {
    if (dump_file)
      fprintf(dump_file, ";; Left to GCC: %s\n", report.reason);
    return;
  }

  const std::unique_ptr<Draft> draft = choose_draft(settings);
  const Body &body = *draft->body;
  const Network &network = draft->network;
  if (!problem_directory.empty())
    dump_problem(draft->problem);
  SolverResult result = find_solution(*draft);
  report.cost = result.cost;
  report.first_cost = std::max(result.first_cost, result.cost);
  report.lower_bound = result.lower_bound;
  report.ilp_optimum = result.ilp_optimum;
  if (size_metric())
    predict(result.cost - charges_due(network, result.solution));

  std::vector<Edit> edits = sequence_edits(network, result.solution);
  if (dump_file)
    dump_allocation(dump_file, body, network, result.solution, edits);
  plant_fault(network, result.solution, edits);
  df_set_flags(DF_DEFER_INSN_RESCAN);
  const Rewrite rewrite = begin_rewrite(body, network, result.solution, edits);
  if (std::optional<Fault> fault = find_fault(rewrite))
    fail("the checker found that insn " + std::to_string(INSN_UID(fault->insn)) + " " +
         fault->description);
  finish_rewrite(rewrite);
  impose(rewrite);
  df_clear_flags(DF_DEFER_INSN_RESCAN);
}

void note_repairs() {
  if (function_report.reason)
    return;
  function_report.repairs = take_back();
  remove_splits();
}

} // namespace

void register_allocation_passes() {
  add_solver_arguments(arguments(), settings);
  arguments().add_text("dump-problem", "write each function's problem to a directory",
                       problem_directory, "DIR");
  arguments().add_number("scramble", "pick a random legal allocation by this seed, for testing",
                         scramble_seed, 0, INT_MAX);
  arguments().add_choice("plant-fault", "spoil the allocation, to test the checker", planted_fault,
                         {"none", "lost-edit", "wrong-source", "wrong-register"});
  // IRA's data must survive until reload.
  add_pass(
      {"ra2ise", allocate, PASS_POS_INSERT_AFTER, "ira", RTL_PASS, TODO_do_not_ggc_collect, true});
  add_pass({"ra2ise_repairs", note_repairs, PASS_POS_INSERT_AFTER, "reload"});
  register_prediction_pass();
}

} // namespace ra2ise
