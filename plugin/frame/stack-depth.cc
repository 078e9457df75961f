#include "frame/stack-depth.h"

#include "frame/depth-problem.h"
#include "frame/labelling.h"
#include "frame/stack-notes.h"
#include "frame/stack-usage.h"
#include "gcc/options.h"
#include "gcc/pass.h"

#include "cfgcleanup.h"

namespace ra2ise {
namespace {

// The cost of a byte of code. A word of stack under a call costs 1, which only breaks ties.
constexpr Labelling::Cost byte_cost = 256;

// How much deeper than with GCC alone any call may be made.
// This leaves room for a few more saves and spills within 32 bytes of stock GCC's frame.
int extra_stack_bytes = 16;

// Whether some argument of the current function's calls is stored by other means than a push.
bool builds_arguments_in_place = false;

// The cheapest way to cross a gap.
struct Crossing {
  int bytes;
  int64_t growth;
  const Site *site;
  bool stores;  // Whether the first argument is stored rather than pushed.
  int absorbed; // The words that the save pushes, or minus those that the restore pops.
};

Crossing cheapest_crossing(const Gap &gap, int64_t shift_before, int64_t shift_after) {
  Crossing best = {INT_MAX, 0, nullptr, false, 0};
  const auto consider = [&](bool stores, int absorbed) {
    const int64_t growth =
        gap.growth + shift_after - shift_before + int64_t{stores - absorbed} * UNITS_PER_WORD;
    const int penalty = stores ? gap.first_argument->store_penalty : 0;
    for (const Site &site : gap.sites)
      if (const int bytes = adjustment_bytes(growth, site.leeway) + penalty; bytes < best.bytes)
        best = {bytes, growth, &site, stores, absorbed};
  };
  for (int words = 0; words <= gap.save.words; ++words) {
    consider(false, words);
    if (gap.first_argument)
      consider(true, words);
  }
  for (int words = 1; words <= gap.restore.words; ++words)
    consider(false, -words);
  return best;
}

// The shifts that STRETCH allows. The first is 0.
std::vector<int64_t> possible_shifts(const Stretch &stretch) {
  std::vector<int64_t> shifts = {0};
  for (int64_t shift = -stretch.step; shift >= stretch.lowest; shift -= stretch.step)
    shifts.push_back(shift);
  for (int64_t shift = stretch.step; shift <= stretch.highest; shift += stretch.step)
    shifts.push_back(shift);
  return shifts;
}

Labelling::Cost stretch_cost(const StackMap &map, const Stretch &stretch, int64_t shift) {
  int bytes = 0;
  for (const StackAddress &address : stretch.slot_addresses)
    bytes += displacement_bytes(address.displacement + shift, address.indexed);
  for (const auto &[address, depth] : stretch.far_addresses)
    bytes -= map.rebasing_gain(address, depth + shift);
  return bytes * byte_cost + stretch.calls * (shift - stretch.lowest) / UNITS_PER_WORD;
}

// The shift of each stretch.
std::vector<int64_t> choose_shifts(const StackMap &map, const DepthProblem &problem) {
  Labelling labelling;
  std::vector<std::vector<int64_t>> choices;
  for (const Stretch &stretch : problem.stretches) {
    Labelling::Costs costs;
    for (const int64_t shift : choices.emplace_back(possible_shifts(stretch)))
      costs.push_back(stretch_cost(map, stretch, shift));
    labelling.add_node(std::move(costs));
  }
  for (const Gap &gap : problem.gaps) {
    // The cost depends only on the difference between the shifts.
    const Stretch &from = problem.stretches[gap.from];
    const Stretch &to = problem.stretches[gap.to];
    const int64_t least = to.lowest - from.highest;
    std::vector<Labelling::Cost> costs((to.highest - from.lowest - least) / UNITS_PER_WORD + 1, -1);
    labelling.add_edge(gap.from, gap.to, [&](int before, int after) {
      const int64_t difference = choices[gap.to][after] - choices[gap.from][before];
      Labelling::Cost &cost = costs[(difference - least) / UNITS_PER_WORD];
      if (cost < 0)
        cost = cheapest_crossing(gap, 0, difference).bytes * byte_cost;
      return cost;
    });
  }

  const std::vector<int> unshifted(choices.size(), 0);
  std::vector<int> labels = labelling.solve();
  if (labelling.cost(labels) > labelling.cost(unshifted))
    labels = unshifted;
  if (dump_file)
    fprintf(dump_file, "%zu gaps: %" PRId64 " bytes at GCC's depths, %" PRId64 " as planned.\n",
            problem.gaps.size(), labelling.cost(unshifted) / byte_cost,
            labelling.cost(labels) / byte_cost);
  std::vector<int64_t> shifts;
  for (size_t index = 0; index < labels.size(); ++index)
    shifts.push_back(choices[index][labels[index]]);
  return shifts;
}

// The pattern of INSN, the first argument of a call, as a store or a push at the depth ENTRY.
rtx first_argument_pattern(const StackMap &map, rtx_insn *insn, bool stores, int64_t entry) {
  rtx set = PATTERN(insn);
  rtx address = stores ? stack_pointer_rtx : gen_rtx_PRE_DEC(Pmode, stack_pointer_rtx);
  return gen_rtx_SET(replace_equiv_address_nv(SET_DEST(set), address),
                     shifted(SET_SRC(set), entry - map.at(insn).before));
}

// Rewrites every station, or none if the target rejects one.
bool shift_stations(const StackMap &map, const DepthProblem &problem,
                    const std::vector<int64_t> &shifts) {
  std::map<int, std::pair<rtx_insn *, rtx>> patterns;
  for (const auto &[insn, stretch] : problem.stations)
    if (shifts[stretch] != 0)
      patterns[INSN_UID(insn)] = {insn, shifted(PATTERN(insn), shifts[stretch])};
  for (const Gap &gap : problem.gaps)
    if (gap.first_argument) {
      const Crossing crossing = cheapest_crossing(gap, shifts[gap.from], shifts[gap.to]);
      rtx_insn *insn = gap.first_argument->insn;
      const int64_t entry = gap.depth + shifts[gap.from] + crossing.growth +
                            int64_t{std::max(crossing.absorbed, 0)} * UNITS_PER_WORD;
      patterns[INSN_UID(insn)] = {insn, first_argument_pattern(map, insn, crossing.stores, entry)};
    }
  for (const auto &[uid, change] : patterns)
    if (!accepts_pattern(change.first, change.second))
      return false;
  for (const auto &[uid, change] : patterns)
    validate_change(change.first, &PATTERN(change.first), change.second, true);
  return apply_change_group();
}

void cross_gap(const StackMap &map, const Gap &gap, int64_t depth, const Crossing &crossing) {
  if (crossing.absorbed != 0)
    absorb_words(crossing.absorbed > 0 ? gap.save.insn : gap.restore.insn, abs(crossing.absorbed));
  if (crossing.growth == 0)
    return;
  // The scheduler must not move an access to a slot to where the slot does not exist.
  start_sequence();
  if (depth >= map.floor() && depth + crossing.growth < map.floor())
    emit_insn(gen_blockage());
  emit_adjustment(crossing.growth, crossing.site->leeway);
  if (depth < map.floor() && gap.depth + gap.growth >= map.floor())
    emit_insn(gen_blockage());
  rtx_insn *code = get_insns();
  end_sequence();
  describe_frame_change(code, depth, map.floor());
  emit_insn_after(code, crossing.site->after);
}

const char *plan_or_refuse() {
  if (!flag_defer_pop)
    return "-fno-defer-pop asks for arguments to be popped at once";
  if (builds_arguments_in_place)
    return "arguments are built in place";
  const char *reason = unusual_stack();
  if (reason)
    return reason;
  restore_adjustments();
  const std::optional<StackMap> map = StackMap::build(reason);
  if (!map)
    return reason;
  if (map->reserves_for_callee())
    return "a callee owns stack that holds no argument";
  if (map->peak() <= map->frame().saves)
    return "the stack pointer only moves to save registers";
  df_analyze();
  const DepthProblem problem = build_depth_problem(*map, extra_stack_bytes);
  const std::vector<int64_t> shifts = choose_shifts(*map, problem);
  if (!shift_stations(*map, problem, shifts))
    return "the target rejects a shifted address";
  for (const Gap &gap : problem.gaps)
    cross_gap(*map, gap, gap.depth + shifts[gap.from],
              cheapest_crossing(gap, shifts[gap.from], shifts[gap.to]));
  for (rtx_insn *adjustment : problem.adjustments)
    delete_insn(adjustment);

  // Mapping the result afresh also checks it.
  const std::optional<StackMap> planned = StackMap::build(reason);
  if (!planned)
    internal_error("ra2ise: after planning the stack, %s", reason);
  update_stack_notes(*map, *planned);
  if (dump_file)
    fprintf(dump_file, "Peak depth: %" PRId64 " bytes, was %" PRId64 ".\n", planned->peak(),
            map->peak());
  record_stack_peak(planned->peak(), map->frame().padded);
  // Tails that differed only in their adjustments may now be equal.
  if (flag_crossjumping && lever_enabled(Lever::tails))
    cleanup_cfg(CLEANUP_CROSSJUMP);
  return nullptr;
}

bool wanted() { return lever_enabled(Lever::stack_depth) && size_metric(); }

// Until reload, slots are reached through the frame pointer. So an address that is based on the
// stack pointer belongs to an argument, whose extent and whose later uses cannot be seen.
void find_arguments_built_in_place() {
  builds_arguments_in_place = false;
  for (rtx_insn *insn = get_insns(); insn && wanted(); insn = NEXT_INSN(insn))
    if (NONJUMP_INSN_P(insn) && asm_noperands(PATTERN(insn)) < 0)
      builds_arguments_in_place |= !stack_effect(insn).addresses.empty();
}

void plan_stack_depth() {
  if (const char *reason = wanted() ? plan_or_refuse() : "not asked for"; reason && dump_file)
    fprintf(dump_file, "Stack depth left to GCC: %s.\n", reason);
  release_stack_usage();
}

} // namespace

void register_stack_depth_passes() {
  arguments().add_number("extra-stack", "bytes by which a call may be made deeper in the stack",
                         extra_stack_bytes, 0, 32);
  add_pass({"ra2ise_arguments", find_arguments_built_in_place, PASS_POS_INSERT_BEFORE, "ira"});
  add_pass({"ra2ise_hold_usage", hold_stack_usage, PASS_POS_INSERT_BEFORE, "pro_and_epilogue"});
  add_pass({"ra2ise_stack_depth", plan_stack_depth, PASS_POS_INSERT_BEFORE, "peephole2", RTL_PASS,
            TODO_df_finish});
}

} // namespace ra2ise
