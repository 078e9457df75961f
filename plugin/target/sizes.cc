// The part of insn_bytes that is the same for all targets.
#include <fnmatch.h>

#include "target/sizes.h"

#include "target/sizes-target.h"

#include "cgraph.h"

namespace ra2ise {
namespace {

int asm_bytes(rtx pattern) {
  if (const std::optional<int> bytes = stated_bytes(pattern))
    return *bytes;
  const char *text = nullptr;
  if (GET_CODE(pattern) == ASM_INPUT)
    text = XSTR(pattern, 0);
  else
    text = decode_asm_operands(pattern, nullptr, nullptr, nullptr, nullptr, nullptr);
  const int statements = asm_str_count(text);
  const Leaves operands(pattern);
  const rtx *memory = std::ranges::find_if(
      operands, [](rtx x) { return MEM_P(x) && GET_CODE(XEXP(x, 0)) != SCRATCH; });
  const bool has_address = statements > 0 && memory != operands.end();
  return statements * asm_statement_bytes() +
         (has_address ? memory_operand_bytes(MachineOperand(*memory)) : 0);
}

// Whether FUNCTION goes into plain .text, rather than a section for its name or its temperature.
bool in_plain_text_p(tree function) {
  cgraph_node *node = cgraph_node::get(function);
  if (!node || !node->definition || flag_function_sections || node->get_section() ||
      node->get_comdat_group())
    return false;
  return !flag_reorder_functions || (node->frequency != NODE_FREQUENCY_UNLIKELY_EXECUTED &&
                                     node->frequency != NODE_FREQUENCY_HOT &&
                                     !node->only_called_at_startup && !node->only_called_at_exit);
}

} // namespace

int insn_bytes(rtx_insn *insn, int alternative) {
  if (INSN_CODE(insn) >= 0 || recog_memoized(insn) >= 0)
    return target_insn_bytes(insn, alternative);
  rtx pattern = PATTERN(insn);
  return GET_CODE(pattern) == ASM_INPUT || asm_noperands(pattern) >= 0 ? asm_bytes(pattern) : 0;
}

std::optional<int> stated_bytes(rtx pattern) {
  const_rtx operands = extract_asm_operands(pattern);
  if (!operands || ASM_OPERANDS_SOURCE_LOCATION(operands) != UNKNOWN_LOCATION)
    return std::nullopt;
  const int last = ASM_OPERANDS_INPUT_LENGTH(operands) - 1;
  if (last < 0 ||
      strcmp(ASM_OPERANDS_INPUT_CONSTRAINT(operands, last), stated_bytes_constraint) != 0)
    return std::nullopt;
  return INTVAL(ASM_OPERANDS_INPUT(operands, last));
}

bool nearby_function_p(const_rtx symbol) {
  tree function = SYMBOL_REF_P(symbol) ? SYMBOL_REF_DECL(symbol) : NULL_TREE;
  if (!function || TREE_CODE(function) != FUNCTION_DECL || TREE_PUBLIC(function))
    return false;
  return function == current_function_decl ||
         (in_plain_text_p(function) && in_plain_text_p(current_function_decl));
}

std::optional<int> NameIndex::find(const rtx_insn *insn) {
  const size_t code = INSN_CODE(insn);
  if (code >= m_row_of_code.size())
    m_row_of_code.resize(code + 1, not_searched);
  int &row = m_row_of_code[code];
  if (row == not_searched)
    row = search(INSN_CODE(insn));
  return row == no_row ? std::nullopt : std::optional(row);
}

int NameIndex::search(int code) const {
  const char *name = get_insn_name(code);
  if (*name == '*')
    ++name;
  const auto match = std::ranges::find_if(
      m_names, [name](const char *wildcard) { return fnmatch(wildcard, name, 0) == 0; });
  return match == m_names.end() ? no_row : static_cast<int>(match - m_names.begin());
}

void Leaves::collect(rtx x) {
  if (leaf_p(x)) {
    if (GET_MODE_CLASS(GET_MODE(x)) != MODE_CC && m_count < m_leaves.size())
      m_leaves[m_count++] = x;
    return;
  }
  if (COMPARISON_P(x) && GET_MODE_CLASS(GET_MODE(XEXP(x, 0))) == MODE_CC)
    return;
  const char *format = GET_RTX_FORMAT(GET_CODE(x));
  for (int i = 0; format[i]; ++i)
    if (format[i] == 'e')
      collect(XEXP(x, i));
    else if (format[i] == 'E')
      for (int j = 0; j < XVECLEN(x, i); ++j)
        collect(XVECEXP(x, i, j));
}

MachineOperand Leaves::source_for(const MachineOperand &dest) const {
  MachineOperand source = MachineOperand::integer(0);
  bool dest_seen = false;
  for (rtx leaf : *this) {
    const MachineOperand operand(leaf);
    if (!dest_seen && operand == dest)
      dest_seen = true;
    else
      source = operand;
  }
  return source;
}

} // namespace ra2ise
