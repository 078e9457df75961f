// What differs between the versions of GCC.
#pragma once

#include "gcc/gcc.h"

#include "diagnostic.h"
#include "bversion.h"

namespace ra2ise {

inline void inhibit_all_warnings() {
#if BUILDING_GCC_MAJOR < 14
  global_dc->dc_inhibit_warnings = true;
#else
  global_dc->m_inhibit_warnings = true;
#endif
}

// See md-tables/m68k/locations.cc. Later versions are untried.
constexpr bool tracking_misplaces_slots = BUILDING_GCC_MAJOR == 12;

} // namespace ra2ise
