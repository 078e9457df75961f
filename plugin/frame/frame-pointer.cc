#include "frame/frame-pointer.h"

#include "frame/target.h"
#include "gcc/options.h"
#include "gcc/pass.h"

#include "cgraph.h"
#include "gimple.h"
#include "gimple-iterator.h"
#include "ira.h"
#include "output.h"

namespace ra2ise {
namespace {

// At link time, each function's own options hide those of the command line.
bool chosen_on_command_line = false;

// Whether some function of this unit looks at the frames of its callers.
bool unit_walks_frames = false;

// GCC's value of flag_omit_frame_pointer, while the current function runs with ours.
std::optional<int> overridden_flag;

std::optional<bool> insisted_choice;
bool negotiable = false;

// What the late rebasing of far slots would save with a frame pointer.
int far_slot_credit = 0;

bool walks_frames(const cgraph_edge *call) {
  // The argument is unknown while link-time optimisation has not read the caller's body.
  return !call->call_stmt || gimple_call_num_args(call->call_stmt) != 1 ||
         !integer_zerop(gimple_call_arg(call->call_stmt, 0));
}

void find_frame_walkers(void *, void *) {
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION (node) {
    if (fndecl_built_in_p(node->decl, BUILT_IN_FRAME_ADDRESS) ||
        fndecl_built_in_p(node->decl, BUILT_IN_RETURN_ADDRESS))
      for (const cgraph_edge *call = node->callers; call; call = call->next_caller)
        unit_walks_frames |= walks_frames(call);
  }
}

bool asm_names_frame_pointer() {
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
      if (const auto *statement = dyn_cast<gasm *>(gsi_stmt(at)))
        for (const char *name : frame_pointer_names())
          if (strcasestr(gimple_asm_string(statement), name))
            return true;
  }
  return false;
}

bool has_variable_in_frame_pointer() {
  for (tree variable : cfun->local_decls)
    if (VAR_P(variable) && DECL_HARD_REGISTER(variable)) {
      const char *name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(variable));
      if (decode_reg_name(name + (*name == '*')) == HARD_FRAME_POINTER_REGNUM)
        return true;
    }
  return false;
}

// Why the choice stays GCC's, or null if it is ours.
const char *reason_to_abstain() {
  if (!lever_enabled(Lever::frame_pointer) || !size_metric())
    return "not asked for";
  if (chosen_on_command_line || global_options_set.x_flag_omit_frame_pointer)
    return "chosen by an option";
  if (!target_negotiates_frame_pointer() || fixed_regs[HARD_FRAME_POINTER_REGNUM] ||
      call_used_or_fixed_reg_p(HARD_FRAME_POINTER_REGNUM))
    return "settled by the target";
  if (profile_flag || flag_sanitize || unit_walks_frames)
    return "the chain of frames may be walked";
  if (cfun->calls_setjmp || cfun->has_nonlocal_label || cfun->calls_eh_return)
    return "control enters or leaves abnormally";
  if (asm_names_frame_pointer() || has_variable_in_frame_pointer())
    return "the source names the register";
  return nullptr;
}

bool ira_offers_frame_pointer() {
  const std::span offered(ira_class_hard_regs[ALL_REGS], ira_class_hard_regs_num[ALL_REGS]);
  return std::ranges::count(offered, HARD_FRAME_POINTER_REGNUM) > 0;
}

// Expansion must not count on a frame pointer: with one, it drops the last stack adjustment.
void open_choice() {
  if (const char *reason = reason_to_abstain()) {
    if (dump_file)
      fprintf(dump_file, "Frame pointer left to GCC: %s.\n", reason);
    return;
  }
  overridden_flag = flag_omit_frame_pointer;
  flag_omit_frame_pointer = 1;
  // Tables that offer the register serve functions that reserve it too, as they do for alloca.
  // So they are rebuilt once for each set of target options, and seldom put back.
  if (!ira_offers_frame_pointer())
    ira_init();
}

void close_choice(void *, void *) {
  if (overridden_flag)
    flag_omit_frame_pointer = *overridden_flag;
  overridden_flag.reset();
  insisted_choice.reset();
  far_slot_credit = 0;
  negotiable = false;
}

int count_epilogues() { return static_cast<int>(EDGE_COUNT(EXIT_BLOCK_PTR_FOR_FN(cfun)->preds)); }

int estimate_far_slot_gain() {
  int gain = 0;
  subrtx_iterator::array_type array;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (NONDEBUG_INSN_P(insn))
      FOR_EACH_SUBRTX (it, array, PATTERN(insn), NONCONST) {
        if (GET_CODE(*it) == PLUS && XEXP(*it, 0) == frame_pointer_rtx && CONST_INT_P(XEXP(*it, 1)))
          gain += far_slot_gain(-INTVAL(XEXP(*it, 1)), get_frame_size());
      }
  return gain;
}

