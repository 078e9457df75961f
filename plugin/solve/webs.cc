#include "solve/webs.h"

#include "model/union-find.h"

namespace ra2ise {
namespace {

// How many nodes on either side of a cut are searched for the two that overlap.
constexpr size_t max_reach = 96;

// Sides of instructions, as ranges in increasing order. The input side of instruction i is 2i.
using Extent = std::vector<std::pair<int, int>>;

bool overlap(const Extent &a, const Extent &b) {
  for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end();)
    if (x->second < y->first)
      ++x;
    else if (y->second < x->first)
      ++y;
    else
      return true;
  return false;
}

class Weaver {
public:
  Weaver(const Relaxation &relaxation, std::span<const Advice> advice)
      : m_shape(relaxation), m_network(relaxation.network), m_advice(advice),
        m_sets(m_network.node_count()), m_steps(advice.size()), m_own_extents(advice.size()),
        m_extents(advice.size()) {}

  Webs run() {
    const int link_count = static_cast<int>(m_shape.links.size());
    for (int id = 0; id < link_count; id++)
      join_across(id);
    for (int id = 0; id < std::ssize(m_shape.layers); id++)
      join_tied(id);
    measure();
    for (int id = 0; id < link_count; id++)
      hand_over(id);

    m_webs.members.resize(m_advice.size());
    for (bool uses : {false, true})
      for (NodeId id = 0; id < m_network.node_count(); id++)
        if ((m_network.node(id).role == Node::use) == uses)
          m_webs.members[m_sets.find(id)].push_back(id);
    std::erase(m_webs.members, std::vector<NodeId>());
    return std::move(m_webs);
  }

private:
  int class_of(StopId id) const {
    return id == none ? memory_class : m_advice[m_shape.node_of(id)].choice;
  }

  bool shares(NodeId use) const { return m_advice[use].saved; }

  bool alike(StopId a, StopId b) const {
    return class_of(a) != memory_class && class_of(a) == class_of(b);
  }

  static Handover reversed(const Handover &step) {
    return {step.type, step.at, step.end, step.start};
  }

  void join(const Handover &step) {
    m_sets.unite(m_shape.node_of(step.start), m_shape.node_of(step.end));
    for (const Handover &way : {step, reversed(step)})
      m_steps[m_shape.node_of(way.start)].push_back(way);
  }

  void join_across(int id) {
    const Link &link = m_shape.links[id];
    if (alike(link.from, link.to))
      join({Handover::stay, id, link.from, link.to});
    if (alike(link.use, link.to) && shares(link.use))
      m_sets.unite(link.use, m_shape.node_of(link.to));
  }

  // Of the cheapest entries that admit the choices, the one with the fewest ties, or null.
  const Table::Entry *chosen_entry(const Table &table) const {
    auto fits = [&](int t) {
      const Table::Term &term = table.terms[t];
      const NodeId id = table.operands[term.operand];
      return (term.classes >> class_of(id) & 1) != 0 &&
             (term.tied == none || (!shares(id) && alike(id, table.operands[term.tied])));
    };
    const Table::Entry *best = nullptr;
    for (const Table::Entry &entry : table.entries)
      if (std::ranges::all_of(entry.terms, fits) &&
          (!best || (entry.cost == best->cost && entry.terms.size() > best->terms.size())))
        best = &entry;
    return best;
  }

  void join_tied(int id) {
    const Table &table = m_shape.layers[id].table;
    if (const Table::Entry *entry = chosen_entry(table))
      for (int t : entry->terms)
        if (const Table::Term &term = table.terms[t]; term.tied != none)
          join({Handover::tie, id, table.operands[term.operand], table.operands[term.tied]});
  }

  void measure() {
    for (NodeId id = 0; id < m_network.node_count(); id++) {
      if (class_of(id) == memory_class)
        continue;
      for (const Span &span : m_network.spans(id))
        for (Extent *extent : {&m_own_extents[id], &m_extents[m_sets.find(id)]})
          extent->emplace_back(2 * span.first + (span.side == Span::output),
                               2 * span.last + (span.side != Span::input));
    }
    std::ranges::for_each(m_extents, std::ranges::sort);
  }

  // Lets a use take over the register that its value gives up, unless ties lead from there to a
  // value that is live at the same time.
  void hand_over(int id) {
    const Link &link = m_shape.links[id];
    if (!alike(link.use, link.from) || alike(link.from, link.to))
      return;
    const Handover step = {Handover::inherit, id, link.from, link.use};
    const NodeId a = m_sets.find(link.use);
    const NodeId b = m_sets.find(m_shape.node_of(link.from));
    if (a == b)
      return;
    if (overlap(m_extents[a], m_extents[b]))
      return explain(step);
    Extent both;
    std::ranges::merge(std::exchange(m_extents[a], {}), std::exchange(m_extents[b], {}),
                       std::back_inserter(both));
    join(step);
    m_extents[m_sets.find(a)] = std::move(both);
  }

  // A node that a search of a web has come to, by STEP from the one at index PARENT.
  struct Reached {
    NodeId node;
    int distance = 0;
    int parent = none;
    Handover step = {};
  };

  std::vector<Reached> search_from(StopId start) const {
    std::vector<Reached> found = {{m_shape.node_of(start)}};
    for (int next = 0; next < std::ssize(found) && found.size() < max_reach; next++)
      for (const Handover &step : m_steps[found[next].node])
        if (const NodeId node = m_shape.node_of(step.end);
            !std::ranges::count(found, node, &Reached::node))
          found.push_back({node, found[next].distance + 1, next, step});
    return found;
  }

  // Records the shortest chain through the refused STEP whose two ends overlap.
  void explain(const Handover &step) {
    const std::vector<Reached> behind = search_from(step.start);
    const std::vector<Reached> ahead = search_from(step.end);
    const Reached *first = nullptr;
    const Reached *last = nullptr;
    for (const Reached &a : behind)
      for (const Reached &b : ahead)
        if ((!first || a.distance + b.distance < first->distance + last->distance) &&
            overlap(m_own_extents[a.node], m_own_extents[b.node])) {
          first = &a;
          last = &b;
        }
    if (!first)
      return;
    Conflict conflict;
    for (; first->parent != none; first = &behind[first->parent])
      conflict.push_back(reversed(first->step));
    conflict.push_back(step);
    const auto middle = std::ssize(conflict);
    for (; last->parent != none; last = &ahead[last->parent])
      conflict.insert(conflict.begin() + middle, last->step);
    m_webs.conflicts.push_back(std::move(conflict));
  }

  const Relaxation &m_shape;
  const Network &m_network;
  std::span<const Advice> m_advice;
  UnionFind m_sets;
  std::vector<std::vector<Handover>> m_steps; // By the node where they start.
  std::vector<Extent> m_own_extents;          // By node.
  std::vector<Extent> m_extents;              // By the least node of a web.
  Webs m_webs;
};

} // namespace

Webs find_webs(const Relaxation &relaxation, std::span<const Advice> advice) {
  return Weaver(relaxation, advice).run();
}

} // namespace ra2ise
