// Frames on m68k and ColdFire.
#include "frame/target.h"

#include "frame/far-slots.h"
#include "frame/stack-depth.h"
#include "md-tables/m68k/dbra.h"
#include "md-tables/m68k/locations.h"

namespace ra2ise {

bool target_negotiates_frame_pointer() {
  return m68k_get_function_kind(current_function_decl) == m68k_fk_normal_function;
}

std::span<const char *const> frame_pointer_names() {
  static constexpr std::array names = {"fp", "a6"};
  return names;
}

int frame_code_bytes(const FrameShape &shape) {
  constexpr int link = 4;
  constexpr int unlk = 2;
  // A function that makes calls restores its registers through a displacement.
  if (shape.frame_pointer)
    return link + shape.epilogues * (unlk + (shape.makes_calls ? 2 : 0));
  const int adjustment = shape.slot_bytes == 0 ? 0 : shape.slot_bytes <= 8 ? 2 : 4;
  return (1 + shape.epilogues) * adjustment;
}

int frame_pointer_access_gain(int64_t) { return 0; }

int far_slot_gain(int64_t, int64_t) { return 0; }

std::vector<std::string_view> likely_tweaks() {
  return {"-fno-tree-ter", "-fno-gcse", "whole-pipeline"};
}

void register_target_frame_passes() {
  register_stack_depth_passes();
  register_far_slots_pass();
  register_dbra_passes();
  register_location_passes();
}

} // namespace ra2ise
