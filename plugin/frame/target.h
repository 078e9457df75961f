// What the frame passes need to know of a target. md-tables/*/frame.cc implements it.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

// Whether a frame pointer can ever save bytes here, and no target option has settled the matter.
bool target_negotiates_frame_pointer();

// The names by which inline assembly may refer to the frame pointer.
std::span<const char *const> frame_pointer_names();

// What the prologue and the epilogues must provide, apart from saved registers.
struct FrameShape {
  bool frame_pointer;
  bool makes_calls;
  int64_t slot_bytes;
  int epilogues;
};

// An estimate of the bytes of code that build and remove such a frame.
int frame_code_bytes(const FrameShape &shape);

// The bytes that a stack access saves, on average, by going through the frame pointer.
int frame_pointer_access_gain(int64_t local_bytes);

// The bytes likely to be saved by reaching a local through the stack pointer although there is a
// frame pointer. It lies DISTANCE below the top of LOCAL_BYTES of locals.
int far_slot_gain(int64_t distance, int64_t local_bytes);

// The names of the finalists' tweaks that gain most here. Effort 2 tries only these.
std::vector<std::string_view> likely_tweaks();

// Adds the passes that only this target has a use for.
void register_target_frame_passes();

} // namespace ra2ise
