// Where a value can live, and what it costs to get it from one place to another.
#pragma once

#include "model/reg-set.h"

#include <algorithm>
#include <array>
#include <vector>

namespace ra2ise {

// Bytes under the size metric, and latency under the speed metric.
using Cost = int32_t;

// The price of something that GCC's reload pass would have to repair. It is finite so that every
// problem has a solution, and high so that no good one pays it.
constexpr Cost illegal_cost = 1000;

// A place is the index of a lane in the value's kind, or memory.
using Place = int8_t;
constexpr int max_lanes = 32;
constexpr Place in_memory = max_lanes;
constexpr Place nowhere = max_lanes + 1;

// Bit p stands for place p.
using PlaceSet = uint64_t;
constexpr PlaceSet place_bit(int place) { return PlaceSet{1} << place; }
constexpr PlaceSet memory_only = place_bit(in_memory);

// Calls VISIT for each member of PLACES, in increasing order.
template <class Visit> void for_each_place(PlaceSet places, Visit visit) {
  for (; places; places &= places - 1)
    visit(static_cast<Place>(std::countr_zero(places)));
}

// The state of a value at a point. SAVED says that memory holds it too, so that a store is paid
// once however often the value is dropped and reloaded. A value in memory is always saved.
struct State {
  Place place = nowhere;
  bool saved = false;

  bool in_register() const { return place < in_memory; }
  bool placed() const { return place != nowhere; }
  bool operator==(const State &) const = default;

  // The state of a value that has just been written to PLACE, or must be read from it.
  static State at(Place place) { return {place, place == in_memory}; }
};

// A run of consecutive registers that can hold a value.
struct Lane {
  int reg = 0;
  int width = 1;
  int bank = 0; // Moves are priced between banks.
  int rank = 0; // Breaks ties: the lowest is preferred. Below max_lanes.
  Cost load = 0;
  Cost store = 0;

  RegSet regs() const { return RegSet::range(reg, width); }
  auto operator<=>(const Lane &) const = default;
};

constexpr int max_banks = 4;
using MoveCosts = std::array<std::array<Cost, max_banks>, max_banks>;

// What values of one machine mode and one origin have in common. A constant is a kind whose
// "memory" is its own definition: stores are free and loads rematerialise it.
class Kind {
public:
  // LANES are in increasing order of register. MOVES is indexed by source bank, then destination.
  // SLOT_BYTES is 0 if the values have a home or need none.
  Kind(std::vector<Lane> lanes, const MoveCosts &moves, int slot_bytes);

  const std::vector<Lane> &lanes() const { return m_lanes; }
  const MoveCosts &moves() const { return m_moves; }
  int slot_bytes() const { return m_slot_bytes; }
  int bank_count() const { return m_bank_count; }

  PlaceSet all_lanes() const { return place_bit(static_cast<int>(m_lanes.size())) - 1; }

  // The registers of PLACE, which is none unless it is a lane.
  RegSet regs(Place place) const { return m_regs[place]; }

  // The lane that starts at REG, or nowhere.
  Place lane_at(int reg) const {
    return reg >= 0 && reg < RegSet::capacity ? m_lane_at[reg] : nowhere;
  }

  // The lanes that use none of TAKEN.
  PlaceSet lanes_outside(RegSet taken) const {
    PlaceSet blocked = 0;
    for (const Run &run : m_runs) {
      uint64_t bits = taken.bits_from(run.reg);
      for (int i = 1; i < run.width; i++)
        bits |= bits >> 1;
      blocked |= (bits & run.mask) << run.lane;
    }
    return all_lanes() & ~blocked;
  }

  // The cost of going from FROM to TO without a load, or illegal_cost or more if there is no way.
  Cost direct_cost(State from, State to) const {
    if (!from.in_register() || !to.in_register())
      return from.place == to.place ? 0 : 4 * illegal_cost;
    const Lane &source = m_lanes[from.place];
    Cost move = from.place == to.place ? 0 : m_moves[source.bank][m_lanes[to.place].bank];
    return move + (to.saved && !from.saved ? source.store : 0);
  }

  // The cost of going from FROM to TO by way of memory.
  Cost indirect_cost(State from, State to) const {
    return (from.saved ? 0 : m_lanes[from.place].store) +
           (to.in_register() ? m_lanes[to.place].load : 0);
  }

  Cost transfer_cost(State from, State to) const {
    return from == to ? 0 : std::min(direct_cost(from, to), indirect_cost(from, to));
  }

  // The cost of making a value in state FROM readable at PLACE.
  Cost fetch_cost(State from, Place place) const {
    return from.place == place ? 0 : transfer_cost(from, State::at(place));
  }

private:
  // Lanes of one width on consecutive registers.
  struct Run {
    int reg;
    int width;
    int lane;
    uint64_t mask;
  };

  std::vector<Lane> m_lanes;
  MoveCosts m_moves;
  int m_slot_bytes;
  int m_bank_count = 0;
  std::vector<Run> m_runs;
  std::array<RegSet, nowhere + 1> m_regs;
  std::array<Place, RegSet::capacity> m_lane_at{};
};

} // namespace ra2ise
