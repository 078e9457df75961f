// The registers of m68k and ColdFire.
#include "target/metric.h"
#include "target/modes.h"
#include "target/registers.h"

namespace ra2ise {
namespace {

constexpr RegSet data = RegSet::range(D0_REG, 8);
constexpr RegSet address = RegSet::range(A0_REG, 8);
constexpr RegSet floating = RegSet::range(FP0_REG, 8);
constexpr std::array files = {data, address, floating};

} // namespace

const char *mode_without_tables() { return nullptr; }

RegSet natural_registers(machine_mode mode) {
  if (SCALAR_FLOAT_MODE_P(mode) && TARGET_HARD_FLOAT)
    return GET_MODE_SIZE(mode) > 8 ? floating : data | floating;
  // An address register cannot load or store a byte.
  return mode == QImode ? data : data | address;
}

RegSet optional_registers() { return {}; }

RegSet unwelcome_at_joins() { return {}; }

std::span<const RegSet> encodings(Role) { return files; }

std::span<const RegSet> banks() { return files; }

std::vector<Charge> save_charges(RegSet saved, int returns, int tail_calls) {
  const Cost accesses = 1 + returns + tail_calls;
  // Up to two registers are pushed and popped singly. ColdFire's movem cannot move the stack
  // pointer, so a lea goes with it.
  const Cost single = 2 * accesses;
  const Cost movem_extra = TARGET_COLDFIRE && known_eq(get_frame_size(), 0) ? 4 * accesses : 0;
  return {make_charge(to_vector(saved - floating), false, {single, single, movem_extra, 0}),
          make_charge(to_vector(saved & floating), false, {4 * accesses, 0})};
}

Latencies latencies() { return {.issue = 8, .load = 8, .store = 8, .multiply = 60}; }

bool indirect_calls_are_plain() { return true; }

int64_t elimination_offset(bool arguments) {
  // On the high side, since the 68000 has only a byte for the displacement of an indexed address.
  const int64_t saves_and_pending = 48;
  if (frame_pointer_needed)
    return 0;
  // Reload mends what is truly out of reach.
  const int64_t locals = std::min<int64_t>(get_frame_size(), TARGET_68020 ? INT32_MAX : 16384);
  return locals + (arguments ? saves_and_pending : saves_and_pending / 2);
}

} // namespace ra2ise
