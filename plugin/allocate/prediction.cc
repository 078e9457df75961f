#include "allocate/prediction.h"

#include "gcc/function-report.h"
#include "gcc/pass.h"
#include "select/alone.h"
#include "target/patterns.h"
#include "target/sizes-target.h"
#include "target/sizes.h"

namespace ra2ise {
namespace {

int alternative_of(rtx_insn *insn) {
  extract_constrain_insn(insn);
  return recog_data.n_alternatives > 0 ? which_alternative : -1;
}

// What INSN will take once it has met the peepholes and the tiles that the model counts on.
int promised_bytes(rtx_insn *insn) {
  if (recog_memoized(insn) < 0 || noop_move_p(insn))
    return 0;
  const int alternative = alternative_of(insn);
  reload_completed = 0;
  const int own = insn_bytes(insn, alternative) - elided_bytes(insn);
  reload_completed = 1;
  RegSet dying;
  for (const_rtx note = REG_NOTES(insn); note; note = XEXP(note, 1))
    if (REG_NOTE_KIND(note) == REG_DEAD)
      dying.add(static_cast<int>(REGNO(XEXP(note, 0))));
  const auto tiles = selection::priced_tiles(PATTERN(insn));
  return tiles.empty()
             ? own
             : std::min(own,
                        selection::shortest_sequence(tiles, PATTERN(insn), dying).value_or(own));
}

void measure_body() {
  if (!function_report.model_error || report_path.empty())
    return;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (is_real_insn(insn))
      *function_report.model_error -= promised_bytes(insn);
}

} // namespace

void register_prediction_pass() {
  add_pass({"*ra2ise_prediction", measure_body, PASS_POS_INSERT_BEFORE, "*all-postreload"});
}

} // namespace ra2ise
