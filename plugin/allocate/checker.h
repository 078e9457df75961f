// An independent check of the rewritten function.
//
// The checker knows nothing of values, networks or solutions. It compares each insn with what it
// was, and works out which places are certain to hold each register of the old function.
#pragma once

#include "allocate/rewrite.h"

namespace ra2ise {

struct Fault {
  rtx_insn *insn;
  std::string description;
};

// The first use that may read something other than it did before REWRITE, if there is one. The
// live registers that df knows must still be those of the old function.
std::optional<Fault> find_fault(const Rewrite &rewrite);

} // namespace ra2ise
