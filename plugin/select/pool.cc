#include "select/pool.h"

#include "gcc/gcc.h"

#include "gimple.h"
#include "gimple-iterator.h"

namespace ra2ise::selection {
namespace {

// The anchor takes two insns and a register, and each use then saves one.
constexpr size_t fewest_constants = 5;

// What flag_merge_constants was before the pool was opened.
std::optional<int> merging;

size_t count_constants() {
  size_t count = 0;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, cfun) {
    for (gimple_stmt_iterator iter = gsi_start_nondebug_bb(bb); !gsi_end_p(iter);
         gsi_next_nondebug(&iter)) {
      const gimple *statement = gsi_stmt(iter);
      for (unsigned i = 0; i < gimple_num_ops(statement); i++) {
        const_tree operand = gimple_op(statement, i);
        if (operand && TREE_CODE(operand) == ADDR_EXPR)
          operand = get_base_address(TREE_OPERAND(operand, 0));
        if (operand && (TREE_CODE(operand) == STRING_CST || TREE_CODE(operand) == REAL_CST))
          count++;
      }
    }
  }
  return count;
}

} // namespace

void open_pool() {
  close_pool();
  // With -fdata-sections the user wants the linker to drop the constants of unused functions.
  if (!flag_section_anchors || flag_data_sections || global_options_set.x_flag_merge_constants ||
      count_constants() < fewest_constants)
    return;
  merging = std::exchange(flag_merge_constants, 0);
}

void close_pool() {
  flag_merge_constants = std::exchange(merging, std::nullopt).value_or(flag_merge_constants);
}

} // namespace ra2ise::selection
