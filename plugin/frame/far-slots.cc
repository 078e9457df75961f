#include "frame/far-slots.h"

#include "frame/stack-map.h"
#include "gcc/options.h"
#include "gcc/pass.h"

namespace ra2ise {
namespace {

rtx rebased_pattern(const StackMap &map, rtx_insn *insn) {
  const int64_t depth = map.at(insn).before;
  return rewrite_addresses(
      PATTERN(insn), HARD_FRAME_POINTER_REGNUM, [&](rtx sum, const StackAddress &address) {
        if (map.rebasing_gain(address, depth) == 0)
          return sum;
        rtx moved = plus_constant(Pmode, sum,
                                  map.from_stack_pointer(address, depth) - address.displacement);
        return simplify_replace_rtx(moved, hard_frame_pointer_rtx, stack_pointer_rtx);
      });
}

void rebase_far_slots() {
  if (!lever_enabled(Lever::slot_layout) || !size_metric() || !frame_pointer_needed)
    return;
  const char *reason = nullptr;
  const std::optional<StackMap> map = StackMap::build(reason);
  if (!map) {
    if (dump_file)
      fprintf(dump_file, "Far slots left to GCC: %s.\n", reason);
    return;
  }
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS (block, insn) {
      // A pop to memory would compute the address only after moving the stack pointer.
      if (!NONDEBUG_INSN_P(insn) || map->at(insn).far_addresses.empty() ||
          map->at(insn).effect.growth < 0)
        continue;
      rtx pattern = rebased_pattern(*map, insn);
      if (!rtx_equal_p(pattern, PATTERN(insn)) && accepts_pattern(insn, pattern))
        validate_change(insn, &PATTERN(insn), pattern, false);
    }
  }
}

} // namespace

// Alias analysis takes the two bases to point at different objects, and variable tracking follows
// only one. So this runs after both the scheduler and that pass.
void register_far_slots_pass() {
  add_pass({"ra2ise_far_slots", rebase_far_slots, PASS_POS_INSERT_AFTER, "vartrack"});
}

} // namespace ra2ise
