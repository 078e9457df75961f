// Without a frame pointer, variable tracking restates each address in terms of the argument
// pointer, and takes that pointer's distance from the frame address with the wrong sign. So while
// it runs, an empty insn at the start claims to move the stack pointer by the difference.
#include "md-tables/m68k/locations.h"

#include "gcc/pass.h"
#include "gcc/versions.h"

namespace ra2ise {
namespace {

rtx_insn *correction = nullptr;

void add_correction() {
  basic_block first = single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun));
  if (!tracking_misplaces_slots || frame_pointer_needed || !single_pred_p(first))
    return;
  const int64_t error = int64_t{2} * ARG_POINTER_CFA_OFFSET(current_function_decl);
  correction = emit_insn_after(gen_rtx_USE(VOIDmode, const0_rtx), bb_note(first));
  RTX_FRAME_RELATED_P(correction) = 1;
  add_reg_note(correction, REG_FRAME_RELATED_EXPR,
               gen_rtx_SET(stack_pointer_rtx, plus_constant(Pmode, stack_pointer_rtx, error)));
}

void remove_correction() {
  if (correction)
    delete_insn(std::exchange(correction, nullptr));
}

} // namespace

void register_location_passes() {
  add_pass({"*ra2ise_correct", add_correction, PASS_POS_INSERT_BEFORE, "vartrack"});
  add_pass({"*ra2ise_corrected", remove_correction, PASS_POS_INSERT_AFTER, "vartrack"});
}

} // namespace ra2ise
