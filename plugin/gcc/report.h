// Telling the user what became of each function.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

struct FunctionReport {
  const char *reason = nullptr;   // Why GCC allocates the function, or null if the plugin does.
  const char *finalist = nullptr; // The winner, if several results were compared.
  int insns = 0;
  int64_t cost = 0;
  std::optional<int64_t> lower_bound;
  std::optional<int64_t> ilp_optimum;
  std::optional<int64_t> predicted_bytes;
  int repairs = 0;
};

// The report on the current function. It is reset once it is written.
FunctionReport &function_report();

// Whether the user asked for a report.
bool is_reporting();

// Adds the report argument, and the pass that writes the report and the -fopt-info note.
void register_report_passes();

} // namespace ra2ise
