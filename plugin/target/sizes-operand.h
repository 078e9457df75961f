// An instruction's operand as the size tables see it.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

// A register, a memory reference or a constant, without its SUBREG or STRICT_LOW_PART. Parts of an
// operand can be named without making RTL, which keeps the pricing of split insns cheap.
class MachineOperand {
public:
  // No operand at all.
  MachineOperand() = default;
  explicit MachineOperand(rtx x);

  static MachineOperand integer(HOST_WIDE_INT value);
  static MachineOperand reg(unsigned regno, machine_mode mode);

  bool is_reg() const { return m_kind == Kind::reg; }
  bool is_reg(unsigned regno) const { return is_reg() && m_value == regno; }
  bool is_pseudo() const { return is_reg() && !HARD_REGISTER_NUM_P(regno()); }
  bool is_memory() const { return m_kind == Kind::memory; }

  // Floating-point constants of at most a word count as the integer with the same bits.
  bool is_integer() const { return m_kind == Kind::integer; }
  bool is_integer(HOST_WIDE_INT value) const { return is_integer() && m_value == value; }
  bool is_integer_in(HOST_WIDE_INT low, HOST_WIDE_INT high) const {
    return is_integer() && low <= m_value && m_value <= high;
  }
  bool is_constant() const { return is_integer() || m_kind == Kind::other_constant; }

  // Whether this is a memory reference that changes its address register.
  bool is_auto_modified() const {
    return is_memory() && GET_RTX_CLASS(GET_CODE(address())) == RTX_AUTOINC;
  }
  bool is_push() const { return is_auto_modified() && moves_stack_pointer(PRE_DEC, PRE_MODIFY); }
  bool is_pop() const { return is_auto_modified() && moves_stack_pointer(POST_INC, POST_MODIFY); }

  // Whether this is a bit field of a register, such as the x86's ah.
  bool is_field() const { return m_is_field; }

  machine_mode mode() const { return m_mode; }
  unsigned regno() const { return static_cast<unsigned>(m_value); }
  HOST_WIDE_INT value() const { return m_value; }

  // The MEM or the constant.
  rtx expression() const { return m_expression; }

  // A memory operand lies at address () + offset ().
  rtx address() const { return XEXP(m_expression, 0); }
  HOST_WIDE_INT offset() const { return m_value; }

  // The same register or address, accessed in MODE.
  MachineOperand in_mode(machine_mode mode) const;

  // The memory that lies BYTES further on. Any other operand stays as it is.
  MachineOperand displaced(int bytes) const;

  // Word INDEX, in memory order, of this operand taken as a value of mode WHOLE.
  MachineOperand word(int index, machine_mode whole) const;

  // Whether both are the same register, the same memory or the same constant.
  bool operator==(const MachineOperand &other) const;

private:
  enum class Kind : unsigned char { none, reg, memory, integer, other_constant };

  void read_subreg(rtx subreg);
  bool moves_stack_pointer(rtx_code by_size, rtx_code by_amount) const;

  Kind m_kind = Kind::none;
  bool m_is_field = false;
  machine_mode m_mode = VOIDmode;
  HOST_WIDE_INT m_value = 0; // The register's number, the memory's offset or the integer.
  rtx m_expression = nullptr;
};

// Whether X is something that an MachineOperand can stand for, rather than a computation.
bool leaf_p(const_rtx x);

// The number of words in a value of MODE.
inline int words_in(machine_mode mode) { return CEIL(GET_MODE_SIZE(mode), UNITS_PER_WORD); }

} // namespace ra2ise
