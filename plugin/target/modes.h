// The modes of a compiler that the tables cover. md-tables/ implements this for each target.
#pragma once

namespace ra2ise {

// The option that has put the compiler in a mode without tables, or null.
const char *mode_without_tables();

} // namespace ra2ise
