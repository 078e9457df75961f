#include "select/passes.h"

#include "select/branches.h"
#include "select/pointers.h"
#include "select/pool.h"
#include "select/recompare.h"
#include "select/tile.h"
#include "select/tiler.h"
#include "select/widen.h"

#include "gcc/options.h"
#include "gcc/pass.h"

namespace ra2ise::selection {
namespace {

// What skip=LIST switches off, beside the tiles.
enum class Part {
  pool,
  recompare,
  bias,
  rebase,
  hoist,
  order,
  relay,
  padding,
  widen,
  ends,
  offsets
};

Tiler tiler = Tiler::dag;
Scope scope = Scope::dominator;
unsigned skipped_parts = 0;

// __builtin_eh_return hands registers to a handler along no edge of the CFG.
bool may_work(Lever lever) { return lever_enabled(lever) && !crtl->calls_eh_return; }

// Each part trades a little speed for size.
template <Lever lever, Part part, void (*work)()> void run() {
  if (may_work(lever) && size_metric() && (skipped_parts >> static_cast<int>(part) & 1) == 0)
    work();
}

void select_early() {
  // The next two follow the chains of references as they change them.
  df_clear_flags(DF_DEFER_INSN_RESCAN);
  df_process_deferred_rescans();
  run<Lever::tiles, Part::offsets, fold_offsets>();
  run<Lever::tiles, Part::widen, widen_values>();
  if (may_work(Lever::tiles))
    tile_function(Stage::early, tiler, scope);
  run<Lever::tiles, Part::recompare, recompare>();
  run<Lever::tiles, Part::bias, bias_pointers>();
}

void select_late() {
  if (!may_work(Lever::late_tiles))
    return;
  run<Lever::late_tiles, Part::ends, share_ends>();
  run<Lever::late_tiles, Part::hoist, hoist_arms>();
  // Each round finds what the one before made dead or known.
  for (int rounds = 1 + effort(); rounds > 0; rounds--)
    if (!tile_function(Stage::late, tiler, scope))
      break;
  run<Lever::late_tiles, Part::rebase, rebase_runs>();
  tile_function(Stage::last, tiler, Scope::off);
  // Some output templates consult REG_DEAD notes.
  df_note_add_problem();
  df_analyze();
}

void remove_padding() {
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (NONJUMP_INSN_P(insn) && recog_memoized(insn) >= 0 &&
        is_padding(get_insn_name(INSN_CODE(insn))))
      SET_INSN_DELETED(insn);
}

void finish() {
  run<Lever::late_tiles, Part::padding, remove_padding>();
  run<Lever::late_tiles, Part::relay, relay_branches>();
  close_pool();
}

} // namespace

void register_passes() {
  arguments().add_choice("tiler", "how to choose among tiles", tiler,
                         {"none", "munch", "dp", "dag"});
  arguments().add_choice("vn", "how far value numbering reaches", scope,
                         {"off", "local", "superlocal", "dominator"});
  arguments().add_set("skip", "parts of instruction selection to leave out", skipped_parts,
                      {"pool", "recompare", "bias", "rebase", "hoist", "order", "relay", "padding",
                       "widen", "ends", "offsets"});

  add_pass({"ra2ise_pool", run<Lever::tiles, Part::pool, open_pool>, PASS_POS_INSERT_AFTER,
            "optimized", GIMPLE_PASS});
  add_pass({"ra2ise_tiles", select_early, PASS_POS_INSERT_BEFORE, "early_remat"});
  add_pass(
      {"ra2ise_late_tiles", select_late, PASS_POS_INSERT_BEFORE, "bbro", RTL_PASS, TODO_df_finish});
  add_pass({"ra2ise_block_order", run<Lever::late_tiles, Part::order, order_blocks>,
            PASS_POS_INSERT_AFTER, "bbro"});
  add_pass({"ra2ise_relays", finish, PASS_POS_INSERT_BEFORE, "eh_ranges"});
}

} // namespace ra2ise::selection
