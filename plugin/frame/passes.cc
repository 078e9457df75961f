#include "frame/passes.h"

namespace ra2ise {

void register_frame_passes() {}

} // namespace ra2ise
