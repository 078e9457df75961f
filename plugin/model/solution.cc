#include "model/solution.h"

#include "model/occupancy.h"

namespace ra2ise {

const Form *chosen_form(const Network &network, const Solution &solution, InstrId id) {
  std::span<const NodeId> nodes = network.operand_nodes(id);
  std::array<Place, max_operands> places; // NOLINT: only the part that is set is read.
  for (size_t i = 0; i < nodes.size(); i++)
    places[i] = solution[nodes[i]].place;
  const Problem &problem = network.problem();
  return problem.best_form(problem.instructions[id], {places.data(), nodes.size()});
}

Cost instruction_cost(const Network &network, const Solution &solution, InstrId id) {
  if (network.problem().instructions[id].tile == none)
    return 0;
  const Form *form = chosen_form(network, solution, id);
  return form ? form->cost : illegal_cost;
}

RegSet used_regs(const Network &network, const Solution &solution) {
  RegSet used;
  for (NodeId id = 0; id < network.node_count(); id++)
    used |= network.kind_at(id).regs(solution[id].place);
  return used;
}

int64_t charges_due(const Network &network, const Solution &solution) {
  const Problem &problem = network.problem();
  const int64_t saves = problem.save_cost(used_regs(network, solution));
  for (NodeId id = 0; id < network.node_count(); id++)
    if (takes_slot(network, id, solution[id]))
      return saves + problem.frame_charge;
  return saves;
}

int64_t total_cost(const Network &network, const Solution &solution) {
  int64_t total = charges_due(network, solution);
  for (const Crossbar &crossbar : network.crossbars())
    total += int64_t{network.block_at(crossbar.before).weight} *
             crossbar_cost(network, solution, crossbar);
  for (InstrId id = 0; id < network.problem().instruction_count(); id++)
    total += int64_t{network.block_at(id).weight} * instruction_cost(network, solution, id);
  return total;
}

std::optional<std::string> find_violation(const Network &network, const Solution &solution) {
  Occupancy occupancy(network);
  // Uses go last, so that each can be excused the lane of its passer.
  for (bool uses : {false, true})
    for (NodeId id = 0; id < network.node_count(); id++) {
      const Node &node = network.node(id);
      if ((node.role == Node::use) != uses)
        continue;
      const State state = solution[id];
      const std::string name = "node " + std::to_string(id);
      if (!(node.allowed & place_bit(state.place)))
        return name + " is in a place that it does not allow";
      if ((node.written || !state.in_register()) && state != State::at(state.place))
        return name + " is wrong about its copy in memory";
      if (!(occupancy.free_places(id, solution) & place_bit(state.place)))
        return name + " is in a register that is taken";
      occupancy.toggle(id, state.place);
    }
  return std::nullopt;
}

} // namespace ra2ise
