// Moving the stack pointer on m68k and ColdFire.
#include "frame/stack-target.h"

namespace ra2ise {

std::optional<FrameDepths> frame_depths() {
  if (m68k_get_function_kind(current_function_decl) != m68k_fk_normal_function)
    return {};
  const int64_t link = frame_pointer_needed ? UNITS_PER_WORD : 0;
  const int64_t frame = m68k_initial_elimination_offset(FRAME_POINTER_REGNUM, STACK_POINTER_REGNUM);
  // The slots are allocated first, by "link" if there is one, and the registers saved below them.
  const bool only_slots = !frame_pointer_needed && frame == ROUND_UP(get_frame_size(), 4);
  return FrameDepths{
      .saves = only_slots ? 0 : link + frame, .slots = link + frame, .padded = link + frame};
}

// Arithmetic on an address register leaves the condition codes alone.
Leeway leeway_given(const_bitmap) { return {}; }

// "addq" reaches 8, and "lea" 16 bits.
int adjustment_bytes(int64_t growth, const Leeway &) {
  return growth == 0 ? 0 : abs_hwi(growth) <= 8 ? 2 : abs_hwi(growth) < 0x8000 ? 4 : 6;
}

void emit_adjustment(int64_t growth, const Leeway &) {
  emit_insn(gen_rtx_SET(stack_pointer_rtx, plus_constant(Pmode, stack_pointer_rtx, -growth)));
}

int displacement_bytes(int64_t displacement, bool indexed) {
  if (!IN_RANGE(displacement, -0x8000, 0x7fff))
    return indexed ? 4 : 6;
  return (indexed ? IN_RANGE(displacement, -128, 127) : displacement == 0) ? 0 : 2;
}

int frame_displacement_bytes(int64_t displacement, bool indexed) {
  return displacement_bytes(displacement, indexed);
}

std::optional<int> store_penalty(const_rtx value) {
  if (GET_CODE(value) == PLUS)
    return {};
  if (!CONST_INT_P(value) || value == const0_rtx || valid_mov3q_const(INTVAL(value)))
    return 0;
  // "pea" takes 16-bit constants. "moveq" and a store equal it, if a data register is free.
  return IN_RANGE(INTVAL(value), -128, 127) ? 1 : IN_RANGE(INTVAL(value), -0x8000, 0x7fff) ? 2 : 0;
}

} // namespace ra2ise
