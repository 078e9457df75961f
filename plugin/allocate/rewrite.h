// Writing a solution back into RTL.
#pragma once

#include "model/edits.h"

#include "allocate/body.h"

namespace ra2ise {

// What an insn was before the rewrite. Insns without a record are new.
struct Original {
  rtx pattern;
  bool deleted;
};

struct Rewrite {
  std::unordered_map<int, Original> originals; // By INSN_UID.
  std::vector<std::pair<rtx, int>> registers;  // Each pseudo now in use, with its register or none.
};

// Puts the places of SOLUTION into the insns of BODY, and EDITS between them. Patterns keep their
// shape, and insns that vanish are only marked, so that the checker can compare old with new.
Rewrite begin_rewrite(const Body &body, const Network &network, const Solution &solution,
                      const std::vector<Edit> &edits);

// Deletes the marked insns, and brings the others into canonical form.
void finish_rewrite(const Rewrite &rewrite);

} // namespace ra2ise
