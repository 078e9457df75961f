// A solution under construction, with its occupancy and its score kept up to date.
#pragma once

#include "model/occupancy.h"

namespace ra2ise {

// A weighted cost in units so fine that a block's heat only breaks ties.
using Score = int32_t;

// Changes come in transactions: rip up and place nodes, ask for delta (), and commit or undo.
class Allocation {
public:
  // No node is placed.
  explicit Allocation(const Network &network);
  Allocation(const Network &network, const Solution &solution);

  const Network &network() const { return m_network; }
  const Solution &solution() const { return m_solution; }
  const Occupancy &occupancy() const { return m_occupancy; }
  State state(NodeId id) const { return m_solution[id]; }
  PlaceSet free_places(NodeId id) const { return m_occupancy.free_places(id, m_solution); }

  // The score of a cost of 1 that is already weighted, and that of one at instruction ID.
  Score scale() const { return m_scale; }
  Score unit(InstrId id) const { return m_units[id]; }

  RegSet used_regs() const { return m_used; }
  int users_of(int reg) const { return m_users[reg]; }
  bool has_slots() const { return m_slot_users > 0; }

  // Calls VISIT for each node that holds any of REGS where node ID would need them, maybe more
  // than once, and maybe for ID itself. Stops and returns false as soon as VISIT does.
  template <class Visit> bool for_each_rival(NodeId id, RegSet regs, Visit visit) const;

  // Node ID must be unplaced, and STATE's place free for it.
  void place(NodeId id, State state);

  // Unplaces node ID, if it is placed.
  void rip(NodeId id);

  // Unplaces node ID and the uses on its crossbars. Appends those that were placed to RIPPED.
  void rip_with_uses(NodeId id, std::vector<NodeId> &ripped);

  // How much the transaction raises the score. Every node must be placed.
  int64_t delta();

  // Ends the transaction, straight after delta ().
  void commit();
  void undo();

  // These describe the last commit. The costs are unweighted.
  int64_t score() const { return m_score; }
  Cost crossbar_cost(CrossbarId id) const { return m_costs[id]; }
  Cost instruction_cost(InstrId id) const { return m_costs[m_first_instruction + id]; }

private:
  void journal(NodeId id);
  void set(NodeId id, State state);
  int64_t charges() const;

  const Network &m_network;
  Solution m_solution;
  Occupancy m_occupancy;
  Score m_scale;
  std::vector<Score> m_units;

  // For each register, the node that last passed each instruction in it. Allocated on first use.
  std::array<std::vector<NodeId>, RegSet::capacity> m_holders;
  std::array<int, RegSet::capacity> m_users{};
  RegSet m_used;
  int m_slot_users = 0;

  // Crossbars come first, then instructions.
  int m_first_instruction;
  std::vector<Cost> m_costs;
  int64_t m_score = 0;
  int64_t m_charges = 0;

  std::vector<std::pair<NodeId, State>> m_journal;
  std::vector<bool> m_in_journal;
  std::vector<std::pair<int, Cost>> m_new_costs;
  std::vector<bool> m_recosted;
  int64_t m_delta = 0;
};

template <class Visit> bool Allocation::for_each_rival(NodeId id, RegSet regs, Visit visit) const {
  NodeId previous = none;
  for (const Span &span : m_network.spans(id))
    for (InstrId i = span.first; i <= span.last; i++) {
      for (int reg : m_occupancy.held(i, Span::through) & regs)
        if (NodeId holder = m_holders[reg][i]; std::exchange(previous, holder) != holder)
          if (!visit(holder))
            return false;
      const RegSet inputs = span.side == Span::output ? RegSet() : m_occupancy.held(i, Span::input);
      const RegSet outputs =
          span.side == Span::input ? RegSet() : m_occupancy.held(i, Span::output);
      if (!regs.overlaps(inputs | outputs))
        continue;
      for (NodeId operand : m_network.operand_nodes(i)) {
        const bool is_use = m_network.node(operand).role == Node::use;
        const RegSet held = m_network.kind_at(operand).regs(m_solution[operand].place);
        if (regs.overlaps(held & (is_use ? inputs : outputs)) && !visit(operand))
          return false;
      }
    }
  return true;
}

} // namespace ra2ise
