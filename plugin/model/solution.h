// A solution, its cost and its validity.
#pragma once

#include "model/network.h"

#include <optional>
#include <string>

namespace ra2ise {

// The state of each node.
using Solution = std::vector<State>;

// The unweighted cost of CROSSBAR.
inline Cost crossbar_cost(const Network &network, const Solution &solution,
                          const Crossbar &crossbar) {
  const Kind &kind = network.kind_at(crossbar.from);
  const State from = solution[crossbar.from];
  const State to = crossbar.to == none ? from : solution[crossbar.to];
  const Cost cost = kind.transfer_cost(from, to);
  if (crossbar.use == none)
    return cost;
  const Place place = solution[crossbar.use].place;
  return cost + std::min(kind.fetch_cost(from, place), kind.fetch_cost(to, place));
}

// The form in which instruction ID is emitted, or null if it is illegal. It must have a tile.
const Form *chosen_form(const Network &network, const Solution &solution, InstrId id);

// The unweighted cost of instruction ID.
Cost instruction_cost(const Network &network, const Solution &solution, InstrId id);

// Whether node ID, in STATE, takes a stack slot and so incurs the frame charge.
inline bool takes_slot(const Network &network, NodeId id, State state) {
  return state.saved && network.kind_at(id).slot_bytes() > 0;
}

RegSet used_regs(const Network &network, const Solution &solution);

// The part of the cost that is for saving registers and for having a frame.
int64_t charges_due(const Network &network, const Solution &solution);

// The objective: the weighted costs of crossbars and instructions, and the charges.
int64_t total_cost(const Network &network, const Solution &solution);

// Describes a broken hard constraint, if there is one: a node without a state that it allows, or a
// register over its capacity.
std::optional<std::string> find_violation(const Network &network, const Solution &solution);

} // namespace ra2ise
