// Mending the locations that GCC gives to variables on the stack.
#pragma once

namespace ra2ise {

void register_location_passes();

} // namespace ra2ise
