// The entry point.
#include "frame/passes.h"
#include "gcc/options.h"
#include "select/passes.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

extern "C" EXPORTED int plugin_init(plugin_name_args *plugin, plugin_gcc_version *) {
  using namespace ra2ise;
  register_select_passes();
  register_frame_passes();
  return parse_arguments(*plugin) ? 0 : 1;
}
