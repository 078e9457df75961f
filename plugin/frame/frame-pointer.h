// Choosing for each function whether it has a frame pointer, and what its frame costs.
//
// An explicit -f[no-]omit-frame-pointer is final, and so is GCC's choice wherever something may
// walk the chain of frames. Otherwise an estimate chooses before IRA, and the allocator may
// overrule it between IRA and reload.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

// Whether the current function may both have and lack a frame pointer. Valid from IRA to reload.
bool frame_pointer_negotiable();

// Makes the choice, which must be negotiable. This updates frame_pointer_needed,
// ira_no_alloc_regs, eliminable_regset and the set of registers ever live, and may be repeated. It
// takes time linear in the function. The caller must then reassign every pseudo. With a frame
// pointer, none may be left in HARD_FRAME_POINTER_REGNUM.
void set_frame_pointer(bool needed);

// An estimate of the bytes in the prologue and the epilogues, apart from saving and restoring
// callee-saved registers. Without a frame pointer, its register is one of those. HAS_SLOTS says
// whether the allocator adds spill slots to the locals that the function already has.
int frame_overhead(bool with_frame_pointer, bool has_slots);

// The offset from the soft frame pointer that the next word from assign_stack_local would get.
//
// Spill slots lie between the locals and the stack pointer. Allocate the hottest first if
// frame_pointer_needed || !FRAME_GROWS_DOWNWARD, and last otherwise. Mark each with
// set_mem_attrs_for_spill.
int64_t next_slot_offset();

// Before expansion: whether the choice will be the plugin's, as far as is known yet.
bool frame_pointer_is_ours();

// Before expansion: settles the choice for the current function, if it turns out to be ours.
void insist_on_frame_pointer(bool needed);

// Before expansion: puts IRA's tables back as GCC alone would have them.
void restore_register_tables();

void register_frame_pointer_passes();

} // namespace ra2ise
