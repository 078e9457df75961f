// GCC's headers, in the order they need. Include standard and third-party headers first:
// system.h poisons names that they use.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// No target of ours has variable-length vectors, so poly_int can decay to an integer.
#define IN_TARGET_CODE 1

#include "gcc-plugin.h"

#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "df.h"
#include "memmodel.h"
#include "tm_p.h"
#include "insn-config.h"
#include "regs.h"
#include "emit-rtl.h"
#include "recog.h"
#include "function-abi.h"
#include "addresses.h"
#include "explow.h"
#include "expr.h"
#include "cfgrtl.h"
#include "tree-pass.h"
#include "rtl-iter.h"
#include "diagnostic-core.h"
#include "flags.h"
