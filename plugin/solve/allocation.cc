#include "solve/allocation.h"

namespace ra2ise {
namespace {

// Weights use up the bits that heat would take.
Score scale_for(const Problem &problem) {
  const bool weighted =
      std::ranges::any_of(problem.blocks, [](const Block &block) { return block.weight != 1; });
  return weighted ? 16 : 1024;
}

} // namespace

Allocation::Allocation(const Network &network)
    : m_network(network), m_solution(network.node_count()), m_occupancy(network),
      m_scale(scale_for(network.problem())),
      m_first_instruction(static_cast<int>(network.crossbars().size())),
      m_costs(m_first_instruction + network.problem().instruction_count()),
      m_in_journal(network.node_count()), m_recosted(m_costs.size()) {
  for (const Block &block : network.problem().blocks)
    m_units.resize(block.last + 1, block.weight * m_scale + block.heat);
}

Allocation::Allocation(const Network &network, const Solution &solution) : Allocation(network) {
  for (NodeId id = 0; id < network.node_count(); id++)
    place(id, solution[id]);
  delta();
  commit();
}

void Allocation::set(NodeId id, State state) {
  const State old = std::exchange(m_solution[id], state);
  const Kind &kind = m_network.kind_at(id);
  if (kind.slot_bytes() > 0)
    m_slot_users += state.saved - old.saved;
  if (old.in_register()) {
    m_occupancy.toggle(id, old.place);
    for (int reg : kind.regs(old.place))
      if (--m_users[reg] == 0)
        m_used -= RegSet::range(reg);
  }
  if (!state.in_register())
    return;
  m_occupancy.toggle(id, state.place);
  m_used |= kind.regs(state.place);
  for (int reg : kind.regs(state.place)) {
    m_users[reg]++;
    std::vector<NodeId> &holders = m_holders[reg];
    if (holders.empty())
      holders.resize(m_units.size());
    for (const Span &span : m_network.spans(id))
      if (span.side == Span::through)
        std::fill(holders.begin() + span.first, holders.begin() + span.last + 1, id);
  }
}

void Allocation::journal(NodeId id) {
  if (m_in_journal[id])
    return;
  m_in_journal[id] = true;
  m_journal.emplace_back(id, m_solution[id]);
}

void Allocation::place(NodeId id, State state) {
  journal(id);
  set(id, state);
}

void Allocation::rip(NodeId id) {
  journal(id);
  set(id, {});
}

void Allocation::rip_with_uses(NodeId id, std::vector<NodeId> &ripped) {
  auto take = [&](NodeId node) {
    if (node != none && m_solution[node].placed()) {
      rip(node);
      ripped.push_back(node);
    }
  };
  take(id);
  for (CrossbarId crossbar : m_network.crossbars_at(id))
    take(m_network.crossbars()[crossbar].use);
}

int64_t Allocation::charges() const {
  const Problem &problem = m_network.problem();
  return int64_t{m_scale} * (problem.save_cost(m_used) + (has_slots() ? problem.frame_charge : 0));
}

int64_t Allocation::delta() {
  m_new_costs.clear();
  m_delta = charges() - m_charges;
  auto recost = [&](int item, InstrId at, auto compute) {
    if (m_recosted[item])
      return;
    m_recosted[item] = true;
    const Cost cost = compute();
    m_new_costs.emplace_back(item, cost);
    m_delta += int64_t{m_units[at]} * (cost - m_costs[item]);
  };
  for (const auto &[id, old] : m_journal) {
    if (m_solution[id] == old)
      continue;
    for (CrossbarId c : m_network.crossbars_at(id)) {
      const Crossbar &crossbar = m_network.crossbars()[c];
      recost(c, crossbar.before,
             [&] { return ra2ise::crossbar_cost(m_network, m_solution, crossbar); });
    }
    for (const Port &port : m_network.ports(id))
      recost(m_first_instruction + port.instruction, port.instruction,
             [&] { return ra2ise::instruction_cost(m_network, m_solution, port.instruction); });
  }
  for (const auto &[item, cost] : m_new_costs)
    m_recosted[item] = false;
  return m_delta;
}

void Allocation::commit() {
  for (const auto &[item, cost] : m_new_costs)
    m_costs[item] = cost;
  m_score += m_delta;
  m_charges = charges();
  for (const auto &[id, old] : m_journal)
    m_in_journal[id] = false;
  m_journal.clear();
}

void Allocation::undo() {
  for (const auto &[id, old] : m_journal)
    if (m_solution[id] != old)
      set(id, {});
  for (const auto &[id, old] : m_journal) {
    if (m_solution[id] != old)
      set(id, old);
    m_in_journal[id] = false;
  }
  m_journal.clear();
}

} // namespace ra2ise
