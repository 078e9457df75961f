// Instruction sizes on rs6000. The "length" attribute is exact for an insn that has been split, so
// only moves need rules of their own: the attribute gives their worst case.
#include "target/sizes.h"

#include "target/sizes-target.h"

#include "insn-attr.h"

namespace ra2ise {
namespace {

constexpr int instruction = 4;

bool general_reg_p(const MachineOperand &operand) {
  return operand.is_reg() && (INT_REGNO_P(operand.regno()) || operand.is_pseudo());
}

// The bytes of SET if it is a move whose size the attribute overstates.
std::optional<int> move_bytes(rtx set) {
  if (!leaf_p(SET_SRC(set)) || GET_CODE(SET_SRC(set)) == ZERO_EXTRACT ||
      GET_CODE(SET_SRC(set)) == SIGN_EXTRACT)
    return std::nullopt;
  const MachineOperand dest(SET_DEST(set));
  const MachineOperand source(SET_SRC(set));
  if (dest.is_field())
    return std::nullopt;
  if (dest.is_reg() && dest == source && before_splitting())
    return 0;
  if (general_reg_p(dest) && (CONST_SCALAR_INT_P(SET_SRC(set)) || CONST_DOUBLE_P(SET_SRC(set))))
    return instruction * num_insns_constant(SET_SRC(set), dest.mode());
  return std::nullopt;
}

} // namespace

int target_insn_bytes(rtx_insn *insn, int alternative) {
  if (GET_CODE(PATTERN(insn)) == SET)
    if (const std::optional<int> bytes = move_bytes(PATTERN(insn)))
      return *bytes;
  const ChosenAlternative chosen(insn, alternative);
  return insn_min_length(insn);
}

int jump_bytes() { return instruction; }

int asm_statement_bytes() { return instruction; }

int memory_operand_bytes(const MachineOperand &) { return 0; }

int elided_bytes(rtx_insn *) { return 0; }

int free_test_bytes(const rtx_insn *) { return 0; }

// A conditional branch that cannot reach skips over an unconditional one.
int branch_growth(const rtx_insn *jump, int distance) {
  return simplejump_p(jump) || fits_signed(distance + instruction, 16) ? 0 : instruction;
}

} // namespace ra2ise