// The references to each pseudo that lives across a call, most first.
std::vector<int> references_across_calls() {
  df_note_add_problem();
  df_analyze();
  regstat_init_n_sets_and_refs();
  regstat_compute_ri();
  std::vector<int> references;
  for (int regno = FIRST_PSEUDO_REGISTER; regno < max_reg_num(); ++regno)
    if (REG_N_CALLS_CROSSED(regno) > 0)
      references.push_back(REG_N_REFS(regno));
  regstat_free_ri();
  regstat_free_n_sets_and_refs();
  std::ranges::sort(references, std::greater());
  return references;
}

// A guess, for IRA to start from, at whether shorter accesses pay for the lost register.
bool frame_pointer_pays() {
  int accesses = 0;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (NONDEBUG_INSN_P(insn) && (reg_mentioned_p(frame_pointer_rtx, PATTERN(insn)) ||
                                  reg_mentioned_p(arg_pointer_rtx, PATTERN(insn))))
      ++accesses;

  size_t preserved = 0;
  for (int regno = 0; regno < FIRST_PSEUDO_REGISTER; ++regno)
    preserved += TEST_HARD_REG_BIT(reg_class_contents[GENERAL_REGS], regno) &&
                 !call_used_or_fixed_reg_p(regno);

  // The last value that would get a preserved register is the one that the frame pointer evicts.
  const std::vector<int> references = references_across_calls();
  const bool crowded = references.size() >= preserved;
  const int evicted = crowded ? references[preserved - 1] : 0;
  if (crowded)
    accesses += std::accumulate(references.begin() + preserved, references.end(), 0);

  constexpr int bytes_per_eviction = 3;
  return accesses * frame_pointer_access_gain(get_frame_size()) >
         evicted * bytes_per_eviction + frame_overhead(true, crowded) -
             frame_overhead(false, crowded);
}

void estimate_choice() {
  if (!overridden_flag)
    return;
  // A pass that visits another function may have reloaded the options.
  flag_omit_frame_pointer = 1;
  const bool was_live = df_regs_ever_live_p(HARD_FRAME_POINTER_REGNUM);
  const bool is_soft_too = HARD_FRAME_POINTER_IS_FRAME_POINTER;
  ira_setup_eliminable_regset();
  negotiable = !frame_pointer_needed && (is_soft_too || !was_live) && !crtl->has_nonlocal_goto &&
               !TEST_HARD_REG_BIT(crtl->asm_clobbers, HARD_FRAME_POINTER_REGNUM);
  if (negotiable && lever_enabled(Lever::slot_layout))
    far_slot_credit = estimate_far_slot_gain();
  if (negotiable)
    flag_omit_frame_pointer = !(insisted_choice ? *insisted_choice : frame_pointer_pays());
  negotiable &= !insisted_choice;
  if (dump_file)
    fprintf(dump_file, "Frame pointer %s: %s.\n", negotiable ? "estimated" : "forced",
            frame_pointer_needed || !flag_omit_frame_pointer ? "kept" : "omitted");
}

} // namespace

bool frame_pointer_negotiable() { return negotiable; }

void set_frame_pointer(bool needed) {
  gcc_assert(negotiable);
  flag_omit_frame_pointer = !needed;
  df_set_regs_ever_live(HARD_FRAME_POINTER_REGNUM, false);
  ira_setup_eliminable_regset();
  gcc_assert(frame_pointer_needed == needed);
}

int frame_overhead(bool with_frame_pointer, bool has_slots) {
  // The number of slots is not known yet. Most functions that spill need two words or fewer.
  const int64_t spill_bytes = has_slots ? 2 * UNITS_PER_WORD : 0;
  return frame_code_bytes({.frame_pointer = with_frame_pointer,
                           .makes_calls = !crtl->is_leaf,
                           .slot_bytes = get_frame_size() + spill_bytes,
                           .epilogues = count_epilogues()}) -
         (with_frame_pointer ? far_slot_credit : 0);
}

int64_t next_slot_offset() {
  const int64_t edge = frame_offset;
  return FRAME_GROWS_DOWNWARD ? ROUND_DOWN(edge, UNITS_PER_WORD) - UNITS_PER_WORD
                              : ROUND_UP(edge, UNITS_PER_WORD);
}

bool frame_pointer_is_ours() { return !reason_to_abstain(); }

void insist_on_frame_pointer(bool needed) { insisted_choice = needed; }

void restore_register_tables() {
  if (!flag_omit_frame_pointer && ira_offers_frame_pointer())
    ira_init();
}

void register_frame_pointer_passes() {
  chosen_on_command_line = global_options_set.x_flag_omit_frame_pointer;
  register_callback("ra2ise", PLUGIN_ALL_IPA_PASSES_END, find_frame_walkers, nullptr);
  add_pass({"ra2ise_frame_open", open_choice, PASS_POS_INSERT_AFTER, "optimized", GIMPLE_PASS});
  add_pass({"ra2ise_frame_pointer", estimate_choice, PASS_POS_INSERT_BEFORE, "ira", RTL_PASS,
            TODO_df_finish});
  register_callback("ra2ise", PLUGIN_ALL_PASSES_END, close_choice, nullptr);
}

} // namespace ra2ise
