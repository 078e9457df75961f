// Frames on PowerPC.
#include "frame/target.h"

#include "md-tables/rs6000/frame-saves.h"

namespace ra2ise {

// The stack pointer stands still and reaches as far as a frame pointer would.
bool target_negotiates_frame_pointer() { return false; }

std::span<const char *const> frame_pointer_names() { return {}; }

int frame_code_bytes(const FrameShape &shape) {
  constexpr int insn = 4;
  const bool has_red_zone = DEFAULT_ABI != ABI_V4;
  if (!shape.frame_pointer && !shape.makes_calls && (shape.slot_bytes == 0 || has_red_zone))
    return 0;
  // The stack pointer moves once each way. The link register and r31 take two insns each way.
  const int each_way = insn * (1 + 2 * shape.makes_calls + 2 * shape.frame_pointer);
  return (1 + shape.epilogues) * each_way;
}

int frame_pointer_access_gain(int64_t) { return 0; }

int far_slot_gain(int64_t, int64_t) { return 0; }

std::vector<std::string_view> likely_tweaks() {
  return {"-fno-tree-ter", "whole-pipeline", "-ftree-coalesce-vars", "-fno-cse-follow-jumps"};
}

void register_target_frame_passes() { register_save_passes(); }

} // namespace ra2ise
