// Loops that count down.
#pragma once

namespace ra2ise {

// Whether a long counter in a data register ends its loop with subq and jcc. GCC's own sequence is
// dbra, clr.w, subq and jcc.
bool shortens_long_counts();

void register_dbra_passes();

} // namespace ra2ise
