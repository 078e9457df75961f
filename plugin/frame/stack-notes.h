// Keeping unwind and debug information true when the depth of the stack changes.
//
// GCC derives the frame's address from two kinds of note. Up to the floor, frame-related insns
// describe each move of the stack pointer. Beyond it, REG_ARGS_SIZE notes give the excess, which
// the unwinder also removes before it enters a landing pad.
#pragma once

#include "frame/stack-map.h"

namespace ra2ise {

// Where a register happens to hold the value that an adjustment would give the stack pointer, GCC
// copies it instead. This turns such copies back into additions, going by their notes.
void restore_adjustments();

// Marks those insns of the new sequence CODE, which starts at DEPTH, that move short of FLOOR.
void describe_frame_change(rtx_insn *code, int64_t depth, int64_t floor);

// Rewrites the notes and the debug insns of a function that went from OLD_MAP to NEW_MAP.
void update_stack_notes(const StackMap &old_map, const StackMap &new_map);

} // namespace ra2ise
