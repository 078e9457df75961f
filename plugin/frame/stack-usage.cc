#include "frame/stack-usage.h"

#include "gcc/gcc.h"

#include "output.h"
#include "toplev.h"

// Defined in toplev.cc, and declared in no header.
extern FILE *stack_usage_file;

namespace ra2ise {
namespace {

// What GCC's report goes by. These start out as the values that silence it.
FILE *other_file = nullptr;
HOST_WIDE_INT other_warning_limit = HOST_WIDE_INT_MAX;
int other_callgraph_info = NO_CALLGRAPH_INFO;

void swap_settings() {
  std::swap(stack_usage_file, other_file);
  std::swap(warn_stack_usage, other_warning_limit);
  std::swap(flag_callgraph_info, other_callgraph_info);
}

} // namespace

void hold_stack_usage() { swap_settings(); }

void record_stack_peak(int64_t peak, int64_t padded) {
  if (!flag_stack_usage_info)
    return;
  current_function_static_stack_size += std::min<int64_t>(peak - padded, 0);
  current_function_pushed_stack_size = std::max<int64_t>(peak - padded, 0);
}

void release_stack_usage() {
  swap_settings();
  if (flag_stack_usage_info || flag_callgraph_info)
    output_stack_usage();
}

} // namespace ra2ise
