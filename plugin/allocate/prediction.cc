#include "allocate/prediction.h"

#include "gcc/function-report.h"
#include "gcc/pass.h"
#include "select/alone.h"
#include "select/effects.h"
#include "select/price.h"
#include "target/patterns.h"
#include "target/sizes-target.h"
#include "target/sizes.h"

namespace ra2ise {
namespace {

// The insns from this one on stand for crossbars, whose copies are priced without tiles.
int first_move_uid;

// What INSN will take once it has met the peepholes and the tiles that the model counts on. The
// registers in DEAD are not needed after it.
int promised_bytes(rtx_insn *insn, RegSet dead) {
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
  RegSet dying;
  selection::for_each_register(PATTERN(insn), [&](unsigned regno) {
    dying |= RegSet::range(static_cast<int>(regno)) & dead;
  });
  return std::min(own, selection::shortest_sequence(tiles, PATTERN(insn), dying).value_or(own));
}

void measure_body() {
  if (!function_report.model_error || report_path.empty())
    return;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    auto_bitmap live;
    bitmap_copy(live, DF_LR_OUT(block));
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS_REVERSE (block, insn) {
      HARD_REG_SET needed;
      REG_SET_TO_HARD_REG_SET(needed, live);
      if (is_real_insn(insn))
        *function_report.model_error -= promised_bytes(insn, to_reg_set(~needed));
      df_simulate_one_insn_backwards(block, insn, live);
    }
  }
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
