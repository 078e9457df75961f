// Putting a function into GCC's pipeline as a pass.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

struct PassSpec {
  const char *name;              // Names the dump: -fdump-rtl-NAME.
  void (*run)();                 // Works on cfun.
  pass_positioning_ops position; // Relative to the first instance of REFERENCE.
  const char *reference;         // The name of one of GCC's passes.
  opt_pass_type type = RTL_PASS; // GIMPLE_PASS before expand.
  unsigned todo_flags_finish = 0;
  bool always = false; // Runs even for functions that the plugin leaves alone.
};

// Registers a pass. By default it runs for each function for which plugin_enabled () holds.
void add_pass(const PassSpec &spec);

} // namespace ra2ise
