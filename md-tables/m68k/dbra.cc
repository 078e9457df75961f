#include "md-tables/m68k/dbra.h"

#include "gcc/options.h"
#include "gcc/pass.h"

#include "cfghooks.h"
#include "cfgcleanup.h"
#include "cfgloop.h"
#include "dominance.h"
#include "dumpfile.h"

namespace ra2ise {
namespace {

// A counter up to this is loaded by moveq. With dbra, that makes six bytes.
constexpr int64_t most_repeats = 127;

// Whether it takes more than six bytes to make BOUND, compare with it and branch.
bool is_dear_bound(const_rtx bound, const loop *around) {
  if (CONSTANT_P(bound))
    return !CONST_INT_P(bound) || !IN_RANGE(INTVAL(bound), INT16_MIN, INT16_MAX);
  if (!REG_P(bound) || HARD_REGISTER_P(bound) || DF_REG_DEF_COUNT(REGNO(bound)) != 1)
    return false;
  int uses = 0;
  for (df_ref use = DF_REG_USE_CHAIN(REGNO(bound)); use; use = DF_REF_NEXT_REG(use))
    uses += !DEBUG_INSN_P(DF_REF_INSN(use));
  rtx_insn *definition = DF_REF_INSN(DF_REG_DEF_CHAIN(REGNO(bound)));
  const_rtx set = single_set(definition);
  return uses == 1 && set && !flow_bb_inside_loop_p(around, BLOCK_FOR_INSN(definition)) &&
         (GET_CODE(SET_SRC(set)) == PLUS ||
          (CONSTANT_P(SET_SRC(set)) && is_dear_bound(SET_SRC(set), around)));
}

// Whether JUMP is a plain conditional branch with a bound that dbra would beat.
bool has_dear_test(rtx_insn *jump, const loop *around) {
  if (!any_condjump_p(jump) || !onlyjump_p(jump))
    return false;
  const_rtx test = XEXP(SET_SRC(pc_set(jump)), 0);
  return (GET_CODE(test) == NE || GET_CODE(test) == EQ) && REG_P(XEXP(test, 0)) &&
         (is_dear_bound(XEXP(test, 0), around) || is_dear_bound(XEXP(test, 1), around));
}

rtx count_down(rtx counter, rtx label) {
  rtx choice = gen_rtx_IF_THEN_ELSE(VOIDmode, gen_rtx_NE(VOIDmode, counter, const0_rtx),
                                    gen_rtx_LABEL_REF(VOIDmode, label), pc_rtx);
  rtx step = gen_rtx_SET(counter, gen_rtx_PLUS(HImode, counter, constm1_rtx));
  return gen_rtx_PARALLEL(VOIDmode, gen_rtvec(2, gen_rtx_SET(pc_rtx, choice), step));
}

void try_counting(loop *around) {
  edge exit = single_exit(around);
  // The test must be the last thing in the loop, since dbra cannot be reversed.
  if (!exit || !single_pred_p(around->latch) || single_pred(around->latch) != exit->src ||
      !contains_no_active_insn_p(around->latch) || !(exit->flags & EDGE_FALLTHRU) ||
      !JUMP_P(BB_END(exit->src)) || !has_dear_test(BB_END(exit->src), around))
    return;
  const niter_desc *count = get_simple_loop_desc(around);
  if (!count->simple_p || !count->const_iter || count->out_edge != exit || count->assumptions ||
      count->noloop_assumptions || count->infinite || count->niter > most_repeats)
    return;
  rtx_insn *jump = BB_END(exit->src);
  rtx counter = gen_reg_rtx(HImode);
  if (!validate_change(jump, &PATTERN(jump), count_down(counter, JUMP_LABEL(jump)), false))
    return;
  emit_insn_after(gen_rtx_SET(counter, GEN_INT(count->niter)),
                  BB_END(loop_preheader_edge(around)->src));
  if (dump_enabled_p())
    dump_printf_loc(MSG_NOTE, jump, "loop counts down from %wu\n", count->niter);
}

// Where a loop runs a known few times, a counter replaces the comparison that ends it.
void count_loops() {
  if (TARGET_COLDFIRE || !lever_enabled(Lever::tiles) || !size_metric() ||
      number_of_loops(cfun) <= 1 ||
      (global_options_set.x_flag_branch_on_count_reg && !flag_branch_on_count_reg))
    return;
  loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_FALLTHRU_PREHEADERS | LOOPS_HAVE_RECORDED_EXITS);
  df_analyze();
  for (loop *around : loops_list(cfun, 0))
    try_counting(around);
  iv_analysis_done();
  loop_optimizer_finalize();
  free_dominance_info(CDI_DOMINATORS);
}

// The machine description has no insn that branches on a borrow, so this one is an asm. It comes
// last, and until then the size tables stand in for it.
void shorten_long_counts() {
  if (!shortens_long_counts())
    return;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
    const_rtx pattern = JUMP_P(insn) && INSN_CODE(insn) >= 0 ? PATTERN(insn) : pc_rtx;
    if (GET_CODE(pattern) != PARALLEL || GET_CODE(XVECEXP(pattern, 0, 1)) != SET)
      continue;
    rtx counter = SET_DEST(XVECEXP(pattern, 0, 1));
    if (GET_MODE(counter) != SImode || !DATA_REG_P(counter))
      continue;
    rtx text = gen_rtx_ASM_OPERANDS(
        SImode, "subq%.l #1,%0\n\tjcc %l1", "=d", 0, rtvec_alloc(0), rtvec_alloc(0),
        gen_rtvec(1, gen_rtx_LABEL_REF(Pmode, JUMP_LABEL(insn))), UNKNOWN_LOCATION);
    PATTERN(insn) = gen_rtx_SET(counter, text);
    INSN_CODE(insn) = -1;
  }
}

} // namespace

bool shortens_long_counts() {
  return plugin_enabled() && lever_enabled(Lever::late_tiles) && size_metric();
}

void register_dbra_passes() {
  add_pass({"ra2ise_dbra", count_loops, PASS_POS_INSERT_BEFORE, "loop2", RTL_PASS, TODO_df_finish});
  add_pass({"ra2ise_long_counts", shorten_long_counts, PASS_POS_INSERT_BEFORE, "final"});
}

} // namespace ra2ise
