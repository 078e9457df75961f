// Comparing again instead of keeping a condition across a call.
#pragma once

namespace ra2ise::selection {

// Before allocation, on targets that keep conditions in pseudos: repeats a comparison at its uses
// where that is cheaper than saving and restoring a condition register.
void recompare();

} // namespace ra2ise::selection
