// From effort 2, compiling each function in several ways and keeping the smallest. One of the ways
// is GCC's own, so no function comes out larger than without the plugin.
#pragma once

namespace ra2ise {

void register_finalist_passes();

} // namespace ra2ise
