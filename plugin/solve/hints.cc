#include "solve/hints.h"

#include "solve/iterative.h"

namespace ra2ise {
namespace {

// The hint of the nearest operand, for each node. Uses speak first.
std::vector<int> spread_hints(const Network &network) {
  std::vector<int> hints(network.node_count(), Operand::no_hint);
  std::vector<NodeId> queue;
  for (bool defs : {false, true})
    for (InstrId id = 0; id < network.problem().instruction_count(); id++) {
      const std::vector<Operand> &operands = network.problem().instructions[id].operands;
      for (size_t k = 0; k < operands.size(); k++)
        if (operands[k].is_def == defs && operands[k].hint != Operand::no_hint) {
          queue.push_back(network.operand_nodes(id)[k]);
          hints[queue.back()] = operands[k].hint;
        }
    }
  for (size_t next = 0; next < queue.size(); next++)
    for (CrossbarId id : network.crossbars_at(queue[next])) {
      const Crossbar &crossbar = network.crossbars()[id];
      for (NodeId neighbour : {crossbar.from, crossbar.to})
        if (neighbour != none && hints[neighbour] == Operand::no_hint) {
          hints[neighbour] = hints[queue[next]];
          queue.push_back(neighbour);
        }
    }
  return hints;
}

} // namespace

bool has_hints(const Problem &problem) {
  return std::ranges::any_of(problem.instructions, [](const Instruction &instruction) {
    return std::ranges::any_of(instruction.operands, [](const Operand &operand) {
      return operand.hint != Operand::no_hint;
    });
  });
}

void allocate_from_hints(Allocation &allocation, Router &router) {
  const Network &network = allocation.network();
  const std::vector<int> hints = spread_hints(network);
  for (NodeId id = 0; id < network.node_count(); id++) {
    if (network.node(id).written || hints[id] == Operand::no_hint)
      continue;
    const Place place =
        hints[id] == Operand::memory_hint ? in_memory : network.kind_at(id).lane_at(hints[id]);
    if (allocation.free_places(id) & place_bit(place))
      allocation.place(id, State::at(place));
  }
  allocate_iteratively(allocation, router);
}

} // namespace ra2ise
