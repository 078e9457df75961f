#include <nlohmann/json.hpp>

#include "report.h"

#include "gcc/function-report.h"
#include "gcc/options.h"
#include "gcc/pass.h"
#include "target/sizes.h"

#include "dumpfile.h"
#include "opts.h"
#include "output.h"
#include "varasm.h"

namespace ra2ise {
namespace {

// Raise this when a key changes its meaning or goes away.
constexpr int format_version = 1;

std::string to_json_line(const FunctionReport &report) {
  const char *file = DECL_SOURCE_FILE(current_function_decl);
  nlohmann::ordered_json line = {
      {"version", format_version},
      {"file", in_lto_p && file ? file : main_input_filename},
      {"function", targetm.strip_name_encoding(get_fnname_from_decl(current_function_decl))},
      {"status", report.reason ? "gcc" : "allocated"}};
  if (report.reason)
    line["reason"] = report.reason;
  if (report.finalist)
    line["finalist"] = report.finalist;
  line["insns"] = report.insns;
  const int bytes = function_bytes();
  line["bytes"] = bytes;
  if (report.stock_bytes)
    line["stock_bytes"] = *report.stock_bytes;
  if (!report.reason) {
    line["metric"] = size_metric() ? "size" : "speed";
    line["cost"] = report.cost;
    if (report.lower_bound) {
      line["lower_bound"] = *report.lower_bound;
      line["optimal"] = *report.lower_bound >= report.cost;
    }
    if (report.ilp_optimum)
      line["ilp_optimum"] = *report.ilp_optimum;
    if (report.model_error)
      line["predicted_bytes"] = bytes + *report.model_error;
    line["repairs"] = report.repairs;
  }
  // File names need not be UTF-8.
  return line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

// One write to a file in append mode is not interleaved with those of other compilations.
void append_line(const std::string &line) {
  const int file = open(report_path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0 || write(file, line.data(), line.size()) != std::ssize(line) || close(file) != 0)
    fatal_error(UNKNOWN_LOCATION, "ra2ise: cannot write the report %qs: %m", report_path.c_str());
}

// GCC's own size is known only if it was tried.
std::string describe_gain(const FunctionReport &report) {
  const int bytes = function_bytes();
  const std::string size = "takes " + std::to_string(bytes) + " bytes, ";
  if (report.stock_bytes)
    return size + std::to_string(*report.stock_bytes - bytes) + " fewer than GCC's own code";
  return size + "and its allocation costs " + std::to_string(report.cost) + ", down from " +
         std::to_string(report.first_cost);
}

void write_report() {
  const FunctionReport &report = function_report;
  if (dump_enabled_p()) {
    const auto where = dump_user_location_t::from_function_decl(current_function_decl);
    if (report.reason)
      dump_printf_loc(MSG_MISSED_OPTIMIZATION, where, "ra2ise: %s is left to GCC: %s\n",
                      current_function_name(), report.reason);
    else
      dump_printf_loc(MSG_OPTIMIZED_LOCATIONS, where, "ra2ise: %s %s\n", current_function_name(),
                      describe_gain(report).c_str());
  }
  // -fcompare-debug compiles everything a second time.
  if (!report_path.empty() && !flag_compare_debug)
    append_line(to_json_line(report));
  function_report = {};
}

} // namespace

void register_report_passes() {
  arguments().add_text("report", "append a JSON line for each function", report_path, "FILE");
  add_pass({"ra2ise_report", write_report, PASS_POS_INSERT_AFTER, "shorten", RTL_PASS, 0, true});
}

} // namespace ra2ise
