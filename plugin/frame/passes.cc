#include "frame/passes.h"

#include "frame/finalists.h"
#include "frame/frame-pointer.h"
#include "frame/target.h"

namespace ra2ise {

void register_frame_passes() {
  register_finalist_passes();
  register_frame_pointer_passes();
  register_target_frame_passes();
}

} // namespace ra2ise
