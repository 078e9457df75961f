#include "solve/trace.h"

#include "model/sorted.h"
#include "solve/legalise.h"

namespace ra2ise {
namespace {

using Trace = std::vector<BlockId>;

// How many nodes ahead in its trace a value looks before it trusts its plan.
constexpr size_t lookahead = 24;

std::vector<Trace> find_traces(const Problem &problem, bool long_traces) {
  auto hotter = [&](BlockId a, BlockId b) {
    return std::pair(problem.blocks[a].weight, problem.blocks[a].heat) >
           std::pair(problem.blocks[b].weight, problem.blocks[b].heat);
  };
  std::vector<BlockId> heads(problem.blocks.size());
  std::iota(heads.begin(), heads.end(), 0);
  if (long_traces)
    std::ranges::stable_sort(heads, hotter);
  std::vector<Trace> traces;
  std::vector<bool> taken(heads.size());
  for (BlockId next : heads) {
    if (taken[next])
      continue;
    for (Trace &trace = traces.emplace_back(); next != none;) {
      trace.push_back(std::exchange(next, none));
      taken[trace.back()] = true;
      for (BlockId successor : problem.blocks[trace.back()].successors)
        if (long_traces && !taken[successor] && (next == none || hotter(successor, next)))
          next = successor;
    }
  }
  return traces;
}

// Each value has a plan: its shortest path under the prices, blind to other values' plans. The scan
// turns plans into places, and reroutes where two collide or an instruction has a say.
class Scan {
public:
  Scan(Allocation &allocation, Router &router, const RouteOptions &options)
      : m_allocation(allocation), m_network(allocation.network()), m_router(router),
        m_options(options), m_plan(m_network.node_count()), m_seen(m_network.node_count()),
        m_in_trace(m_network.problem().blocks.size()) {
    Lists<NodeId>::Entries entries;
    for (NodeId id = 0; id < m_network.node_count(); id++)
      if (m_network.node(id).role == Node::bundle)
        for (const Span &span : m_network.spans(id))
          entries.emplace_back(span.first, id);
    m_bundles = {m_network.problem().instruction_count(), entries};
    for (ValueId value = 0; value < m_network.problem().value_count(); value++)
      plan_whole(value);
  }

  void allocate(const Trace &trace, bool full_update) {
    for (BlockId block : trace)
      m_in_trace[block] = true;
    m_bound_values.clear();
    for (BlockId block : trace)
      allocate_block(m_network.problem().blocks[block]);
    for (BlockId block : trace)
      m_in_trace[block] = false;
    if (!full_update)
      return;
    std::ranges::sort(m_bound_values);
    m_bound_values.erase(std::unique(m_bound_values.begin(), m_bound_values.end()),
                         m_bound_values.end());
    for (ValueId value : m_bound_values)
      plan_whole(value);
  }

private:
  using Nodes = std::vector<NodeId>;

  bool is_open(NodeId id) const { return id != none && !m_allocation.state(id).placed(); }

  bool plan_is_free(NodeId id) const {
    return (m_allocation.free_places(id) & place_bit(m_plan[id].place)) != 0;
  }

  // Routes NODES and takes that as their plan. Only the first KEPT stay placed.
  void route(const Nodes &nodes, size_t kept) {
    m_router.route(nodes, m_options);
    for (size_t i = 0; i < nodes.size(); i++) {
      m_plan[nodes[i]] = m_allocation.state(nodes[i]);
      if (i >= kept)
        m_allocation.rip(nodes[i]);
    }
  }

  void plan_whole(ValueId value) {
    Nodes open;
    std::ranges::copy_if(m_network.nodes_of(value), std::back_inserter(open),
                         [&](NodeId id) { return is_open(id); });
    route(open, 0);
  }

  // Places NODES, of one value, with a view of what follows in the trace. The nodes just out of
  // sight stand at their plans meanwhile.
  void settle(Nodes nodes) {
    const size_t kept = nodes.size();
    Nodes horizon;
    for (NodeId id : nodes)
      m_seen[id] = true;
    for (size_t next = 0; next < nodes.size(); next++)
      for (CrossbarId id : m_network.crossbars_at(nodes[next])) {
        const Crossbar &crossbar = m_network.crossbars()[id];
        const bool in_sight = m_in_trace[m_network.block_of(crossbar.before)] && next < lookahead;
        for (NodeId node : {crossbar.from, crossbar.to, crossbar.redefinition, crossbar.use})
          if (is_open(node) && !m_seen[node]) {
            m_seen[node] = true;
            (in_sight || node == crossbar.use ? nodes : horizon).push_back(node);
          }
      }
    for (NodeId id : horizon)
      m_allocation.place(id, plan_is_free(id) ? m_plan[id] : State::at(in_memory));
    route(nodes, kept);
    for (NodeId id : horizon) {
      m_allocation.rip(id);
      m_seen[id] = false;
    }
    for (NodeId id : nodes)
      m_seen[id] = false;
  }

  // If operand ID planned on a register and none is left, takes that one from a value that is only
  // passing. Returns the nodes that lost their places.
  Nodes evict_for(NodeId id) {
    Nodes evicted;
    if (m_allocation.free_places(id) != memory_only)
      return evicted;
    NodeId victim = none;
    m_allocation.for_each_rival(id, m_network.kind_at(id).regs(m_plan[id].place),
                                [&](NodeId rival) {
                                  if (m_network.ports(rival).empty() &&
                                      m_network.node(rival).value != m_network.node(id).value)
                                    victim = rival;
                                  return victim == none;
                                });
    if (victim != none)
      m_allocation.rip_with_uses(victim, evicted);
    return evicted;
  }

  // GROUP holds the nodes of one value that start at one instruction, an operand first.
  void decide(Nodes group) {
    std::erase_if(group, [&](NodeId id) { return !is_open(id); });
    if (group.empty())
      return;
    const NodeId first = group[0];
    if (m_network.ports(first).empty())
      return plan_is_free(first) ? m_allocation.place(first, m_plan[first]) : settle(group);
    const Nodes evicted = evict_for(first);
    settle(group);
    settle(evicted);
  }

  void allocate_block(const Block &block) {
    const std::vector<Crossbar> &crossbars = m_network.crossbars();
    for (InstrId i = block.first; i <= block.last; i++) {
      for (NodeId bundle : m_bundles[i]) {
        m_bound_values.push_back(m_network.node(bundle).value);
        if (i == block.first)
          decide({bundle});
      }
      for (bool reads : {true, false})
        for (const Crossbar &crossbar : equal_run(crossbars, i, &Crossbar::before))
          if ((crossbar.use != none) == reads)
            decide({crossbar.use, crossbar.to, crossbar.redefinition});
      for (NodeId operand : m_network.operand_nodes(i))
        decide({operand});
    }
  }

  Allocation &m_allocation;
  const Network &m_network;
  Router &m_router;
  const RouteOptions &m_options;
  Solution m_plan;
  Lists<NodeId> m_bundles; // By instruction.
  std::vector<bool> m_seen;
  std::vector<bool> m_in_trace;
  std::vector<ValueId> m_bound_values; // Those with a bundle on the trace.
};

} // namespace

void allocate_by_traces(Allocation &allocation, Router &router, const RouteOptions &options,
                        const TraceStyle &style) {
  Scan scan(allocation, router, options);
  for (const Trace &trace : find_traces(allocation.network().problem(), style.long_traces))
    scan.allocate(trace, style.full_update);
  allocation.delta();
  allocation.commit();
  legalise(allocation, router);
}

} // namespace ra2ise
