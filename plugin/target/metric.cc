#include "target/metric.h"

#include "gcc/options.h"
#include "target/sizes.h"

namespace ra2ise {
namespace {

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
  const Latencies takes = latencies();
  const_rtx set = single_set(insn);
  const bool multiplies =
      set && GET_CODE(SET_SRC(set)) == MULT &&
      !(CONST_INT_P(XEXP(SET_SRC(set), 1)) && pow2p_hwi(INTVAL(XEXP(SET_SRC(set), 1))));
  return takes.issue + bytes + takes.store * stores +
         takes.load * (count_memory(PATTERN(insn)) - stores) + (multiplies ? takes.multiply : 0);
}

} // namespace ra2ise
