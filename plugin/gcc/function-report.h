// What the passes have to say about the current function.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

struct FunctionReport {
  const char *reason = nullptr;   // Why GCC allocates the function, or null if the plugin does.
  const char *finalist = nullptr; // The winner, if several results were compared.
  std::optional<int> stock_bytes; // If GCC's own code was among them.
  int insns = 0;
  int64_t cost = 0;
  int64_t first_cost = 0; // Of the allocation that the search started from.
  std::optional<int64_t> lower_bound;
  std::optional<int64_t> ilp_optimum;
  std::optional<int64_t>
      model_error; // The bytes that the model expects of the body, less those found.
  int repairs = 0;
};

// It is reset once it is written.
inline FunctionReport function_report;

// Where the user wants the reports, or "".
inline std::string report_path;

} // namespace ra2ise
