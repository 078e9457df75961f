// What an insn reads and writes, for deciding whether insns may pass one another.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise::selection {

struct Effects {
  explicit Effects(rtx_insn *source);

  [[nodiscard]] bool reads(unsigned regno) const;
  [[nodiscard]] bool writes(unsigned regno) const;
  [[nodiscard]] bool touches(unsigned regno) const { return reads(regno) || writes(regno); }

  rtx_insn *insn;
  rtx set = nullptr; // The insn's only SET, if all else is clobbers and the insn may be replaced.
  bool loads = false;
  bool stores = false;  // Also true when the stack pointer moves, which frees or claims memory.
  bool barrier = false; // Nothing may move across the insn.
};

// The SET of PATTERN if it has one and otherwise only clobbers registers.
rtx lone_set(rtx pattern);

// The register that a SET with the destination DEST writes all or part of, if any.
rtx written_register(rtx dest);

// Whether REG is an integer register or a pseudo whose contents are the compiler's own business.
bool is_ordinary(const_rtx reg);

// Whether REGNO is live just before START, which is in BB or follows its end.
bool is_live_before(rtx_insn *start, basic_block bb, unsigned regno);

// Calls VISIT with the number of each register that X mentions.
template <class Visitor> void for_each_register(const_rtx x, Visitor visit) {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, x, NONCONST) {
    if (REG_P(*iter))
      for (unsigned regno = REGNO(*iter); regno < END_REGNO(*iter); regno++)
        visit(regno);
  }
}

} // namespace ra2ise::selection
