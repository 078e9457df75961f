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
  finalists,
};

// Every argument that the plugin knows. Each module adds its own before parse_arguments runs.
Arguments &arguments();

// Applies the command line. Reports each bad argument as an error and returns false if any was.
bool parse_arguments(const plugin_name_args &plugin);

// Whether the plugin works on the current function at all.
bool plugin_enabled();

bool lever_enabled(Lever lever);

// The effort, from 0 to 3, to spend on the current function.
int effort();

// Whether the current function is compiled for size rather than for speed.
bool size_metric();

} // namespace ra2ise
