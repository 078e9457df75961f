#include "gcc/options.h"

#include "predict.h"

namespace ra2ise {
namespace {

enum class Metric { follow, size, speed };

int default_effort = 1;
Metric metric = Metric::follow;
unsigned disabled_levers = 0;

Arguments general_arguments() {
  Arguments all;
  all.add_number("effort", "work to spend on each function", default_effort, 0, 3);
  all.add_choice("metric", "what to minimise", metric, {"auto", "size", "speed"});
  all.add_set("disable", "transformations to leave out", disabled_levers,
              {"allocation", "constants", "frame-pointer", "slot-layout", "stack-depth", "saves",
               "tails", "tiles", "late-tiles", "finalists"});
  return all;
}

} // namespace

Arguments &arguments() {
  static Arguments all = general_arguments();
  return all;
}

bool parse_arguments(const plugin_name_args &plugin) {
  bool ok = true;
  for (const plugin_argument &argument : std::span(plugin.argv, plugin.argc))
    if (auto complaint = arguments().set(argument.key, argument.value ? argument.value : "")) {
      error("ra2ise: %s", complaint->c_str());
      ok = false;
    }
  return ok;
}

bool plugin_enabled() { return optimize > 0 && !optimize_debug; }

bool lever_enabled(Lever lever) { return !(disabled_levers >> static_cast<int>(lever) & 1); }

int effort() { return default_effort; }

bool size_metric() {
  return metric == Metric::follow ? optimize_function_for_size_p(cfun) != OPTIMIZE_SIZE_NO
                                  : metric == Metric::size;
}

} // namespace ra2ise
