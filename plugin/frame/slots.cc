#include "frame/slots.h"

namespace ra2ise {

int64_t used_slot_bytes() {
  std::map<int64_t, int64_t> holes;
  for (const frame_space *hole = crtl->frame_space_list; hole; hole = hole->next)
    holes[hole->start] = hole->length;
  int64_t edge = frame_offset;
  for (const auto &[start, length] : holes)
    if (start == edge)
      edge += length;
  return ROUND_UP(-edge, UNITS_PER_WORD);
}

} // namespace ra2ise
