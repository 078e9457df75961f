// What each target's md-tables/*/sizes.cc provides, and the helpers that they share.
#pragma once

#include "target/sizes-operand.h"

namespace ra2ise {

// As insn_bytes, for an insn that is no asm, USE or CLOBBER.
int target_insn_bytes(rtx_insn *insn, int alternative);

// The bytes that one statement of an asm is taken to have.
int asm_statement_bytes();

// The bytes that the address of MEMORY adds to an instruction.
int memory_operand_bytes(const MachineOperand &memory);

// The bytes of INSN that "final" leaves out because of the insns before it in the chain.
int elided_bytes(rtx_insn *insn);

// The bytes that JUMP takes beyond its short form when its label lies DISTANCE bytes after the end
// of that form. It must not shrink as DISTANCE moves away from zero.
int branch_growth(const rtx_insn *jump, int distance);

// Whether the splitters and peepholes that follow allocation are still to come.
inline bool before_splitting() { return !reload_completed; }

inline bool fits_signed(HOST_WIDE_INT value, int bits) { return value == sext_hwi(value, bits); }

// The first side effect of INSN.
inline rtx first_effect(const rtx_insn *insn) {
  rtx pattern = PATTERN(insn);
  return GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
}

// The SET by which INSN jumps, if it does. Unlike pc_set, this takes a probe that is a plain INSN.
inline rtx jump_set(const rtx_insn *insn) {
  rtx effect = first_effect(insn);
  return GET_CODE(effect) == SET && SET_DEST(effect) == pc_rtx ? effect : nullptr;
}

// Whether SYMBOL is a function that the assembler finds in the current function's own section,
// and which it can therefore reach by a short displacement.
bool nearby_function_p(const_rtx symbol);

// While this lives, recog_data holds the operands of an insn and get_attr_* answer for the given
// alternative. They neither match the constraints again nor trust a cache that a probe outdated.
class ChosenAlternative {
public:
  ChosenAlternative(rtx_insn *insn, int alternative)
      : m_is_guess(alternative < 0 && insn_data[INSN_CODE(insn)].n_alternatives > 1) {
    extract_insn(insn);
    recog_data.insn = insn;
    which_alternative = std::max(alternative, 0);
  }
  ChosenAlternative(const ChosenAlternative &) = delete;
  ChosenAlternative &operator=(const ChosenAlternative &) = delete;
  ~ChosenAlternative() { recog_data.insn = nullptr; }

  // Whether the first of several alternatives stands in for an unknown one. An attribute that looks
  // at the operands may then reject them.
  bool is_guess() const { return m_is_guess; }

private:
  bool m_is_guess;
};

// Finds the rows of a sizes.def by insn code. Names serve as keys because codes differ between
// versions of GCC and most patterns have no CODE_FOR_ constant.
class NameIndex {
public:
  // NAMES holds one shell wildcard for each row. The "*" that starts an insn's name is ignored.
  explicit NameIndex(std::vector<const char *> names) : m_names(std::move(names)) {}

  // The first row that matches the name of INSN, if any does.
  std::optional<int> find(const rtx_insn *insn);

private:
  static constexpr int no_row = -1;
  static constexpr int not_searched = -2;

  int search(int code) const;

  std::vector<const char *> m_names;
  std::vector<int> m_row_of_code;
};

// The registers, memory references and constants of an expression, from left to right. Tests of
// the condition codes are passed over, and so is anything beyond the first few.
class Leaves {
public:
  explicit Leaves(rtx x) { collect(x); }

  const rtx *begin() const { return m_leaves.data(); }
  const rtx *end() const { return m_leaves.data() + m_count; }

  // The operand that a two-address instruction with result DEST names as its source: the last
  // leaf that is left once DEST has been taken out. It is the integer 0 if none is.
  MachineOperand source_for(const MachineOperand &dest) const;

private:
  void collect(rtx x);

  std::array<rtx, 6> m_leaves{};
  size_t m_count = 0;
};

} // namespace ra2ise
