// Moving the stack pointer on i386 and x86-64.
#include "frame/stack-target.h"

#include "frame/slots.h"

#include "stringpool.h"
#include "attribs.h"

#include "stringpool.h"
#include "attribs.h"

namespace ra2ise {
namespace {

// A push or a pop takes one byte, so two still beat an addition.
bool by_words(int64_t growth, const Leeway &leeway) {
  const int most = leeway.flags ? 2 : 3;
  return growth % UNITS_PER_WORD == 0 && abs_hwi(growth) <= most * UNITS_PER_WORD &&
         (growth > 0 || leeway.scratch);
}

void emit_word(bool push, const Leeway &leeway) {
  // What a push stores does not matter, but it must not make a dead register live.
  rtx reg = leeway.scratch ? gen_rtx_REG(word_mode, *leeway.scratch) : stack_pointer_rtx;
  if (push && leeway.scratch)
    emit_clobber(reg);
  rtx top =
      gen_rtx_MEM(word_mode, gen_rtx_fmt_e(push ? PRE_DEC : POST_INC, Pmode, stack_pointer_rtx));
  emit_insn(push ? gen_rtx_SET(top, reg) : gen_rtx_SET(reg, top));
}

} // namespace

std::optional<FrameDepths> frame_depths() {
  const machine_function &machine = *cfun->machine;
  const ix86_frame &frame = machine.frame;
  if (ACCUMULATE_OUTGOING_ARGS || Pmode != word_mode || TARGET_SEH || stack_realign_fp ||
      machine.func_type != TYPE_NORMAL ||
      lookup_attribute("no_caller_saved_registers",
                       TYPE_ATTRIBUTES(TREE_TYPE(current_function_decl))) ||
      machine.static_chain_on_stack || machine.call_ms2sysv || frame.save_regs_using_mov ||
      frame.nsseregs || frame.red_zone_size || (TARGET_64BIT && crtl->is_leaf) ||
      lookup_attribute("naked", DECL_ATTRIBUTES(current_function_decl)) ||
      lookup_attribute("ms_hook_prologue", DECL_ATTRIBUTES(current_function_decl)))
    return {};
  // The offsets count the return address.
  const int64_t used = used_slot_bytes();
  const int64_t slots =
      used || frame.va_arg_size ? frame.frame_pointer_offset + used : frame.reg_save_offset;
  return FrameDepths{.saves = frame.reg_save_offset - UNITS_PER_WORD,
                     .slots = slots - UNITS_PER_WORD,
                     .padded = frame.stack_pointer_offset - UNITS_PER_WORD};
}

Leeway leeway_given(const_bitmap live) {
  Leeway leeway;
  leeway.flags = !bitmap_bit_p(live, FLAGS_REG);
  for (const unsigned regno : {CX_REG, DX_REG, AX_REG})
    if (!bitmap_bit_p(live, static_cast<int>(regno)) && !fixed_regs[regno] &&
        crtl->abi->clobbers_full_reg_p(regno)) {
      leeway.scratch = regno;
      break;
    }
  return leeway;
}

int adjustment_bytes(int64_t growth, const Leeway &leeway) {
  if (growth == 0 || by_words(growth, leeway))
    return static_cast<int>(abs_hwi(growth) / UNITS_PER_WORD);
  // An addition of 128 becomes a subtraction of -128.
  if (leeway.flags)
    return (abs_hwi(growth) <= 128 ? 3 : 6) + TARGET_64BIT;
  return 3 + displacement_bytes(-growth, false) + TARGET_64BIT;
}

void emit_adjustment(int64_t growth, const Leeway &leeway) {
  if (by_words(growth, leeway)) {
    for (int64_t done = 0; done < abs_hwi(growth); done += UNITS_PER_WORD)
      emit_word(growth > 0, leeway);
    return;
  }
  rtx set = gen_rtx_SET(stack_pointer_rtx, plus_constant(Pmode, stack_pointer_rtx, -growth));
  rtx clobber = gen_hard_reg_clobber(CCmode, FLAGS_REG);
  emit_insn(leeway.flags ? gen_rtx_PARALLEL(VOIDmode, gen_rtvec(2, set, clobber)) : set);
}

int spare_words(rtx_insn *) { return 0; }

void absorb_words(rtx_insn *, int) { gcc_unreachable(); }

int displacement_bytes(int64_t displacement, bool) {
  return displacement == 0 ? 0 : IN_RANGE(displacement, -128, 127) ? 1 : 4;
}

// An index takes the SIB byte that the stack pointer always needs.
int frame_displacement_bytes(int64_t displacement, bool indexed) {
  return (IN_RANGE(displacement, -128, 127) ? 1 : 4) - !indexed;
}

std::optional<int> store_penalty(const_rtx value) {
  if (REG_P(value))
    return 2;
  if (CONST_INT_P(value) && IN_RANGE(INTVAL(value), -128, 127))
    return 5;
  return CONSTANT_P(value) ? std::optional(2) : std::nullopt;
}

} // namespace ra2ise
