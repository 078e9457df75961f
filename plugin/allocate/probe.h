// One choice of operands in memory for a sketch: the pattern that results, and its forms.
#pragma once

#include "allocate/forms.h"
#include "select/alone.h"
#include "target/constraints.h"

namespace ra2ise {

class Probe {
public:
  // Bit k of IN_MEMORY puts operand k there. If RIGID, each definition gets the very register of
  // the use of its value.
  Probe(const Sketch &sketch, uint64_t in_memory, bool rigid);

  // The insn code, 0 for an asm or an instruction that vanishes, and none if there is no match.
  int code() const { return m_code; }

  // Appends the forms to TILE. The probe must have a code, and is used up.
  void add_forms(RegisterTile &tile);

private:
  using Choice = Constraints::Choice;

  struct Candidate {
    Choice choice;
    RegisterForm form;
    bool vanishes;
  };

  // Operands that ties hold together, and the sets of registers that the first may start at.
  struct Group {
    std::vector<std::pair<int, int>> members; // Each with its distance from the first.
    std::vector<RegSet> parts;
  };

  int recognise();
  int operand_in(const_rtx x) const;
  void restrict_addresses(const Constraints &constraints);
  void restrict_address(rtx *loc, rtx mem, const std::vector<rtx *> &constrained);
  bool apply_rules(const Constraints &constraints, Choice choice, RegisterForm &form) const;
  bool apply_match(rtx a, rtx b, RegisterForm &form) const;
  bool apply_early_clobber(const Constraints &constraints, Choice choice, int position,
                           RegisterForm &form) const;
  std::optional<std::vector<Group>> find_groups(const RegisterForm &form) const;
  void price(const Constraints &constraints, const Candidate &candidate, RegisterTile &tile);
  bool is_valid_as_placed() const;
  Cost cost_as_placed(int alternative) const;

  const Sketch &m_sketch;
  rtx_insn *m_insn;
  int m_code = none;
  bool m_is_asm;
  bool m_vanishes = false;
  std::vector<rtx> m_regs; // By operand, and null in memory. Their numbers change in place.
  uint64_t m_in_address = 0;
  std::vector<std::pair<rtx, machine_mode>> m_addresses;
  std::vector<const selection::Tile *> m_tiles; // Those that may have sequences for the insn.
  RegisterForm m_base;                          // What holds in every alternative.
};

} // namespace ra2ise
