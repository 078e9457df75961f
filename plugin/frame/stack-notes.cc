#include "frame/stack-notes.h"

namespace ra2ise {
namespace {

void update_args_size(rtx_insn *insn, const StackPoint &point, int64_t floor) {
  if (rtx old_note = find_reg_note(insn, REG_ARGS_SIZE, NULL_RTX))
    remove_note(insn, old_note);
  if (point.effect.kind == StackEffect::Kind::reset)
    return;
  const bool moves = point.before != point.after && std::max(point.before, point.after) > floor;
  // The note on a call keeps it from being merged with one at another depth.
  if (moves || (CALL_P(insn) && !SIBLING_CALL_P(insn)))
    add_args_size_note(insn, std::max<int64_t>(point.after - floor, 0));
}

void update_binding(rtx_insn *insn, int64_t shift) {
  rtx &location = INSN_VAR_LOCATION_LOC(insn);
  if (shift == 0 || !reg_mentioned_p(stack_pointer_rtx, location))
    return;
  location = shifted(location, shift);
  df_insn_rescan(insn);
}

} // namespace

void restore_adjustments() {
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    const_rtx previous = NULL_RTX;
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS (block, insn) {
      const_rtx note =
          NONDEBUG_INSN_P(insn) ? find_reg_note(insn, REG_ARGS_SIZE, NULL_RTX) : NULL_RTX;
      if (!note)
        continue;
      rtx set = PATTERN(insn);
      if (previous && GET_CODE(set) == SET && SET_DEST(set) == stack_pointer_rtx &&
          REG_P(SET_SRC(set)) && !RTX_FRAME_RELATED_P(insn)) {
        const int64_t popped = get_args_size(previous) - get_args_size(note);
        rtx sum = gen_rtx_SET(stack_pointer_rtx, plus_constant(Pmode, stack_pointer_rtx, popped));
        if (popped != 0 && accepts_pattern(insn, sum))
          validate_change(insn, &PATTERN(insn), sum, false);
      }
      previous = note;
    }
  }
}

void describe_frame_change(rtx_insn *code, int64_t depth, int64_t floor) {
  if (frame_pointer_needed)
    return;
  for (rtx_insn *insn = code; insn; insn = NEXT_INSN(insn)) {
    const int64_t before = std::exchange(depth, depth + stack_effect(insn).growth);
    const int64_t growth = std::min(depth, floor) - std::min(before, floor);
    if (growth == 0)
      continue;
    RTX_FRAME_RELATED_P(insn) = 1;
    add_reg_note(insn, REG_CFA_ADJUST_CFA,
                 gen_rtx_SET(stack_pointer_rtx, plus_constant(Pmode, stack_pointer_rtx, -growth)));
  }
}

void update_stack_notes(const StackMap &old_map, const StackMap &new_map) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS (block, insn) {
      if (DEBUG_BIND_INSN_P(insn))
        update_binding(insn, new_map.at(insn).before - old_map.at(insn).before);
      if (!NONDEBUG_INSN_P(insn))
        continue;
      update_args_size(insn, new_map.at(insn), new_map.floor());
      for (const reg_note kind : {REG_EQUAL, REG_EQUIV})
        if (rtx note = find_reg_note(insn, kind, NULL_RTX))
          if (reg_mentioned_p(stack_pointer_rtx, XEXP(note, 0)))
            remove_note(insn, note);
    }
  }
}

} // namespace ra2ise
