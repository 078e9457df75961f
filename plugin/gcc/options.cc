#include "gcc/options.h"

#include "target/modes.h"

#include "predict.h"
#include "stringpool.h"
#include "attribs.h"
#include "plugin.h"

namespace ra2ise {
namespace {

enum class Metric { follow, size, speed };

int default_effort = 1;
Metric metric = Metric::follow;
unsigned disabled_levers = 0;
std::string bisection;

constexpr int max_effort = 3;
constexpr int switched_off = -1;

// The effort that the argument of the attribute stands for, switched_off, or nothing if it is bad.
std::optional<int> attribute_effort(tree argument) {
  if (TREE_CODE(argument) == STRING_CST && strcmp(TREE_STRING_POINTER(argument), "off") == 0)
    return switched_off;
  if (tree_fits_uhwi_p(argument) && tree_to_uhwi(argument) <= max_effort)
    return static_cast<int>(tree_to_uhwi(argument));
  return std::nullopt;
}

tree handle_attribute(tree *node, tree name, tree arguments, int, bool *reject) {
  *reject = TREE_CODE(*node) != FUNCTION_DECL || !attribute_effort(TREE_VALUE(arguments));
  if (*reject)
    error("%qE applies to a function, and takes %<\"off\"%> or an effort from 0 to 3", name);
  return NULL_TREE;
}

// The effort that the user wants for the current function, or switched_off.
int requested_effort() {
  tree attribute = lookup_attribute("ra2ise", DECL_ATTRIBUTES(current_function_decl));
  return attribute ? attribute_effort(TREE_VALUE(TREE_VALUE(attribute))).value_or(default_effort)
                   : default_effort;
}

// Whether the hash of the current function's name starts with the bits of the bisect argument.
bool is_in_bisection() {
  if (bisection.empty())
    return true;
  const unsigned hash =
      crc32_string(0, IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(current_function_decl)));
  for (size_t i = 0; i < bisection.size(); i++)
    if (bisection[i] != static_cast<char>('0' + (hash >> i % 32 & 1)))
      return false;
  return true;
}

Arguments general_arguments() {
  Arguments all;
  all.add_number("effort", "work to spend on each function", default_effort, 0, max_effort);
  all.add_text("bisect", "work only on functions whose name hashes to these bits", bisection,
               "BITS");
  all.add_choice("metric", "what to minimise", metric, {"auto", "size", "speed"});
  all.add_set("disable", "transformations to leave out", disabled_levers,
              {"allocation", "constants", "frame-pointer", "slot-layout", "stack-depth", "saves",
               "tails", "tiles", "late-tiles", "sequences", "pipeline", "halves", "feedback",
               "finalists"});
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
  if (bisection.find_first_not_of("01") != std::string::npos) {
    error("ra2ise: bad value %qs for %<bisect%>; valid values: strings of 0 and 1",
          bisection.c_str());
    ok = false;
  }
  return ok;
}

void register_attribute() {
  static const attribute_spec spec = {"ra2ise",         1,      1, true, false, false, false,
                                      handle_attribute, nullptr};
  register_callback(
      "ra2ise", PLUGIN_ATTRIBUTES, [](void *, void *) { ::register_attribute(&spec); }, nullptr);
}

const char *reason_to_stand_aside() {
  if (optimize == 0 || optimize_debug)
    return "not optimizing";
  if (mode_without_tables())
    return "no tables for this mode";
  if (requested_effort() == switched_off)
    return "switched off by an attribute";
  return is_in_bisection() ? nullptr : "outside the bisection";
}

Restraint &restraint() {
  static Restraint current;
  return current;
}

bool lever_enabled(Lever lever) {
  return !((disabled_levers | restraint().disabled_levers) >> static_cast<int>(lever) & 1);
}

int effort() { return std::clamp(requested_effort(), 0, restraint().most_effort); }

bool size_metric() {
  return metric == Metric::follow ? optimize_function_for_size_p(cfun) != OPTIMIZE_SIZE_NO
                                  : metric == Metric::size;
}

} // namespace ra2ise
