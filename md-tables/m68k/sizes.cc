// Instruction sizes on the 68000, the 68020 and ColdFire: the table of names, the frame's insns,
// calls, and the choice of rules. The machine description has no "length" attribute.
#include "md-tables/m68k/sizes.h"

#include "target/sizes.h"

namespace ra2ise {
namespace m68k {
namespace {

std::optional<int> named_bytes(const rtx_insn *insn) {
#define SEQUENCE(NAME, BYTES) NAME,
  static NameIndex names({
#include "md-tables/m68k/sizes.def"
  });
#undef SEQUENCE
#define SEQUENCE(NAME, BYTES) BYTES,
  static constexpr std::array rows = {
#include "md-tables/m68k/sizes.def"
  };
#undef SEQUENCE

  const std::optional<int> index = names.find(insn);
  if (!index)
    return std::nullopt;
  int bytes = rows.at(*index);
  if (bytes == 0)
    return 0;
  MachineOperand counted; // An operand that is both read and written has one address.
  for (rtx leaf : Leaves(first_effect(insn)))
    if (const MachineOperand operand(leaf); operand.is_memory() && operand != counted) {
      bytes += memory_operand_bytes(operand);
      counted = operand;
    }
  return bytes;
}

int call_bytes(rtx call) {
  rtx function = XEXP(XEXP(call, 0), 0);
  if (flag_pic && CONSTANT_P(function))
    return 3 * word; // bsr.l
  return word + address_bytes(function);
}

// The bytes of PATTERN if it is a link or a movem.
std::optional<int> frame_bytes(rtx pattern) {
  if (GET_CODE(pattern) != PARALLEL)
    return std::nullopt;
  rtx first = XVECEXP(pattern, 0, 0);
  rtx last = XVECEXP(pattern, 0, XVECLEN(pattern, 0) - 1);
  if (GET_CODE(first) != SET || GET_CODE(last) != SET)
    return std::nullopt;
  if (SET_DEST(last) == stack_pointer_rtx && GET_CODE(SET_SRC(last)) == PLUS)
    return fits_signed(INTVAL(XEXP(SET_SRC(last), 1)) + UNITS_PER_WORD, 16) ? 2 * word : 3 * word;
  if (!MEM_P(SET_DEST(last)) && !MEM_P(SET_SRC(last)))
    return std::nullopt;
  return word +
         plain_bytes(SImode, MachineOperand(SET_DEST(first)), MachineOperand(SET_SRC(first)));
}

int set_bytes(const rtx_insn *insn, rtx set) {
  const MachineOperand dest(SET_DEST(set));
  rtx source = SET_SRC(set);
  if (dest.is_field() || !leaf_p(source) || MachineOperand(source).is_field())
    return operation_bytes(insn, dest, source);
  if (GET_CODE(SET_DEST(set)) == STRICT_LOW_PART)
    return strict_move_bytes(dest.mode(), dest, MachineOperand(source));
  return move_bytes(dest.mode(), dest, MachineOperand(source));
}

} // namespace
} // namespace m68k

int target_insn_bytes(rtx_insn *insn, int) {
  using namespace m68k;
  if (const std::optional<int> bytes = named_bytes(insn))
    return *bytes;
  if (rtx call = CALL_P(insn) ? get_call_rtx_from(insn) : nullptr)
    return call_bytes(call);
  if (rtx set = jump_set(insn))
    return jump_insn_bytes(insn, set);
  if (const std::optional<int> bytes = frame_bytes(PATTERN(insn)))
    return *bytes;

  rtx effect = first_effect(insn);
  switch (GET_CODE(effect)) {
  case SET:
    return set_bytes(insn, effect);
  case TRAP_IF:
    return word +
           (COMPARISON_P(TRAP_CONDITION(effect)) ? comparison_bytes(TRAP_CONDITION(effect)) : 0);
  case RETURN:
    return crtl->args.pops_args != 0 ? 2 * word : word;
  default:
    return word;
  }
}

int jump_bytes() { return m68k::word; }

int asm_statement_bytes() { return 2 * m68k::word; }

int memory_operand_bytes(const MachineOperand &memory) {
  return m68k::extension_bytes(memory, VOIDmode);
}

} // namespace ra2ise
