// The registers of i386 and x86-64.
#include "target/metric.h"
#include "target/modes.h"
#include "target/registers.h"

namespace ra2ise {
namespace {

constexpr RegSet accumulator = RegSet::range(AX_REG);
constexpr RegSet legacy = RegSet::range(AX_REG, 8);
constexpr RegSet extended = RegSet::range(FIRST_REX_INT_REG, 8);
constexpr RegSet x87 = RegSet::range(FIRST_STACK_REG, 8);
constexpr RegSet low_sse = RegSet::range(FIRST_SSE_REG, 8);
constexpr RegSet high_sse = RegSet::range(FIRST_REX_SSE_REG, 8);

// As a base, these need a displacement even when it is 0, or an index byte.
constexpr RegSet ebp = RegSet::range(BP_REG);
constexpr RegSet r12 = RegSet::range(FIRST_REX_INT_REG + 4);
constexpr RegSet r13 = RegSet::range(FIRST_REX_INT_REG + 5);

// Their low bytes need a REX prefix.
constexpr RegSet index_regs = RegSet::range(SI_REG, 4);

} // namespace

const char *mode_without_tables() { return TARGET_X32 ? "-mx32" : nullptr; }

RegSet natural_registers(machine_mode mode) {
  const RegSet general = legacy | extended;
  const RegSet sse = class_registers(ALL_SSE_REGS);
  if (VECTOR_MODE_P(mode))
    return GET_MODE_SIZE(mode) > 8 ? sse : general | sse;
  if (!SCALAR_FLOAT_MODE_P(mode))
    return general;
  if (mode == XFmode)
    return TARGET_80387 ? x87 : general;
  if (mode != SFmode && mode != DFmode)
    return sse | general;
  if (TARGET_SSE_MATH && SSE_FLOAT_MODE_P(mode))
    return sse | general;
  return TARGET_80387 ? x87 | general : general;
}

RegSet optional_registers() { return {}; }

// Each path must shuffle the x87 stack into one order, and the exchanges grow with its depth.
RegSet unwelcome_at_joins() { return RegSet::range(FIRST_STACK_REG + 4, 4); }

std::span<const RegSet> encodings(Role role) {
  const bool in_address = role == Role::address;
  static constexpr std::array with_bytes = {accumulator, legacy - accumulator - index_regs};
  static constexpr std::array operands = {accumulator, legacy - accumulator, x87};
  static constexpr std::array addresses = {ebp};
  static constexpr std::array operands_64 = {
      accumulator, legacy - accumulator - index_regs, index_regs, extended, x87, low_sse};
  static constexpr std::array addresses_64 = {ebp, legacy - ebp, r12, r13};
  if (TARGET_64BIT)
    return in_address ? std::span<const RegSet>(addresses_64) : operands_64;
  if (role == Role::in_sequence)
    return with_bytes;
  return in_address ? std::span<const RegSet>(addresses) : operands;
}

std::span<const RegSet> banks() {
  static constexpr std::array parts = {legacy,
                                       extended,
                                       x87,
                                       low_sse | high_sse |
                                           RegSet::range(FIRST_EXT_REX_SSE_REG, 16),
                                       RegSet::range(FIRST_MMX_REG, 8),
                                       RegSet::range(FIRST_MASK_REG, 8)};
  return parts;
}

std::vector<Charge> save_charges(RegSet saved, int returns, int tail_calls) {
  const Cost accesses = 1 + returns + tail_calls;
  // With a frame pointer, the first pop needs a lea where leave would do.
  const Cost first_extra = frame_pointer_needed && !crtl->is_leaf ? 2 : 0;
  return {make_charge(to_vector(saved & legacy), false, {accesses + first_extra, accesses}),
          make_charge(to_vector(saved & extended), false, {2 * accesses}),
          make_charge(to_vector(saved - legacy - extended), false, {6 * accesses})};
}

Latencies latencies() { return {.issue = 8, .load = 20, .store = 20, .multiply = 16}; }

bool indirect_calls_are_plain() {
  return !(flag_cf_protection & CF_BRANCH) &&
         cfun->machine->indirect_branch_type == indirect_branch_keep;
}

int64_t elimination_offset(bool arguments) {
  // Typical saves and pending arguments.
  const int64_t saves = 3 * UNITS_PER_WORD;
  const int64_t pending = 16;
  if (frame_pointer_needed)
    return arguments ? 2 * UNITS_PER_WORD : -saves;
  return get_frame_size() + pending + (arguments ? saves + UNITS_PER_WORD : 0);
}

} // namespace ra2ise
