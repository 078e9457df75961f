#include "solve/rounding.h"

#include "model/union-find.h"
#include "solve/legalise.h"

namespace ra2ise {
namespace {

// A web is a set of nodes to which the relaxation gives one register without paying for a move.
// Colouring the webs is all that is left to do.
class Colouring {
public:
  Colouring(Allocation &allocation, const Guide &guide)
      : m_allocation(allocation), m_network(allocation.network()), m_guide(guide),
        m_classes(guide.relaxation->classes), m_webs(m_network.node_count()) {}

  // Returns the nodes that it could not place.
  std::vector<NodeId> run() {
    for (const Crossbar &crossbar : m_network.crossbars())
      join_across(crossbar);
    for (const Layer &layer : m_guide.relaxation->layers)
      join_tied(layer.table);

    Lists<NodeId>::Entries members;
    for (bool uses : {false, true})
      for (NodeId id = 0; id < m_network.node_count(); id++)
        if ((m_network.node(id).role == Node::use) == uses)
          members.emplace_back(m_webs.find(id), id);
    const Lists<NodeId> webs(m_network.node_count(), members);

    // In program order, as that is best for intervals.
    std::vector<std::pair<InstrId, NodeId>> starts;
    for (NodeId id = 0; id < m_network.node_count(); id++) {
      const Span &span = m_network.spans(id)[0];
      starts.emplace_back(2 * span.first + (span.side == Span::output), m_webs.find(id));
    }
    std::ranges::sort(starts);
    std::vector<bool> done(starts.size());
    for (const auto &[start, web] : starts)
      if (!done[web]) {
        done[web] = true;
        colour(webs[web]);
      }
    return std::move(m_homeless);
  }

private:
  int class_of(NodeId id) const { return id == none ? memory_class : m_guide.advice[id].choice; }
  bool shares(NodeId id) const { return m_guide.advice[id].saved; }

  bool join(NodeId a, NodeId b) {
    if (class_of(a) == memory_class || class_of(a) != class_of(b))
      return false;
    m_webs.unite(a, b);
    return true;
  }

  void join_across(const Crossbar &crossbar) {
    const bool stays = join(crossbar.from, crossbar.to);
    if (crossbar.use != none && shares(crossbar.use))
      join(crossbar.use, crossbar.to);
    else if (!stays)
      join(crossbar.use, crossbar.from);
  }

  void join_tied(const Table &table) {
    auto fits = [&](int t) {
      const Table::Term &term = table.terms[t];
      const NodeId id = table.operands[term.operand];
      return (term.classes >> class_of(id) & 1) != 0 &&
             (term.tied == none ||
              (!shares(id) && class_of(table.operands[term.tied]) == class_of(id)));
    };
    auto ties = [&](const Table::Entry &entry) {
      return std::ranges::count_if(entry.terms, [&](int t) { return table.terms[t].tied != none; });
    };
    const Table::Entry *best = nullptr;
    for (const Table::Entry &entry : table.entries)
      if (std::ranges::all_of(entry.terms, fits) &&
          (!best || (entry.cost == best->cost && ties(entry) < ties(*best))))
        best = &entry;
    for (int t : best ? std::span(best->terms) : std::span<const int>())
      if (table.terms[t].tied != none)
        join(table.operands[table.terms[t].operand], table.operands[table.terms[t].tied]);
  }

  // The register of the web's class that is free for most of its nodes, or none.
  int pick_register(std::span<const NodeId> web) const {
    std::array<int, RegSet::capacity> votes{};
    const RegSet choices = m_classes.members(class_of(web[0])) - m_guide.shunned;
    for (NodeId id : web) {
      const PlaceSet free = m_allocation.free_places(id);
      for (int reg : choices)
        votes[reg] += (free & place_bit(m_network.kind_at(id).lane_at(reg))) != 0;
    }
    const Kind &kind = m_network.kind_at(web[0]);
    auto merit = [&](int reg) {
      const Place lane = kind.lane_at(reg);
      return std::tuple(votes[reg], m_allocation.used_regs().contains(reg),
                        lane == nowhere ? -max_lanes : -kind.lanes()[lane].rank);
    };
    int best = none;
    for (int reg : choices)
      if (best == none || merit(reg) > merit(best))
        best = reg;
    return best;
  }

  void colour(std::span<const NodeId> web) {
    const int reg = class_of(web[0]) == memory_class ? none : pick_register(web);
    for (NodeId id : web) {
      const Place lane = m_network.kind_at(id).lane_at(reg);
      if (lane != nowhere && (m_allocation.free_places(id) & place_bit(lane))) {
        m_allocation.place(id, {lane, m_guide.advice[id].saved && !m_network.node(id).written});
        continue;
      }
      m_allocation.place(id, State::at(in_memory));
      if (class_of(id) != memory_class)
        m_homeless.push_back(id);
    }
  }

  Allocation &m_allocation;
  const Network &m_network;
  const Guide &m_guide;
  const RegisterClasses &m_classes;
  UnionFind m_webs;
  std::vector<NodeId> m_homeless;
};

} // namespace

void allocate_by_rounding(Allocation &allocation, Router &router, const Guide &guide) {
  RouteOptions options;
  options.shunned = guide.shunned;
  std::vector<NodeId> ripped;
  for (NodeId id : Colouring(allocation, guide).run())
    allocation.rip_with_uses(id, ripped);
  router.route_all(ripped, options);
  allocation.delta();
  allocation.commit();
  legalise(allocation, router);
}

} // namespace ra2ise
