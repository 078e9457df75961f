// Instruction sizes on i386 and x86-64: the table of names, control flow, and the choice of rules.
#include "md-tables/i386/sizes.h"

#include "target/sizes.h"

#include "insn-attr.h"

namespace ra2ise {
namespace x86 {
namespace {

struct Row {
  int bytes_32;
  int bytes_64;
  bool is_addressed;
};

std::optional<int> named_bytes(const Insn &insn) {
#define FIXED(NAME, BYTES_32, BYTES_64) NAME,
#define ADDRESSED FIXED
  static NameIndex names({
#include "md-tables/i386/sizes.def"
  });
#undef FIXED
#undef ADDRESSED
#define FIXED(NAME, BYTES_32, BYTES_64) Row{BYTES_32, BYTES_64, false},
#define ADDRESSED(NAME, BYTES_32, BYTES_64) Row{BYTES_32, BYTES_64, true},
  static constexpr std::array rows = {
#include "md-tables/i386/sizes.def"
  };
#undef FIXED
#undef ADDRESSED

  const std::optional<int> index = names.find(insn.insn);
  if (!index)
    return std::nullopt;
  const Row &row = rows.at(*index);
  int bytes = TARGET_64BIT ? row.bytes_64 : row.bytes_32;
  if (row.is_addressed)
    for (rtx leaf : Leaves(PATTERN(insn.insn)))
      if (MEM_P(leaf))
        bytes += memory_operand_bytes(MachineOperand(leaf));
  return bytes;
}

constexpr int short_branch = 2;

int displacement_bytes() { return TARGET_16BIT ? 2 : 4; }

int call_bytes(rtx_insn *insn) {
  rtx function = XEXP(XEXP(get_call_rtx_from(insn), 0), 0);
  const machine_mode mode = TARGET_16BIT && !SIBLING_CALL_P(insn) ? SImode : implied_size;
  const MachineOperand target(function);
  if (!target.is_constant())
    return modrm_bytes(1, mode, {}, target);
  return short_form_bytes(mode, {}) + (mode == SImode ? 4 : displacement_bytes());
}

int jump_insn_bytes(rtx_insn *insn) {
  rtx set = jump_set(insn);
  if (!set || !leaf_p(SET_SRC(set)) || CONSTANT_P(SET_SRC(set)))
    return short_branch;
  const bool notrack = (flag_cf_protection & CF_BRANCH) && GET_CODE(PATTERN(insn)) == PARALLEL;
  return notrack + modrm_bytes(1, implied_size, {}, MachineOperand(SET_SRC(set)));
}

// The "length" attribute is right for most rare insns. Where it does not know it says 16.
int attribute_bytes(const Insn &insn) {
  constexpr int unknown = 16;
  constexpr int typical_sequence = 6;
  const ChosenAlternative chosen(insn.insn, insn.alternative);
  const int length = chosen.is_guess() ? unknown : insn_min_length(insn.insn);
  return length == unknown ? typical_sequence : length;
}

} // namespace
} // namespace x86

int target_insn_bytes(rtx_insn *insn, int alternative) {
  using namespace x86;
  const Insn subject = {insn, alternative};
  if (const std::optional<int> bytes = named_bytes(subject))
    return *bytes;
  if (CALL_P(insn))
    return call_bytes(insn);
  if (JUMP_P(insn) || jump_set(insn))
    return jump_insn_bytes(insn);
  if (const std::optional<int> bytes = float_bytes(subject))
    return *bytes;
  if (const std::optional<int> bytes = integer_bytes(subject))
    return *bytes;
  return attribute_bytes(subject);
}

int jump_bytes() { return x86::short_branch; }

int asm_statement_bytes() { return 3; }

int memory_operand_bytes(const MachineOperand &memory) {
  return x86::modrm_bytes(0, x86::implied_size, {}, memory) - 1;
}

int elided_bytes(rtx_insn *) { return 0; }

int free_test_bytes(const rtx_insn *) { return 0; }

int branch_growth(const rtx_insn *jump, int distance) {
  if (fits_signed(distance, 8))
    return 0;
  const int opcode = any_condjump_p(jump) ? 2 : 1;
  return opcode + x86::displacement_bytes() - x86::short_branch;
}

} // namespace ra2ise
