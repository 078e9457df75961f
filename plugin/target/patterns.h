// Putting places into instruction patterns.
#pragma once

#include "target/registers.h"

namespace ra2ise {

// A copy of *ROOT in which REPLACE has the say over each pseudo, given its
// address in the original. Nothing is simplified.
rtx substitute(rtx *root, const std::function<rtx(rtx *)> &replace);

// Restores canonical form where substitute put memory, a constant or a frame address in place of
// a register. BEFORE is what it copied and *AFTER the copy. Returns false if there is no such form.
bool fold(const_rtx before, rtx *after);

// The base of the addresses of slots that do not exist yet. No insn names it after expansion, so
// such a slot equals no real memory.
inline rtx slot_base() { return virtual_stack_vars_rtx; }

// Replaces each frame register or slot_base () in *LOC by an estimate of what elimination makes of
// it. Returns whether there was one.
bool eliminate(rtx *loc);

// Whether X is the soft frame pointer or the argument pointer, plus any constant.
bool is_frame_address(const_rtx x);

// Whether INSN emits code: it is no debug insn, note, USE or CLOBBER.
bool is_real_insn(const rtx_insn *insn);

// Whether PATTERN sets one whole register to another.
bool is_register_copy(const_rtx pattern);

// Whether PATTERN copies a word of the frame or the arguments to itself.
bool is_frame_self_copy(const_rtx pattern);

// An insn with PATTERN that is in no sequence. It takes no number, since later passes keep large
// tables that have a row for each.
rtx_insn *make_probe(rtx pattern);

} // namespace ra2ise
