// Whether two insns do the same thing, and to which operands.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise::tails {

// A place where two insns name a pseudo, or operands that differ.
struct Correspondence {
  enum class Access { read, write, partial_write };

  Access access;
  machine_mode mode;
  rtx *location; // In the insn that is kept.
  rtx kept;
  rtx dropped;
};

struct Comparison {
  std::vector<Correspondence> operands;

  // The memory references that become one, kept first. Their attributes may differ.
  std::vector<std::pair<rtx, rtx>> memories;
};

// What becomes the parameter when two memory references differ.
enum class Passing { value, address };

// How KEPT and DROPPED correspond, or nothing if they differ in more than parameters can make up
// for. Conditional jumps are compared by where they really go.
std::optional<Comparison> compare_insns(rtx_insn *kept, rtx_insn *dropped, Passing passing);

// Whether a note of this KIND only offers a fact, so that it can be removed.
bool optional_note_p(reg_note kind);

inline bool pseudo_p(const_rtx x) { return REG_P(x) && !HARD_REGISTER_P(x); }

} // namespace ra2ise::tails
