// What the files that price m68k instructions share.
#pragma once

#include "target/sizes-target.h"

namespace ra2ise::m68k {

// An instruction is an operation word and some extension words.
constexpr int word = 2;

// A pseudo is taken for a data register, or for a floating-point register if it needs one.
inline bool fp_reg_p(const MachineOperand &operand) {
  if (operand.is_pseudo())
    return TARGET_HARD_FLOAT && FLOAT_MODE_P(operand.mode());
  return operand.is_reg() && FP_REGNO_P(operand.regno());
}
inline bool address_reg_p(const MachineOperand &operand) {
  return operand.is_reg() && ADDRESS_REGNO_P(operand.regno());
}
inline bool data_reg_p(const MachineOperand &operand) {
  return operand.is_reg() && !address_reg_p(operand) && !fp_reg_p(operand);
}

// sizes-moves.cc: effective addresses and moves.

// The extension bytes of an effective address that computes ADDRESS + OFFSET.
int address_bytes(rtx address, HOST_WIDE_INT offset = 0);

// The extension bytes of OPERAND. MODE gives the size of an immediate.
int extension_bytes(const MachineOperand &operand, machine_mode mode);

// An operation word with the effective addresses A and B.
inline int plain_bytes(machine_mode mode, const MachineOperand &a, const MachineOperand &b = {}) {
  return word + extension_bytes(a, mode) + extension_bytes(b, mode);
}

// A move of any mode between any two places.
int move_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source);

// A move into the low part of DEST that keeps the rest.
int strict_move_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source);

// sizes-arithmetic.cc: DEST = OPERATION in the pattern of INSN.
int operation_bytes(const rtx_insn *insn, const MachineOperand &dest, rtx operation);

// sizes-branches.cc: comparisons, and the branches that they are part of.

// The instructions that set the condition codes for CONDITION.
int comparison_bytes(rtx condition);

// The insn whose first side effect is SET, which sets the program counter.
int jump_insn_bytes(const rtx_insn *insn, rtx set);

} // namespace ra2ise::m68k
