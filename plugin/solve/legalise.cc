#include "solve/legalise.h"

namespace ra2ise {
namespace {

// Finds places for the operands of one instruction by backtracking, as if it stood alone.
class OperandSearch {
public:
  OperandSearch(const Allocation &allocation, InstrId id)
      : m_allocation(allocation), m_network(allocation.network()),
        m_instruction(m_network.problem().instructions[id]), m_nodes(m_network.operand_nodes(id)),
        m_places(m_nodes.size(), nowhere), m_order(m_nodes.size()) {}

  std::optional<std::vector<Place>> run() {
    for (const Form &form : m_network.problem().tiles[m_instruction.tile]) {
      std::iota(m_order.begin(), m_order.end(), 0);
      std::ranges::stable_sort(m_order, {}, [&](int k) { return std::popcount(choices(form, k)); });
      m_steps_left = max_steps;
      if (extend(form, 0))
        return m_places;
    }
    return std::nullopt;
  }

private:
  static constexpr int max_steps = 10000;

  PlaceSet choices(const Form &form, int k) const {
    return form.places[k] & m_network.node(m_nodes[k]).allowed;
  }

  RegSet regs(int k) const { return m_network.kind_at(m_nodes[k]).regs(m_places[k]); }

  bool consistent(const Form &form, int k) const {
    for (int other = 0; other < std::ssize(m_nodes); other++)
      if (other != k && regs(k).overlaps(regs(other)) &&
          m_instruction.operands[k].is_def == m_instruction.operands[other].is_def)
        return false;
    return std::ranges::all_of(form.relations, [&](const Relation &relation) {
      const Place a = m_places[relation.a];
      const Place b = m_places[relation.b];
      return a == nowhere || b == nowhere ||
             m_network.problem().holds(m_instruction, relation, a, b);
    });
  }

  bool extend(const Form &form, size_t depth) { // NOLINT(misc-no-recursion)
    if (depth == m_order.size())
      return true;
    const int k = m_order[depth];
    const PlaceSet present = place_bit(m_allocation.state(m_nodes[k]).place);
    for (PlaceSet places : {choices(form, k) & present, choices(form, k) & ~present})
      for (; places && m_steps_left-- > 0; places &= places - 1) {
        m_places[k] = static_cast<Place>(std::countr_zero(places));
        if (consistent(form, k) && extend(form, depth + 1))
          return true;
      }
    m_places[k] = nowhere;
    return false;
  }

  const Allocation &m_allocation;
  const Network &m_network;
  const Instruction &m_instruction;
  std::span<const NodeId> m_nodes;
  std::vector<Place> m_places;
  std::vector<int> m_order;
  int m_steps_left = 0;
};

// Puts the operands of instruction ID at PLACES, and routes whatever was in the way.
void impose(Allocation &allocation, Router &router, InstrId id, const std::vector<Place> &places) {
  const Network &network = allocation.network();
  std::span<const NodeId> operands = network.operand_nodes(id);
  std::vector<NodeId> rivals;
  for (size_t k = 0; k < operands.size(); k++)
    allocation.for_each_rival(operands[k], network.kind_at(operands[k]).regs(places[k]),
                              [&](NodeId rival) {
                                rivals.push_back(rival);
                                return true;
                              });
  rivals.insert(rivals.end(), operands.begin(), operands.end());
  std::vector<NodeId> ripped;
  for (NodeId rival : rivals)
    if (allocation.state(rival).placed()) {
      allocation.rip(rival);
      ripped.push_back(rival);
    }
  for (size_t k = 0; k < operands.size(); k++)
    if (allocation.free_places(operands[k]) & place_bit(places[k]))
      allocation.place(operands[k], State::at(places[k]));
  // Memory is open to every passing value, so the instructions nearby keep their forms.
  for (NodeId node : ripped)
    if (!allocation.state(node).placed() && network.ports(node).empty())
      allocation.place(node, State::at(in_memory));
  std::vector<NodeId> displaced;
  for (NodeId node : ripped)
    if (!allocation.state(node).placed()) {
      allocation.place(node, State::at(in_memory));
      displaced.push_back(node);
    }
  for (NodeId node : displaced) {
    ripped.clear();
    allocation.rip_with_uses(node, ripped);
    router.route(ripped);
  }
}

} // namespace

void legalise(Allocation &allocation, Router &router) {
  const Network &network = allocation.network();
  // Only a jump that writes a bundle can upset another instruction, and a second pass mends that.
  for (int pass = 0; pass < 2; pass++)
    for (InstrId id = 0; id < network.problem().instruction_count(); id++) {
      if (allocation.instruction_cost(id) < illegal_cost)
        continue;
      if (auto places = OperandSearch(allocation, id).run()) {
        impose(allocation, router, id, *places);
        allocation.delta();
        allocation.commit();
      }
    }
}

} // namespace ra2ise
