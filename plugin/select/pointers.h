// Moving pointers so that the accesses through them get shorter.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise::selection {

// A reference to memory at a constant distance from a register.
struct Access {
  rtx base;
  HOST_WIDE_INT offset;
};

std::optional<Access> access_of(const_rtx mem);

// Before allocation: keeps a pointer at a distance from its true value throughout the function,
// where that brings enough of its displacements into a short form.
void bias_pointers();

// Before allocation: where an address takes two insns, makes its offsets part of the symbol.
void fold_offsets();

// After allocation: serves a run of accesses in a block from a register that points among them, and
// that walks along them if the target has post-increment.
void rebase_runs();

} // namespace ra2ise::selection
