// Extending narrow values where they are made, rather than where they are used.
#pragma once

namespace ra2ise::selection {

// Before allocation: replaces a byte or a half word with a whole word, where extending each
// definition takes fewer bytes than the extensions that its uses then do without.
void widen_values();

} // namespace ra2ise::selection
