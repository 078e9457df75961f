// One base for a function's strings and floating-point constants.
//
// GCC puts such constants in sections that the linker merges, so none is a known distance from
// another and each needs a full address. Outside those sections they share a section anchor.
#pragma once

namespace ra2ise::selection {

// Before expansion: keeps the current function's constants out of mergeable sections, if the target
// uses section anchors and the function has enough constants to gain from one.
void open_pool();

// Undoes open_pool once the function has all of its constants.
void close_pool();

} // namespace ra2ise::selection
