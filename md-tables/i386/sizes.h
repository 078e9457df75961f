// What the files that price x86 instructions share.
#pragma once

#include "target/sizes-target.h"

#include "predict.h"

namespace ra2ise::x86 {

// The parts of an address that decide its size.
struct Address {
  MachineOperand base;
  MachineOperand index;
  HOST_WIDE_INT displacement = 0;
  bool is_symbolic = false; // The displacement is known only to the linker.
  bool is_rip_relative = false;
  int prefixes = 0; // For the segment and the address size.
};

// An insn and the alternative that it takes.
struct Insn {
  rtx_insn *insn;
  int alternative;
};

// sizes-encoding.cc: the bytes of single instructions. MODE is the size of the operation, which
// decides the operand-size prefix and REX.W.

// The mode of an instruction whose opcode implies its operand size.
constexpr machine_mode implied_size = E_VOIDmode;

Address decompose(rtx address);

// OPCODE bytes and a ModRM byte that names REG, if there is one, and the register or memory RM.
int modrm_bytes(int opcode, machine_mode mode, const MachineOperand &reg, const MachineOperand &rm);

// The same for two operands of which either may be the one in memory.
int two_operand_bytes(int opcode, machine_mode mode, const MachineOperand &a,
                      const MachineOperand &b);

// One opcode byte, which holds or implies REG.
int short_form_bytes(machine_mode mode, const MachineOperand &reg);

// An immediate that has the size of the operation.
int full_immediate_bytes(machine_mode mode);

// An immediate in an instruction that also has a form with a sign-extended byte.
int immediate_bytes(machine_mode mode, const MachineOperand &value);

int lea_bytes(machine_mode mode, const MachineOperand &dest, const Address &address);

// One of add, adc, sub, sbb, and, or, xor and cmp.
int alu_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source);
int test_bytes(machine_mode mode, const MachineOperand &a, const MachineOperand &b);
int shift_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &count);
int mov_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source);

// sizes-integer.cc and sizes-arithmetic.cc: operations on at most a word in general registers.

// A move, push or pop, as what the peepholes make of it if they are still to come.
int word_move_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source);

// DEST = SOURCE with the sign bit copied to every bit.
int sign_fill_bytes(machine_mode mode, const MachineOperand &dest, const MachineOperand &source);

// The bytes of an insn, or nothing if it has no shape that the rules know.
std::optional<int> integer_bytes(const Insn &insn);

// sizes-pairs.cc: DEST = SOURCE on values of several words, which is split after reload.
std::optional<int> multiword_bytes(const MachineOperand &dest, rtx source);

// sizes-float.cc: the bytes of an insn, or nothing if it uses no x87, SSE, MMX or mask register.
std::optional<int> float_bytes(const Insn &insn);

inline bool optimizing_size() { return optimize_function_for_size_p(cfun) != OPTIMIZE_SIZE_NO; }

} // namespace ra2ise::x86
