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

} // namespace ra2ise
