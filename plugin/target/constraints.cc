#include "target/constraints.h"

#include "ira.h"
#include "reload.h"

namespace ra2ise {

Constraints::Constraints(rtx_insn *insn, basic_block block)
    : m_preferred(get_preferred_alternatives(insn, block)) {
  extract_insn(insn);
  m_count = recog_data.n_operands;
  m_alternative_count = m_count > 0 ? recog_data.n_alternatives : 0;
  for (int i = 0; i < m_count; i++) {
    m_locs[i] = recog_data.operand_loc[i];
    m_types[i] = recog_data.operand_type[i];
    m_modes[i] = recog_data.operand_mode[i];
    if (m_commutative == none && i + 1 < m_count && strchr(recog_data.constraints[i], '%'))
      m_commutative = i;
  }
  for (int i = 0; i < recog_data.n_dups; i++)
    m_dups.emplace_back(recog_data.dup_loc[i], recog_data.dup_num[i]);
  preprocess_constraints(insn);
  m_rules = recog_op_alt;
  if (INSN_CODE(insn) < 0) {
    m_asm_rules.assign(m_rules, m_rules + ptrdiff_t{m_count} * m_alternative_count);
    m_rules = m_asm_rules.data();
  }
}

machine_mode Constraints::mode(int operand) const {
  const machine_mode own = GET_MODE(*m_locs[operand]);
  return own == VOIDmode ? m_modes[operand] : own;
}

std::vector<Constraints::Choice> Constraints::choices() const {
  if (m_alternative_count == 0)
    return {{-1, false}};
  std::vector<Choice> all;
  for (bool swapped : {false, true})
    for (int alternative = 0; alternative < m_alternative_count; alternative++)
      if (TEST_BIT(m_preferred, alternative) && (!swapped || m_commutative != none))
        all.push_back({alternative, swapped});
  return all;
}

const operand_alternative &Constraints::rule(Choice choice, int operand) const {
  static const operand_alternative anything = [] {
    operand_alternative rule{};
    rule.constraint = "";
    rule.matches = rule.matched = -1;
    rule.anything_ok = true;
    return rule;
  }();
  return choice.alternative < 0 ? anything : m_rules[choice.alternative * m_count + operand];
}

bool Constraints::is_endangered(Choice choice, int operand) const {
  rtx x = *loc(source(choice, operand));
  for (int i = 0; i < m_count && MEM_P(x) && !ira_use_lra_p; i++)
    if (rtx written = *loc(source(choice, i));
        i != operand && rule(choice, i).earlyclobber && MEM_P(written) &&
        rule(choice, operand).matches != i && !safe_from_earlyclobber(x, written))
      return true;
  return false;
}

void Constraints::apply_swap(Choice choice) const {
  if (choice.swapped)
    std::swap(*m_locs[m_commutative], *m_locs[m_commutative + 1]);
}

rtx *constrained_part(rtx *operand) {
  return UNARY_P(*operand) && GET_CODE(*operand) != VEC_DUPLICATE ? &XEXP(*operand, 0) : operand;
}

bool admits(const operand_alternative &rule, rtx x) {
  if (rule.anything_ok)
    return true;
  if (rtx reg = strip_subreg(x); REG_P(reg))
    return !firsts_within(x, RegSet::range(REGNO(reg)), class_registers(rule.cl)).empty();
  for (const char *p = rule.constraint; *p && *p != ',' && *p != '#'; p += CONSTRAINT_LEN(*p, p)) {
    if (*p == 'g') {
      if (general_operand(x, VOIDmode) || CONST_SCALAR_INT_P(x))
        return true;
    } else if (ISALPHA(*p) || *p == '<' || *p == '>') {
      const constraint_num constraint = lookup_constraint(p);
      if (constraint != CONSTRAINT__UNKNOWN && constraint_satisfied_p(x, constraint))
        return true;
    }
  }
  return false;
}

int first_register_of(const_rtx x, int first) {
  if (!SUBREG_P(x))
    return first;
  const machine_mode inner = GET_MODE(SUBREG_REG(x));
  const int part = simplify_subreg_regno(first, inner, SUBREG_BYTE(x), GET_MODE(x));
  if (part < 0 || !registers_of(inner, first).contains(registers_of(GET_MODE(x), part)))
    return none;
  return part;
}

RegSet firsts_within(const_rtx x, RegSet firsts, RegSet within) {
  RegSet result;
  for (int first : SUBREG_P(x) ? firsts : firsts &within) {
    const int part = first_register_of(x, first);
    if (part != none && within.contains(registers_of(GET_MODE(x), part)))
      result.add(first);
  }
  return result;
}

int matching_register(const_rtx x, int first) {
  const int part = first_register_of(x, first);
  const bool by_last_word = REG_WORDS_BIG_ENDIAN && SCALAR_INT_MODE_P(GET_MODE(x));
  return part + (by_last_word ? hard_regno_nregs(part, GET_MODE(x)) - 1 : 0);
}

} // namespace ra2ise
