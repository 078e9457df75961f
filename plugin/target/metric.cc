#include "target/metric.h"

#include "gcc/options.h"
#include "target/sizes.h"

namespace ra2ise {
namespace {

// Under the speed metric, bytes stand for the work of decoding, and these add to them.
constexpr Cost issue_cost = 4;
constexpr Cost load_cost = 6;
constexpr Cost store_cost = 6;

// What an operand in memory is taken to add to an asm.
constexpr Cost asm_memory_bytes = 2;

int count_memory(const_rtx x) {
  int count = 0;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    count += *part && MEM_P(*part);
  return count;
}

} // namespace

Cost metric_cost(rtx_insn *insn, int alternative) {
  const Cost bytes = INSN_CODE(insn) < 0 ? asm_memory_bytes * count_memory(PATTERN(insn))
                                         : insn_bytes(insn, alternative);
  if (size_metric())
    return bytes;
  int stores = 0;
  note_pattern_stores(
      PATTERN(insn), [](rtx x, const_rtx, void *count) { *static_cast<int *>(count) += MEM_P(x); },
      &stores);
  return issue_cost + bytes + store_cost * stores +
         load_cost * (count_memory(PATTERN(insn)) - stores);
}

} // namespace ra2ise
