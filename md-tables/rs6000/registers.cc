// The registers of 32-bit PowerPC.
#include "target/metric.h"
#include "target/modes.h"
#include "target/registers.h"

namespace ra2ise {
namespace {

constexpr RegSet general = RegSet::range(FIRST_GPR_REGNO, 32);
constexpr RegSet floating = RegSet::range(FIRST_FPR_REGNO, 32);
constexpr RegSet altivec = RegSet::range(FIRST_ALTIVEC_REGNO, 32);
constexpr RegSet condition = RegSet::range(CR0_REGNO, 8);
constexpr RegSet count = RegSet::range(CTR_REGNO);
constexpr std::array files = {general, floating, altivec, condition, count};

// The prologue saves each file from some register to its last.
std::vector<int> from_the_top(RegSet regs) {
  std::vector<int> list = to_vector(regs);
  std::ranges::reverse(list);
  return list;
}

} // namespace

const char *mode_without_tables() {
  return TARGET_64BIT        ? "-m64"
         : TARGET_POWERPC64  ? "-mpowerpc64"
         : !BYTES_BIG_ENDIAN ? "-mlittle-endian"
                             : nullptr;
}

RegSet natural_registers(machine_mode mode) {
  if (GET_MODE_CLASS(mode) == MODE_CC)
    return condition | general;
  if (TARGET_ALTIVEC && ALTIVEC_OR_VSX_VECTOR_MODE(mode))
    return altivec;
  if (SCALAR_FLOAT_MODE_P(mode) && TARGET_HARD_FLOAT && mode != SDmode)
    return floating;
  return general;
}

RegSet optional_registers() { return count; }

RegSet unwelcome_at_joins() { return {}; }

std::span<const RegSet> encodings(Role) { return files; }

std::span<const RegSet> banks() { return files; }

std::vector<Charge> save_charges(RegSet saved, int returns, int tail_calls) {
  const Cost each = 4 * (1 + returns + tail_calls);
  const Cost frame = crtl->is_leaf && known_eq(get_frame_size(), 0) ? each : 0;
  // A function that calls returns through a library routine, which is shorter than its own
  // epilogue would be and restores any number of registers.
  const bool routine = optimize_size && !crtl->is_leaf && returns > 0;
  const Cost first = frame + (routine ? 4 * tail_calls : each);
  return {make_charge(from_the_top(saved & general), true, {first, TARGET_MULTIPLE ? 0 : each}),
          make_charge(from_the_top(saved & floating), true, {frame + each, routine ? 4 : each}),
          make_charge(from_the_top(saved & altivec), true, {frame + 2 * each, 2 * each}),
          make_charge(to_vector(saved & condition), false, {frame + 2 * each, 0})};
}

Latencies latencies() { return {.issue = 8, .load = 12, .store = 8, .multiply = 32}; }

bool indirect_calls_are_plain() { return false; }

int64_t elimination_offset(bool arguments) {
  const int64_t linkage = 16;
  const int64_t saves = 80;
  // Reload mends what is truly out of reach.
  const int64_t locals = std::min<int64_t>(ROUND_UP(get_frame_size(), 16), 16384);
  return linkage + ROUND_UP(crtl->outgoing_args_size, 16) +
         (arguments              ? locals + saves
          : FRAME_GROWS_DOWNWARD ? locals
                                 : 0);
}

} // namespace ra2ise
