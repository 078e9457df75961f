// The entry point.
#include "frame/passes.h"
#include "allocate/allocate.h"
#include "gcc/options.h"
#include "gcc/pipeline.h"
#include "report.h"
#include "select/passes.h"
#include "tails/pass.h"
#include "target/modes.h"
#include "target/sizes.h"

#include "plugin-version.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

namespace ra2ise {
namespace {

// The value of OPTION in a compiler's configure arguments, or "".
std::string configured(const plugin_gcc_version &compiler, const std::string &option) {
  const std::string text = compiler.configuration_arguments;
  const size_t found = text.rfind(option);
  if (found == std::string::npos)
    return "";
  const size_t start = found + option.size();
  return text.substr(start, text.find(' ', start) - start);
}

// Installing a compiler may rewrite the paths among its configure arguments, so GCC's own
// comparison is too strict.
std::string describe(const plugin_gcc_version &compiler) {
  const std::string target = configured(compiler, "--target=");
  return std::string("GCC ") + compiler.basever + (target.empty() ? "" : " for " + target);
}

void warn_of_mode(void *, void *) {
  if (const char *option = mode_without_tables())
    warning_at(UNKNOWN_LOCATION, 0, "ra2ise: there are no tables for %qs, so GCC compiles alone",
               option);
}

} // namespace
} // namespace ra2ise

extern "C" EXPORTED int plugin_init(plugin_name_args *plugin_info, plugin_gcc_version *version) {
  using namespace ra2ise;
  if (describe(*version) != describe(gcc_version)) {
    error("ra2ise: %qs was built for %s, but this is %s", plugin_info->full_name,
          describe(gcc_version).c_str(), describe(*version).c_str());
    return 1;
  }
  register_callback(plugin_info->base_name, PLUGIN_START_UNIT, warn_of_mode, nullptr);
  register_attribute();
  selection::register_passes();
  register_tail_pass();
  register_size_passes();
  register_frame_passes();
  register_pipeline_passes();
  register_allocation_passes();
  register_report_passes();

  static const std::string help = arguments().help("-fplugin-arg-ra2ise-");
  static struct plugin_info info = {RA2ISE_VERSION, help.c_str()};
  register_callback(plugin_info->base_name, PLUGIN_INFO, nullptr, &info);
  return parse_arguments(*plugin_info) ? 0 : 1;
}
