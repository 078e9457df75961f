#include "gcc/pipeline.h"

#include "gcc/options.h"
#include "gcc/pass.h"

namespace ra2ise {
namespace {

std::vector<std::pair<Flag, int>> overridden;

void restore_flags(void *, void *) {
  for (const auto &[flag, value] : std::exchange(overridden, {}))
    global_options.*flag = value;
}

void trim_pipeline() {
  // Coalescing variables on the way out of SSA ties the allocator's hands: it merges values
  // itself, and only those that lose nothing by it.
  if (lever_enabled(Lever::allocation))
    override_flag(&gcc_options::x_flag_tree_coalesce_vars, 0);
  if (!lever_enabled(Lever::pipeline) || !size_metric())
    return;
  // Setting up a count register takes more insns than the loop then saves.
  override_flag(&gcc_options::x_flag_branch_on_count_reg, 0);
  // Shrink-wrapping copies blocks of up to this many jumps' length, even for size.
  override_flag(&gcc_options::x_param_max_grow_copy_bb_insns, 1);
  // The allocator keeps an invariant in a register wherever that saves bytes.
  override_flag(&gcc_options::x_flag_move_loop_invariants, 0);
}

} // namespace

void override_flag(Flag flag, int value) {
  if (!is_named(flag) && std::ranges::count(overridden, flag, &std::pair<Flag, int>::first) == 0)
    overridden.emplace_back(flag, std::exchange(global_options.*flag, value));
}

void register_pipeline_passes() {
  add_pass({"ra2ise_pipeline", trim_pipeline, PASS_POS_INSERT_BEFORE, first_pass, GIMPLE_PASS});
  register_callback("ra2ise", PLUGIN_ALL_PASSES_END, restore_flags, nullptr);
}

} // namespace ra2ise
