// Finding the values that need no stack slot.
#pragma once

#include "allocate/body.h"

namespace ra2ise {

// Whether X has the same value throughout the function and can be evaluated anywhere in it.
bool is_invariant(const_rtx x);

// The bytes of the incoming arguments that MEM covers, if its address is a fixed one among them.
struct ArgumentRange {
  int64_t offset;
  int64_t size;

  bool overlaps(const ArgumentRange &other) const {
    return offset < other.offset + other.size && other.offset < offset + size;
  }
};
std::optional<ArgumentRange> argument_range(const_rtx mem);

// Sets the backing of each value, and lets the definitions vanish that only name it.
void choose_backings(Body &body);

} // namespace ra2ise
