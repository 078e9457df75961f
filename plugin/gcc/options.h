// The -fplugin-arg-ra2ise-KEY=VALUE arguments.
#pragma once

#include "model/arguments.h"

#include "gcc/gcc.h"

namespace ra2ise {

// The transformations that disable=LIST switches off one by one.
enum class Lever {
  allocation,
  constants,
  frame_pointer,
  slot_layout,
  stack_depth,
  saves,
  tails,
  tiles,
  late_tiles,
  sequences,
  pipeline,
  halves,
  feedback,
  finalists,
};

// Every argument that the plugin knows. Each module adds its own before parse_arguments runs.
Arguments &arguments();

// Applies the command line. Reports each bad argument as an error and returns false if any was.
bool parse_arguments(const plugin_name_args &plugin);

// Adds the ra2ise function attribute.
void register_attribute();

// Why the plugin leaves the current function wholly to GCC, or null if it does not.
const char *reason_to_stand_aside();

inline bool plugin_enabled() { return !reason_to_stand_aside(); }

// Limits that hold on top of the arguments while one function is being compiled.
struct Restraint {
  unsigned disabled_levers = 0; // Bit i stands for the Lever of value i.
  int most_effort = 3;
};
Restraint &restraint();

bool lever_enabled(Lever lever);

// The effort, from 0 to 3, to spend on the current function.
int effort();

// Whether the current function is compiled for size rather than for speed.
bool size_metric();

} // namespace ra2ise
