// Sizes of x87 and SSE insns.
#include "md-tables/i386/sizes.h"

#include "insn-attr.h"

namespace ra2ise::x86 {
namespace {

enum class Unit { general, x87, vector };

constexpr int x87_register_form = 2;

Unit unit_of(const MachineOperand &operand) {
  if (!operand.is_reg())
    return Unit::general;
  if (operand.is_pseudo()) {
    if (VECTOR_MODE_P(operand.mode()) || (SSE_FLOAT_MODE_P(operand.mode()) && TARGET_SSE_MATH))
      return Unit::vector;
    return X87_FLOAT_MODE_P(operand.mode()) ? Unit::x87 : Unit::general;
  }
  if (STACK_REGNO_P(operand.regno()))
    return Unit::x87;
  const bool is_vector =
      SSE_REGNO_P(operand.regno()) || MMX_REGNO_P(operand.regno()) || MASK_REGNO_P(operand.regno());
  return is_vector ? Unit::vector : Unit::general;
}

Unit unit_of(const Leaves &leaves) {
  for (rtx leaf : leaves)
    if (const Unit unit = unit_of(MachineOperand(leaf)); unit != Unit::general)
      return unit;
  return Unit::general;
}

int x87_access_bytes(const MachineOperand &operand) {
  return modrm_bytes(1, implied_size, {}, operand);
}

// There is no push from these units: the stack pointer moves, and then the value is stored.
int push_adjustment_bytes(const MachineOperand &dest) {
  if (!dest.is_push())
    return 0;
  return alu_bytes(Pmode, MachineOperand::reg(SP_REG, Pmode),
                   MachineOperand::integer(UNITS_PER_WORD));
}

// Extended floats and 64-bit integers have only a popping store, so a value that lives on costs
// another instruction. Before reg-stack the notes do not say which values do.
bool survives_popping_store(const Insn &insn) {
  return !before_splitting() && !find_regno_note(insn.insn, REG_DEAD, FIRST_STACK_REG);
}

int x87_bytes(const Insn &insn, rtx set, const Leaves &leaves) {
  const MachineOperand dest(SET_DEST(set));
  const MachineOperand source(SET_SRC(set));
  if (before_splitting() && dest.is_reg() && dest == source)
    return 0;

  // Each memory operand has an instruction of its own: the control words of a truncation too.
  int bytes = 0;
  for (rtx leaf : leaves)
    if (const MachineOperand operand(leaf); operand.is_memory())
      bytes += x87_access_bytes(operand);
  bytes = std::max(bytes, x87_register_form) + push_adjustment_bytes(dest);

  if (dest.is_memory() && dest.mode() == XFmode && survives_popping_store(insn))
    return bytes + x87_access_bytes(dest);
  if (dest.is_memory() && dest.mode() == DImode && survives_popping_store(insn))
    return bytes + x87_register_form;
  if (dest.is_reg() && dest.mode() == HImode && GET_CODE(SET_SRC(set)) == UNSPEC)
    return bytes + x87_register_form; // A comparison and fnstsw.
  return bytes;
}

// Whether the instruction starts with 66, F2 or F3.
bool has_mandatory_prefix(rtx_insn *insn) {
  const attr_mode mode = get_attr_mode(insn);
  if (get_attr_type(insn) == TYPE_SSECOMI)
    return mode != MODE_SF;
  return (mode != MODE_V4SF && mode != MODE_V2SF) || get_attr_prefix_data16(insn) ||
         get_attr_prefix_rep(insn);
}

int vector_bytes(const Insn &insn, rtx set) {
  const MachineOperand dest(SET_DEST(set));
  if (before_splitting() && dest.is_reg() && dest == MachineOperand(SET_SRC(set)))
    return 0;

  const ChosenAlternative chosen(insn.insn, insn.alternative);
  const attr_unit unit = chosen.is_guess() ? UNIT_UNKNOWN : get_attr_unit(insn.insn);
  const bool is_one_instruction = unit == UNIT_SSE || unit == UNIT_MMX;
  if (is_one_instruction && (TARGET_AVX || unit == UNIT_MMX))
    return insn_default_length(insn.insn);

  // The ModRM byte names the memory operand if there is one. Of the registers, what matters is
  // whether any needs a REX prefix, so take the last in the register file.
  const rtx_code code = GET_CODE(SET_SRC(set));
  const bool converts = code == FLOAT || code == FIX;
  MachineOperand reg;
  MachineOperand rm;
  machine_mode mode = implied_size;
  for (rtx x : std::span(recog_data.operand, recog_data.n_operands)) {
    const MachineOperand operand(x);
    const bool is_vector = unit_of(operand) == Unit::vector;
    if (operand.is_memory() || (operand.is_reg() && !is_vector && !rm.is_memory()))
      rm = operand.in_mode(implied_size);
    else if (is_vector && (!reg.is_reg() || operand.regno() > reg.regno()))
      reg = operand;
    if (!is_vector && GET_MODE_SIZE(operand.mode()) == 8 &&
        (operand.is_reg() || (converts && operand.mode() == DImode)))
      mode = DImode;
  }
  if (!is_one_instruction) // The sign is changed by xorps or andps, which have no prefix.
    return modrm_bytes(code == NEG || code == ABS ? 2 : 3, mode, reg, rm) +
           push_adjustment_bytes(dest);
  const int opcode = has_mandatory_prefix(insn.insn) + 2 + (get_attr_prefix_extra(insn.insn) != 0);
  return modrm_bytes(opcode, mode, reg, rm) + get_attr_length_immediate(insn.insn);
}

} // namespace

std::optional<int> float_bytes(const Insn &insn) {
  rtx set = first_effect(insn.insn);
  if (GET_CODE(set) != SET)
    return std::nullopt;
  switch (unit_of(Leaves(set))) {
  case Unit::x87:
    return x87_bytes(insn, set, Leaves(PATTERN(insn.insn)));
  case Unit::vector:
    return vector_bytes(insn, set);
  default:
    return std::nullopt;
  }
}

} // namespace ra2ise::x86
