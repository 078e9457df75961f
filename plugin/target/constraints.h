// Reading the constraints of the machine description.
#pragma once

#include "target/registers.h"

namespace ra2ise {

// The operands of an instruction and their alternatives, safe from later uses of recog_data.
class Constraints {
public:
  // INSN is an asm or has a valid INSN_CODE. It would stand in BLOCK.
  Constraints(rtx_insn *insn, basic_block block);

  int operand_count() const { return m_count; }
  rtx *loc(int operand) const { return m_locs[operand]; }
  op_type type(int operand) const { return m_types[operand]; }

  // The mode of the operand, even if it is a constant.
  machine_mode mode(int operand) const;

  // The match_dups of operands, each with the operand's number.
  const std::vector<std::pair<rtx *, int>> &dups() const { return m_dups; }

  // An alternative, with the commutative operands as written or exchanged.
  struct Choice {
    int alternative;
    bool swapped;
  };

  // The choices that reload may make. The alternative is -1 if there are no constraints.
  std::vector<Choice> choices() const;

  // The operand whose rtx stands in position OPERAND under CHOICE.
  int source(Choice choice, int operand) const {
    if (!choice.swapped || (operand != m_commutative && operand != m_commutative + 1))
      return operand;
    return 2 * m_commutative + 1 - operand;
  }

  const operand_alternative &rule(Choice choice, int operand) const;

  // Whether OPERAND is memory that reload fears may overlap memory which CHOICE writes early.
  bool is_endangered(Choice choice, int operand) const;

  // Exchanges the commutative operands in the instruction, if CHOICE does.
  void apply_swap(Choice choice) const;

private:
  int m_count;
  int m_alternative_count;
  int m_commutative = none;
  alternative_mask m_preferred;
  std::array<rtx *, MAX_RECOG_OPERANDS> m_locs;
  std::array<op_type, MAX_RECOG_OPERANDS> m_types;
  std::array<machine_mode, MAX_RECOG_OPERANDS> m_modes;
  std::vector<std::pair<rtx *, int>> m_dups;
  const operand_alternative *m_rules;
  std::vector<operand_alternative> m_asm_rules;
};

// The part of an operand that its constraint is about: what is under a unary operator.
rtx *constrained_part(rtx *operand);

// X, or what X is a subreg of.
inline rtx strip_subreg(rtx x) { return SUBREG_P(x) ? SUBREG_REG(x) : x; }

// Whether RULE admits X, which is not a pseudo, without regard to a match with another operand.
bool admits(const operand_alternative &rule, rtx x);

// The first hard register of X, a register or a subreg of one, if that register starts at FIRST.
// Returns none if X does not lie within whole registers there.
int first_register_of(const_rtx x, int first);

// Those of FIRSTS at which the register in X can start so that X lies within WITHIN.
RegSet firsts_within(const_rtx x, RegSet firsts, RegSet within);

// The register by which a matching constraint compares X, if the register in X starts at FIRST.
int matching_register(const_rtx x, int first);

} // namespace ra2ise
