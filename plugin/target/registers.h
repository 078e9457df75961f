// What the allocator needs to know about registers. md-tables/ implements the first half for each
// target.
#pragma once

#include "model/problem.h"

#include "gcc/gcc.h"

namespace ra2ise {

// The registers in which values of MODE live unless an instruction demands others.
RegSet natural_registers(machine_mode mode);

// Registers that a value gets only if they make one of its instructions shorter.
RegSet optional_registers();

// Registers that cost more to keep across a join of paths than the model can see.
RegSet unwelcome_at_joins();

enum class Role { operand, address, in_sequence };

// A partition of the registers such that, within an alternative of an instruction, an operand
// costs the same in all registers of a part. Registers in no part form one more.
std::span<const RegSet> encodings(Role role);

// A partition of the registers such that the cost of a move depends only on the parts of its ends.
std::span<const RegSet> banks();

// The bytes that it takes to save and restore the registers of SAVED, in a function that ends in
// RETURNS returns and TAIL_CALLS tail calls.
std::vector<Charge> save_charges(RegSet saved, int returns, int tail_calls);

// Whether a call through a register does no more than a direct one, and needs nothing of the
// callee.
bool indirect_calls_are_plain();

// An estimate of what elimination adds to an offset from the soft frame pointer or, if ARGUMENTS,
// from the argument pointer.
int64_t elimination_offset(bool arguments);

static_assert(FIRST_PSEUDO_REGISTER <= RegSet::capacity);

inline RegSet to_reg_set(const HARD_REG_SET &set) {
  std::array<uint64_t, 2> words{};
  static_assert(sizeof set <= sizeof words && sizeof(HARD_REG_ELT_TYPE) == sizeof words[0]);
  memcpy(words.data(), &set, sizeof set);
  return RegSet::from_words(words[0], words[1]);
}

inline RegSet class_registers(reg_class which) { return to_reg_set(reg_class_contents[which]); }

// The registers that a value of MODE takes if it starts at FIRST.
inline RegSet registers_of(machine_mode mode, int first) {
  return RegSet::range(first, hard_regno_nregs(first, mode));
}

// The registers at which a value of MODE can start and lie wholly in WITHIN and in one bank.
RegSet first_registers(machine_mode mode, RegSet within);

// The index in banks () of the part that holds REG, or their count if none does.
int bank_of(int reg);

// A charge for REGS, in that order, that rises with each further register by each of STEPS in
// turn. The last step repeats.
Charge make_charge(std::vector<int> regs, bool ranked, std::initializer_list<Cost> steps);

// The members of REGS in increasing order.
std::vector<int> to_vector(RegSet regs);

// Whether X is the soft frame pointer or the argument pointer.
inline bool is_frame_register(const_rtx x) {
  return REG_P(x) && (REGNO(x) == FRAME_POINTER_REGNUM || REGNO(x) == ARG_POINTER_REGNUM);
}

inline bool is_pseudo(const_rtx x) { return REG_P(x) && !HARD_REGISTER_P(x); }

} // namespace ra2ise
