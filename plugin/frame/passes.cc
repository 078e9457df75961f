#include "frame/passes.h"

#include "frame/frame-pointer.h"

namespace ra2ise {

void register_frame_passes() { register_frame_pointer_passes(); }

} // namespace ra2ise
