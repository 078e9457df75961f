// Frames on i386 and x86-64.
#include "frame/target.h"

#include "frame/far-slots.h"
#include "frame/slot-order.h"
#include "frame/spills.h"
#include "frame/stack-depth.h"
#include "md-tables/i386/peepholes.h"

namespace ra2ise {
namespace {

// The shortest code that moves the stack pointer by BYTES: pushes or pops, or else an addition.
int adjustment_bytes(int64_t bytes) {
  if (bytes <= 2 * UNITS_PER_WORD)
    return static_cast<int>(CEIL(bytes, UNITS_PER_WORD));
  return (bytes <= 128 ? 3 : 6) + TARGET_64BIT;
}

} // namespace

bool target_negotiates_frame_pointer() {
  // A compiler configured with --enable-frame-pointer serves a system that wants the chain.
#if defined USE_IX86_FRAME_POINTER && USE_IX86_FRAME_POINTER
  return false;
#else
  return !(target_flags_explicit & MASK_OMIT_LEAF_FRAME_POINTER) &&
         !TARGET_OMIT_LEAF_FRAME_POINTER && cfun->machine->func_type == TYPE_NORMAL;
#endif
}

std::span<const char *const> frame_pointer_names() {
  static constexpr std::array names = {"bp"};
  return names;
}

int frame_code_bytes(const FrameShape &shape) {
  const bool padded = shape.makes_calls && PREFERRED_STACK_BOUNDARY > BITS_PER_WORD;
  const int64_t padding = padded ? UNITS_PER_WORD * (shape.slot_bytes ? 3 : 2) : 0;
  const int allocation = adjustment_bytes(shape.slot_bytes + padding);
  if (!shape.frame_pointer)
    return allocation + shape.epilogues * (shape.makes_calls ? MAX(allocation, 2) : allocation);
  // "leave" frees the frame for nothing, but saved registers call for a "lea" instead.
  const int push_and_move = 3 + TARGET_64BIT;
  const int release = shape.makes_calls ? 2 : MIN(allocation, 3);
  return push_and_move + allocation + shape.epilogues * (1 + release);
}

// An address based on the stack pointer needs a SIB byte. But spill slots lie beyond the locals, so
// many locals put them out of the frame pointer's short reach.
int frame_pointer_access_gain(int64_t local_bytes) { return local_bytes < 96 ? 1 : 0; }

// Saved registers take part of the reach at one end, and arguments at the other.
int far_slot_gain(int64_t distance, int64_t local_bytes) {
  return distance > 112 && local_bytes - distance < 96 ? 2 : 0;
}

// The layout has room there for the registers of a variadic function, which only x86-64 has.
bool reserve_above_locals(int64_t bytes) {
  if (TARGET_64BIT && cfun->stdarg)
    return false;
  ix86_varargs_gpr_size = static_cast<int>(bytes);
  return true;
}

std::vector<std::string_view> likely_tweaks() { return {"-fno-tree-ter", "-fno-gcse"}; }

void register_target_frame_passes() {
  register_slot_order();
  register_spill_passes();
  register_stack_depth_passes();
  register_far_slots_pass();
  register_peephole_guard();
}

} // namespace ra2ise
