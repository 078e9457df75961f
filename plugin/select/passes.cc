#include "select/passes.h"

#include "select/branches.h"
#include "select/tiler.h"

#include "gcc/options.h"
#include "gcc/pass.h"

namespace ra2ise {
namespace {

Tiler tiler = Tiler::dag;
Scope scope = Scope::dominator;
bool shortens_branches = true;

// These reach a handler with registers that no edge of the CFG accounts for.
bool has_hidden_edges() { return crtl->calls_eh_return; }

void tile_early() {
  if (lever_enabled(Lever::tiles) && !has_hidden_edges())
    tile_function(tiler, scope);
}

// Each round finds what the one before made dead or known.
void tile_late() {
  if (!lever_enabled(Lever::late_tiles) || has_hidden_edges())
    return;
  for (int rounds = 2 + effort(); rounds > 0; rounds--)
    if (!tile_function(tiler, scope))
      break;
  // Some output templates consult REG_DEAD notes.
  df_note_add_problem();
  df_analyze();
}

bool works_on_branches() {
  return shortens_branches && lever_enabled(Lever::late_tiles) && size_metric();
}

void run_order_blocks() {
  if (works_on_branches())
    order_blocks();
}

void run_relay_branches() {
  if (works_on_branches())
    relay_branches();
}

} // namespace

void register_select_passes() {
  arguments().add_choice("tiler", "how to choose among tiles", tiler,
                         {"none", "munch", "dp", "dag"});
  arguments().add_choice("vn", "how far value numbering reaches", scope,
                         {"off", "local", "superlocal", "dominator"});
  arguments().add_choice("branches", "whether to reorder blocks and relay far branches",
                         shortens_branches, {"keep", "shorten"});

  add_pass({"tiles", tile_early, PASS_POS_INSERT_BEFORE, "early_remat"});
  add_pass({"late_tiles", tile_late, PASS_POS_INSERT_BEFORE, "bbro", RTL_PASS, TODO_df_finish});
  add_pass({"block_order", run_order_blocks, PASS_POS_INSERT_AFTER, "bbro"});
  add_pass({"relays", run_relay_branches, PASS_POS_INSERT_BEFORE, "eh_ranges"});
}

} // namespace ra2ise
