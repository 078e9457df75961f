// Which registers hold values at each instruction.
#pragma once

#include "model/solution.h"

namespace ra2ise {

class Occupancy {
public:
  // All registers are free.
  explicit Occupancy(const Network &network)
      : m_network(network), m_cells(network.problem().instructions.size()) {}

  Occupancy(const Network &network, const Solution &solution) : Occupancy(network) {
    for (NodeId id = 0; id < network.node_count(); id++)
      toggle(id, solution[id].place);
  }

  // The registers held on SIDE of instruction ID by nodes whose span there has that very side.
  RegSet held(InstrId id, Span::Side side) const { return m_cells[id][side]; }

  // Takes the registers of PLACE for node ID, or gives them back.
  void toggle(NodeId id, Place place) {
    if (place >= in_memory)
      return;
    const RegSet regs = m_network.kind_at(id).regs(place);
    for (const Span &span : m_network.spans(id))
      for (InstrId i = span.first; i <= span.last; i++)
        m_cells[i][span.side] ^= regs;
  }

  // The places open to node ID, which holds none now. SOLUTION gives the lane of a use's passer.
  PlaceSet free_places(NodeId id, const Solution &solution) const {
    const Node &node = m_network.node(id);
    if (node.allowed == memory_only)
      return memory_only;
    RegSet taken;
    for (const Span &span : m_network.spans(id))
      for (InstrId i = span.first; i <= span.last; i++) {
        const Cell &cell = m_cells[i];
        taken |=
            span.side == Span::through ? cell[Span::input] | cell[Span::output] : cell[span.side];
        taken |= cell[Span::through];
      }
    PlaceSet free = m_network.kind_at(id).lanes_outside(taken) | memory_only;
    if (node.role == Node::use)
      if (NodeId passer = m_network.passer(id); passer != none)
        free |= place_bit(solution[passer].place);
    return free & node.allowed;
  }

private:
  using Cell = std::array<RegSet, 3>;

  const Network &m_network;
  std::vector<Cell> m_cells;
};

} // namespace ra2ise
