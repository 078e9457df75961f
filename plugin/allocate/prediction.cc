#include "allocate/prediction.h"

#include "gcc/function-report.h"
#include "gcc/pass.h"
#include "select/alone.h"
#include "select/price.h"
#include "target/patterns.h"
#include "target/sizes-target.h"
#include "target/sizes.h"

namespace ra2ise {
namespace {

// The insns from this one on stand for crossbars, whose copies are priced without tiles.
int first_move_uid;

// What INSN will take once it has met the peepholes and the tiles that the model counts on.
int promised_bytes(rtx_insn *insn) {
  const std::optional<int> alternative = selection::alternative_of(insn);
  if (!alternative || noop_move_p(insn))
    return 0;
  reload_completed = 0;
  const int own = insn_bytes(insn, *alternative) - elided_bytes(insn);
  reload_completed = 1;
  const auto tiles = selection::priced_tiles(PATTERN(insn));
  const bool is_copy = INSN_UID(insn) >= first_move_uid && is_register_copy(PATTERN(insn));
  if (tiles.empty() || is_copy)
    return own;
  const RegSet dying = dying_registers(insn, [](const_rtx reg) { return reg; });
  return std::min(own, selection::shortest_sequence(tiles, PATTERN(insn), dying).value_or(own));
}

void measure_body() {
  if (!function_report.model_error || report_path.empty())
    return;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (is_real_insn(insn))
      *function_report.model_error -= promised_bytes(insn);
}

} // namespace

void predict(int64_t body_bytes) {
  function_report.model_error = body_bytes;
  first_move_uid = get_max_uid();
}

void register_prediction_pass() {
  add_pass({"*ra2ise_prediction", measure_body, PASS_POS_INSERT_BEFORE, "*all-postreload"});
}

} // namespace ra2ise
