// The registers that values may take, and the cost of getting them there.
#pragma once

#include "allocate/body.h"

namespace ra2ise {

// The registers that the allocator may hand out in the current function.
RegSet allocatable_registers();

// The registers at which a value of MODE may start, out of CANDIDATES.
RegSet allocatable_firsts(machine_mode mode, RegSet candidates);

// Whether one move can put ORIGIN into some register that is natural for MODE.
bool can_load(machine_mode mode, rtx origin);

// The least that such a move costs.
Cost load_cost(machine_mode mode, rtx origin);

// Makes the kinds of a problem.
class KindTable {
public:
  explicit KindTable(std::vector<Kind> &kinds) : m_kinds(kinds) {}

  // The index of the kind for VALUE, with lanes that start at as many of FIRSTS as fit.
  int kind_for(const Value &value, RegSet firsts);

private:
  struct Layout {
    std::vector<Lane> lanes; // With the loads and stores of a stack slot.
    MoveCosts moves{};
    RegSet firsts;
  };

  const Layout &layout_for(machine_mode mode, RegSet firsts);

  std::vector<Kind> &m_kinds;
  std::map<std::pair<machine_mode, RegSet>, Layout> m_layouts;
  std::map<std::tuple<std::vector<Lane>, MoveCosts, int>, int> m_indices;
};

// The size of a stack slot for a value of MODE.
int slot_bytes(machine_mode mode);

} // namespace ra2ise
