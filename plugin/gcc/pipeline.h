// Switching GCC's own optimisations on and off for one function.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

using Flag = int gcc_options::*;

// Whether the user has given FLAG a value, on the command line or in an attribute.
inline bool is_named(Flag flag) { return global_options_set.*flag != 0; }

// Gives FLAG a VALUE until the current function is finished, unless the user has named it or it
// has been given one already.
void override_flag(Flag flag, int value);

// The pass of GCC's before which the plugin first acts on a function.
constexpr const char *first_pass = "optimized";

// Adds the pass that switches off what costs bytes once the plugin allocates.
void register_pipeline_passes();

} // namespace ra2ise
