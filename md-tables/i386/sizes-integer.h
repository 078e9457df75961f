// Sizes of x86 insns on general registers, by the shape of their RTL.
#pragma once

#include "md-tables/i386/sizes.h"

namespace ra2ise::x86 {

constexpr int one_byte_opcode = 1;
constexpr int two_byte_opcode = 2;

inline bool before_peepholes() { return before_splitting() && flag_peephole2; }

inline bool has_high_byte(const MachineOperand &operand) {
  return operand.is_reg() && QI_REGNO_P(operand.regno());
}

inline bool has_low_byte(const MachineOperand &operand) {
  return has_high_byte(operand) || (TARGET_64BIT && operand.is_reg());
}

// Any instruction on ah, bh, ch or dh is as long as the same one on bl.
inline MachineOperand high_byte() { return MachineOperand::reg(BX_REG, QImode); }

inline int clear_bytes(const MachineOperand &reg) {
  const MachineOperand whole = reg.in_mode(SImode);
  return alu_bytes(SImode, whole, whole);
}

inline int extension_bytes(machine_mode mode, const MachineOperand &dest,
                           const MachineOperand &source) {
  return modrm_bytes(two_byte_opcode, mode, dest.in_mode(mode), source);
}

// One insn, taken apart into the operation that gives it its size and the side effects that
// choose among the forms of that operation.
class IntegerInsn {
public:
  explicit IntegerInsn(const Insn &insn);
  std::optional<int> bytes();

private:
  void note_side_effect(rtx effect);
  machine_mode encoded_mode(machine_mode mode) const;
  void narrow_or_widen(const MachineOperand &source);
  bool touches_flags() const { return m_clobbers_flags || m_flags_set; }

  std::optional<int> flags_only_bytes();
  std::optional<int> operation_bytes(rtx operation);
  int compare_bytes(rtx left, rtx right);
  int masked_test_bytes(rtx conjunction);
  int move_bytes(const MachineOperand &source);
  int extend_bytes(rtx extension) const;
  int add_bytes(rtx sum);
  int add_to_dest_bytes(const MachineOperand &addend) const;
  int address_bytes(rtx address) const;
  int logic_bytes(rtx operation);
  std::optional<int> partial_logic_bytes(rtx_code code, HOST_WIDE_INT mask) const;
  int shift_or_rotate_bytes(rtx operation);
  int double_shift_bytes(rtx combination) const;
  int multiply_bytes(rtx product);
  int divide_bytes(rtx quotient) const;
  int conditional_move_bytes(rtx choice) const;

  Insn m_insn;
  rtx m_set = nullptr;       // The first SET of anything but the flags.
  rtx m_flags_set = nullptr; // The SET of the flags.
  rtx m_scratch = nullptr;   // A clobbered general register.
  int m_set_count = 0;
  bool m_clobbers_flags = false;
  bool m_has_use = false;
  MachineOperand m_dest;
  machine_mode m_mode = VOIDmode;
};

} // namespace ra2ise::x86
