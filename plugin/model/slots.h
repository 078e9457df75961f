// Sharing stack slots among the values that a solution puts in memory.
#pragma once

#include "model/edits.h"

namespace ra2ise {

struct Slot {
  int bytes = 0;
  int references = 0;
  std::vector<ValueId> values;
};

// The slots, most referenced first. With SHARE, values of one size that are never in memory at
// the same time get the same slot.
std::vector<Slot> assign_slots(const Network &network, const Solution &solution,
                               const std::vector<Edit> &edits, bool share);

} // namespace ra2ise
