// Letting the "movem" that saves or restores registers allocate or free stack as well.
//
// Its mask has the same size however many registers it names. It keeps the lowest-numbered register
// nearest the top of the stack, so scratch registers below the first saved one act as padding.
#include "frame/stack-target.h"

namespace ra2ise {
namespace {

// The registers that an insn, or a pair of them, saves or restores, in ascending order.
struct Transfer {
  std::vector<unsigned> registers;
  bool saves = false;
  rtx_insn *second = nullptr; // Two single pops take as many bytes as one "movem".
};

bool is_integer_register(const_rtx x) {
  return REG_P(x) && INT_REGNO_P(REGNO(x)) && GET_MODE(x) == SImode;
}

std::optional<unsigned> popped_register(const rtx_insn *insn) {
  if (!insn || !NONJUMP_INSN_P(insn) || !epilogue_contains(insn))
    return {};
  const_rtx set = PATTERN(insn);
  if (GET_CODE(set) != SET || !is_integer_register(SET_DEST(set)) ||
      !pop_operand(SET_SRC(set), SImode))
    return {};
  return REGNO(SET_DEST(set));
}

Transfer transfer_of(rtx_insn *insn) {
  Transfer transfer;
  // ColdFire's "movem" cannot move the stack pointer.
  if (TARGET_COLDFIRE)
    return {};
  if (const std::optional<unsigned> first = popped_register(insn)) {
    transfer.second = next_nonnote_nondebug_insn_bb(insn);
    if (const std::optional<unsigned> second = popped_register(transfer.second); second > first)
      transfer.registers = {*first, *second};
    return transfer;
  }
  const_rtx pattern = PATTERN(insn);
  if (GET_CODE(pattern) != PARALLEL || SET_DEST(XVECEXP(pattern, 0, 0)) != stack_pointer_rtx)
    return {};
  for (int index = 1; index < XVECLEN(pattern, 0); ++index) {
    const_rtx set = XVECEXP(pattern, 0, index);
    if (GET_CODE(set) != SET)
      return {};
    transfer.saves = MEM_P(SET_DEST(set));
    const_rtx reg = transfer.saves ? SET_SRC(set) : SET_DEST(set);
    if (!is_integer_register(reg))
      return {};
    transfer.registers.push_back(REGNO(reg));
  }
  return transfer;
}

// The registers that may join TRANSFER, which INSN makes, in ascending order.
std::vector<unsigned> padding_registers(rtx_insn *insn, const Transfer &transfer) {
  if (transfer.registers.empty())
    return {};
  auto_bitmap live;
  if (!transfer.saves) {
    basic_block block = BLOCK_FOR_INSN(insn);
    bitmap_copy(live, df_get_live_out(block));
    df_simulate_initialize_backwards(block, live);
    for (rtx_insn *later = BB_END(block); later != insn; later = PREV_INSN(later))
      df_simulate_one_insn_backwards(block, later, live);
  }
  std::vector<unsigned> padding;
  for (unsigned regno = 0; regno < transfer.registers.front(); ++regno)
    if (crtl->abi->clobbers_full_reg_p(regno) && !fixed_regs[regno] &&
        !bitmap_bit_p(live, static_cast<int>(regno)))
      padding.push_back(regno);
  return padding;
}

rtx stack_word(int64_t offset) {
  return gen_frame_mem(SImode, plus_constant(Pmode, stack_pointer_rtx, offset));
}

rtx movem_pattern(const std::vector<unsigned> &registers, bool saves) {
  const int64_t bytes = std::ssize(registers) * UNITS_PER_WORD;
  std::vector<rtx> sets = {gen_rtx_SET(
      stack_pointer_rtx, plus_constant(Pmode, stack_pointer_rtx, saves ? -bytes : bytes))};
  int64_t offset = saves ? -bytes : 0;
  for (const unsigned regno : registers) {
    rtx reg = gen_rtx_REG(SImode, regno);
    rtx word = stack_word(std::exchange(offset, offset + UNITS_PER_WORD));
    sets.push_back(saves ? gen_rtx_SET(word, reg) : gen_rtx_SET(reg, word));
  }
  return gen_rtx_PARALLEL(VOIDmode, gen_rtvec_v(static_cast<int>(sets.size()), sets.data()));
}

// Tells the unwinder of the true saves alone. The padding counts among the arguments.
void describe_saves(rtx_insn *insn, const std::vector<unsigned> &registers) {
  const int64_t bytes = std::ssize(registers) * UNITS_PER_WORD;
  rtx base = frame_pointer_needed ? hard_frame_pointer_rtx : stack_pointer_rtx;
  int64_t offset = frame_pointer_needed ? UNITS_PER_WORD - frame_depths()->saves : 0;
  for (const unsigned regno : registers) {
    rtx word = gen_frame_mem(SImode, plus_constant(Pmode, base, offset));
    add_reg_note(insn, REG_CFA_OFFSET, gen_rtx_SET(word, gen_rtx_REG(SImode, regno)));
    offset += UNITS_PER_WORD;
  }
  // The last note added is the first to be read.
  if (!frame_pointer_needed)
    add_reg_note(insn, REG_CFA_ADJUST_CFA, gen_rtx_SET(base, plus_constant(Pmode, base, -bytes)));
}

} // namespace

int spare_words(rtx_insn *insn) {
  return static_cast<int>(padding_registers(insn, transfer_of(insn)).size());
}

void absorb_words(rtx_insn *insn, int words) {
  const Transfer transfer = transfer_of(insn);
  std::vector<unsigned> registers = padding_registers(insn, transfer);
  registers.resize(words);
  std::ranges::copy(transfer.registers, std::back_inserter(registers));
  const bool accepted =
      validate_change(insn, &PATTERN(insn), movem_pattern(registers, transfer.saves), false);
  gcc_assert(accepted);
  if (rtx note = find_reg_note(insn, REG_INC, NULL_RTX))
    remove_note(insn, note);
  if (transfer.second)
    delete_insn(transfer.second);
  if (transfer.saves)
    describe_saves(insn, transfer.registers);
}

} // namespace ra2ise
