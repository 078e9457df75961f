#include "tails/merge.h"

#include "cfghooks.h"

namespace ra2ise::tails {
namespace {

// Leaves KEPT with only those attributes that hold for DROPPED too.
void merge_memory_attributes(rtx kept, rtx dropped) {
  if (MEM_ALIAS_SET(kept) != MEM_ALIAS_SET(dropped))
    set_mem_alias_set(kept, 0);
  const bool same_offset = MEM_OFFSET_KNOWN_P(kept) && MEM_OFFSET_KNOWN_P(dropped) &&
                           MEM_OFFSET(kept) == MEM_OFFSET(dropped);
  if (!mem_expr_equal_p(MEM_EXPR(kept), MEM_EXPR(dropped)) || !same_offset) {
    set_mem_expr(kept, NULL_TREE);
    clear_mem_offset(kept);
  }
  if (!MEM_SIZE_KNOWN_P(kept) || !MEM_SIZE_KNOWN_P(dropped) || MEM_SIZE(kept) != MEM_SIZE(dropped))
    clear_mem_size(kept);
  set_mem_align(kept, std::min(MEM_ALIGN(kept), MEM_ALIGN(dropped)));
  MEM_READONLY_P(kept) &= MEM_READONLY_P(dropped);
  MEM_NOTRAP_P(kept) &= MEM_NOTRAP_P(dropped);
  MEM_POINTER(kept) &= MEM_POINTER(dropped);
}

bool shares_constant_note(const rtx_insn *insn, const_rtx note) {
  const_rtx twin = find_reg_note(insn, REG_NOTE_KIND(note), nullptr);
  return twin && CONSTANT_P(XEXP(note, 0)) && rtx_equal_p(XEXP(note, 0), XEXP(twin, 0));
}

// Takes back what KEPT claims about itself, where that may be untrue of the other path.
void weaken(rtx_insn *kept, rtx_insn *dropped, const Comparison &comparison) {
  for (const auto &[kept_memory, dropped_memory] : comparison.memories)
    merge_memory_attributes(kept_memory, dropped_memory);
  for (const Correspondence &operand : comparison.operands)
    if (operand.access != Correspondence::Access::read && operand.kept != operand.dropped &&
        REG_POINTER(operand.kept))
      REG_POINTER(operand.kept) = REG_POINTER(operand.dropped);

  for (rtx note = REG_NOTES(kept); note;) {
    rtx next = XEXP(note, 1);
    if (optional_note_p(REG_NOTE_KIND(note)) && !shares_constant_note(dropped, note))
      remove_note(kept, note);
    note = next;
  }
}

// INSN stays behind while insns before it move down, so what it says about values may go stale.
void forget_values(rtx_insn *insn) {
  if (DEBUG_BIND_INSN_P(insn) && !CONSTANT_P(INSN_VAR_LOCATION_LOC(insn))) {
    INSN_VAR_LOCATION_LOC(insn) = gen_rtx_UNKNOWN_VAR_LOC();
    df_insn_rescan_debug_internal(insn);
  } else if (NONDEBUG_INSN_P(insn))
    if (rtx note = find_reg_note(insn, REG_EQUAL, nullptr); note && !CONSTANT_P(XEXP(note, 0)))
      remove_note(insn, note);
}

// Gathers TAIL, which is given last insn first, at the end of BLOCK and splits it off. LOADS, a
// sequence of insns, ends what remains. Returns the edge between the two parts.
edge split_off(basic_block block, const std::vector<rtx_insn *> &tail, rtx_insn *loads) {
  size_t to_find = tail.size();
  for (rtx_insn *insn = BB_END(block); to_find > 0; insn = PREV_INSN(insn))
    if (std::ranges::find(tail, insn) != tail.end())
      --to_find;
    else
      forget_values(insn);

  rtx_insn *end = BB_END(block);
  rtx_insn *cut = control_flow_insn_p(end) ? emit_note_before(NOTE_INSN_DELETED, end)
                                           : emit_note_after(NOTE_INSN_DELETED, end);
  if (!control_flow_insn_p(end))
    BB_END(block) = cut;
  set_block_for_insn(cut, block);
  for (rtx_insn *insn : tail)
    if (!control_flow_insn_p(insn))
      reorder_insns(insn, insn, cut);
  emit_insn_before_setloc(loads, cut, INSN_LOCATION(tail.back()));
  return split_block(block, cut);
}

// The insns that set the parameters to the values that one path has for them.
rtx_insn *parameter_loads(const Match &match, const std::vector<rtx> &pseudos,
                          rtx Parameter::*side) {
  start_sequence();
  for (size_t i = 0; i < pseudos.size(); ++i)
    if (rtx value = match.parameters[i].*side; value != pseudos[i])
      emit_insn(gen_rtx_SET(pseudos[i], copy_rtx(value)));
  rtx_insn *loads = get_insns();
  end_sequence();
  return loads;
}

// The insns of BLOCK if all of them set parameters to constants or pseudos, and otherwise none.
std::vector<rtx_insn *> only_loads(basic_block block, unsigned first_parameter) {
  std::vector<rtx_insn *> loads;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS (block, insn) {
    if (!NONDEBUG_INSN_P(insn) || simplejump_p(insn))
      continue;
    const_rtx set = PATTERN(insn);
    if (GET_CODE(set) != SET || !REG_P(SET_DEST(set)) || REGNO(SET_DEST(set)) < first_parameter ||
        !(pseudo_p(SET_SRC(set)) || CONSTANT_P(SET_SRC(set))))
      return {};
    loads.push_back(insn);
  }
  return loads;
}

bool comparison_insn_p(const rtx_insn *insn) {
  const_rtx set = PATTERN(insn);
  return GET_CODE(set) == SET && GET_CODE(SET_SRC(set)) == COMPARE;
}

} // namespace

basic_block merge_tails(basic_block kept, basic_block dropped, const Match &match) {
  std::vector<rtx_insn *> kept_tail;
  std::vector<rtx_insn *> dropped_tail;
  std::vector<Comparison> comparisons;
  for (const auto &[kept_insn, dropped_insn, passing] : match.insns) {
    kept_tail.push_back(kept_insn);
    dropped_tail.push_back(dropped_insn);
    comparisons.push_back(compare_insns(kept_insn, dropped_insn, passing).value());
  }

  std::vector<rtx> pseudos;
  for (const Parameter &parameter : match.parameters) {
    pseudos.push_back(parameter.reuses_kept ? parameter.kept : gen_reg_rtx(parameter.mode));
    for (const auto &[insn, location] : parameter.uses)
      validate_change(insn, location, pseudos.back(), true);
  }
  if (!apply_change_group())
    return nullptr;
  for (size_t i = 0; i < comparisons.size(); ++i)
    weaken(kept_tail[i], dropped_tail[i], comparisons[i]);

  basic_block shared =
      split_off(kept, kept_tail, parameter_loads(match, pseudos, &Parameter::kept))->dest;
  edge onwards =
      split_off(dropped, dropped_tail, parameter_loads(match, pseudos, &Parameter::dropped));
  basic_block unused = onwards->dest;
  shared->count += dropped->count;
  redirect_edge_and_branch_force(onwards, shared);
  delete_basic_block(unused);
  return shared;
}

bool hoist_parameters(basic_block block, unsigned first_parameter) {
  const std::vector<rtx_insn *> loads = only_loads(block, first_parameter);
  // Copies alone are better left where the allocator may remove them.
  if (std::ranges::none_of(loads,
                           [](rtx_insn *load) { return CONSTANT_P(SET_SRC(PATTERN(load))); }) ||
      !single_pred_p(block))
    return false;
  basic_block above = single_pred(block);
  rtx_insn *jump = BB_END(above);
  if (!jump || !JUMP_P(jump) || !any_condjump_p(jump) || !onlyjump_p(jump))
    return false;

  // Between a comparison and its jump, a load could not take a form that changes the flags.
  rtx_insn *previous = prev_nonnote_nondebug_insn_bb(jump);
  rtx_insn *first = previous && comparison_insn_p(previous) ? previous : jump;
  bitmap live = df_get_live_out(above);
  for (rtx_insn *load : loads) {
    const_rtx parameter = SET_DEST(PATTERN(load));
    if (bitmap_bit_p(live, REGNO(parameter)) || reg_mentioned_p(parameter, PATTERN(first)) ||
        reg_mentioned_p(parameter, PATTERN(jump)))
      return false;
  }
  for (rtx_insn *load : loads) {
    bitmap_set_bit(live, REGNO(SET_DEST(PATTERN(load))));
    reorder_insns(load, load, PREV_INSN(first));
  }
  return true;
}

} // namespace ra2ise::tails
