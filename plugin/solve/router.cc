#include "solve/router.h"

#include "solve/messages.h"
#include "solve/offers.h"
#include "solve/vector-clones.h"

#include <tuple>

namespace ra2ise {
namespace {

// Where bytes are equal, a register beats the stack. An access to a slot counts this part of a unit
// of cost extra.
constexpr int reluctance_share = 16;

// A crossbar as a function of the states at its two ends, with its use minimised away.
template <int N> struct Arc {
  enum Type : int8_t {
    plain,
    read,   // FETCH is what the use costs from each state.
    rewrite // The far end is the instruction's definition of the same value.
  };
  Type type;
  Score unit;
  int from; // Indices of vertices.
  int to;
  Message<N> fetch;

  // A rewrite costs SAME if the use and the definition share a place, or else INPUT + OUTPUT.
  PlaceScores<N> same;
  PlaceScores<N> input;
  PlaceScores<N> output;
};

template <int N> struct Vertex {
  Message<N> belief;
  NodeId node;
  PlaceSet free;
  int degree;
  int turn; // When it was eliminated, or none.
  bool reached;
};

template <int N> struct Graph {
  std::vector<Vertex<N>> vertices;
  std::vector<Arc<N>> arcs;
};

} // namespace

struct Router::Workspace {
  std::vector<KindTables> kinds;
  RegSet charged;
  std::vector<int> vertex_of; // By node.
  std::vector<int> arc_of;    // By crossbar.
  std::vector<int> order;
  std::vector<int> leaves;
  std::vector<int> sweep;
  std::tuple<Graph<8>, Graph<16>, Graph<32>> graphs;
};

namespace {

template <int N> class Route {
public:
  Route(Allocation &allocation, Router::Workspace &space, const RouteOptions &options,
        ValueId value)
      : m_allocation(allocation), m_network(allocation.network()), m_space(space),
        m_options(options), m_kind(m_network.problem().kind_of(value)),
        m_tables(space.kinds[m_network.problem().value_kinds[value]]),
        m_vertices(std::get<Graph<N>>(space.graphs).vertices),
        m_arcs(std::get<Graph<N>>(space.graphs).arcs),
        m_welcome(m_kind.lanes_outside(options.shunned) | memory_only),
        m_reluctance(m_kind.slot_bytes() > 0 ? allocation.scale() / reluctance_share : 0),
        m_slot_charge(m_reluctance + (m_kind.slot_bytes() > 0 && !allocation.has_slots()
                                          ? lesser(m_network.problem().frame_charge, illegal_cost) *
                                                allocation.scale() / 2
                                          : 0)) {
    const PlaceSet paid = m_kind.lanes_outside(space.charged - allocation.used_regs());
    m_unpaid = PlaceScores<N>::only(~PlaceSet{0}, 1);
    m_unpaid.offer(paid | memory_only, 0);
  }

  void run(std::span<const NodeId> nodes) {
    m_vertices.clear();
    m_arcs.clear();
    for (NodeId id : nodes)
      if (m_network.node(id).role != Node::use)
        add_vertex(id);
    for (const Vertex<N> &vertex : m_vertices)
      for (CrossbarId id : m_network.crossbars_at(vertex.node))
        add_arc(id, vertex.node);
    eliminate();
    for (auto index = m_space.order.rbegin(); index != m_space.order.rend(); ++index)
      decide(m_vertices[*index]);
    for (NodeId id : nodes)
      if (m_network.node(id).role == Node::use)
        decide_use(id);
  }

private:
  Transfer<N> transfer(Score unit) const { return {m_tables, unit, m_reluctance, m_slot_charge}; }
  bool placed(NodeId id) const { return m_allocation.state(id).placed(); }

  // What node ID pays for each of the places FREE, whatever its neighbours do.
  PlaceScores<N> rent(NodeId id, PlaceSet free) const {
    PlaceScores<N> scores = PlaceScores<N>::only(free, 0);
    if (m_network.node(id).written) {
      scores = scores + m_unpaid;
      scores.memory += m_network.node(id).role == Node::use ? m_reluctance : m_slot_charge;
    }
    if (m_options.add_prices)
      m_options.add_prices(id, std::span(scores.lanes).first(m_kind.lanes().size()));
    return scores;
  }

  PlaceScores<N> tile_scores(Port port) const {
    const Score unit = m_allocation.unit(port.instruction);
    auto scores = PlaceScores<N>::only(~PlaceSet{0}, illegal_cost * unit);
    Offers(m_allocation, port.instruction).for_each(port.operand, none, [&](const auto &offer) {
      scores.offer(offer.places, offer.cost * unit);
    });
    return scores;
  }

  // Whether PORT is a definition that a rewrite arc prices.
  bool is_rewritten(NodeId id, Port port) const {
    return std::ranges::any_of(m_network.crossbars_at(id), [&](CrossbarId c) {
      const Crossbar &crossbar = m_network.crossbars()[c];
      return crossbar.redefinition == id && crossbar.before == port.instruction;
    });
  }

  void add_vertex(NodeId id) {
    const PlaceSet free = m_allocation.free_places(id) & m_welcome;
    PlaceScores<N> scores = rent(id, free);
    for (const Port &port : m_network.ports(id))
      if (!is_rewritten(id, port))
        scores = scores + tile_scores(port);
    const bool written = m_network.node(id).written;

    m_space.vertex_of[id] = static_cast<int>(m_vertices.size());
    m_vertices.push_back({written ? Message<N>::written(scores) : Message<N>::either(scores), id,
                          free, 0, none, false});
  }

  void price_rewrite(Arc<N> &arc, const Crossbar &crossbar, const PlaceScores<N> &use_rent) const {
    const Port port = m_network.ports(crossbar.use)[0];
    std::span<const NodeId> operands = m_network.operand_nodes(port.instruction);
    const auto partner = std::ranges::find(operands, crossbar.redefinition) - operands.begin();
    arc.input = arc.output = arc.same = PlaceScores<N>::only(~PlaceSet{0}, illegal_cost * arc.unit);
    Score cheapest = none;
    Offers(m_allocation, port.instruction)
        .for_each(port.operand, static_cast<int>(partner), [&](const auto &offer) {
          const Score score = offer.cost * arc.unit;
          if (!offer.apart)
            arc.same.offer(offer.places & offer.partner_places, score);
          if (offer.tied || (offer.places | offer.partner_places) == memory_only || !offer.places ||
              !offer.partner_places)
            return;
          if (cheapest == none)
            cheapest = score;
          arc.input.offer(offer.places, score);
          arc.output.offer(offer.partner_places, score - cheapest);
        });
    arc.same = arc.same + use_rent;
    arc.input = arc.input + use_rent;
  }

  // Adds crossbar ID, as seen from the unplaced node OWNER. An end that is placed or missing turns
  // it into a term of the other end's belief.
  void add_arc(CrossbarId id, NodeId owner) {
    const Crossbar &crossbar = m_network.crossbars()[id];
    const bool rewrite = crossbar.redefinition != none && !placed(crossbar.redefinition);
    const NodeId far = rewrite ? crossbar.redefinition : crossbar.to;
    const bool from_open = !placed(crossbar.from);
    if (from_open && owner != crossbar.from)
      return;
    m_space.arc_of[id] = none;

    Arc<N> &arc = m_arcs.emplace_back();
    arc.unit = m_allocation.unit(crossbar.before);
    arc.type = rewrite ? Arc<N>::rewrite : crossbar.use != none ? Arc<N>::read : Arc<N>::plain;
    if (crossbar.use != none) {
      const auto use_rent = rent(crossbar.use, m_allocation.free_places(crossbar.use) & m_welcome);
      if (rewrite)
        price_rewrite(arc, crossbar, use_rent);
      else
        arc.fetch = transfer(arc.unit).backward(
            Message<N>::written(use_rent + tile_scores(m_network.ports(crossbar.use)[0])));
    }

    Message<N> &belief = m_vertices[m_space.vertex_of[owner]].belief;
    if (far == none || far == crossbar.from)
      belief = belief + (rewrite ? Message<N>::either(arc.same) : arc.fetch);
    else if (!from_open)
      belief = belief + forward(arc, Message<N>::certain(m_allocation.state(crossbar.from)));
    else if (placed(far))
      belief = belief + backward(arc, Message<N>::certain(m_allocation.state(far)));
    else {
      arc.from = m_space.vertex_of[crossbar.from];
      arc.to = m_space.vertex_of[far];
      m_vertices[arc.from].degree++;
      m_vertices[arc.to].degree++;
      m_space.arc_of[id] = static_cast<int>(m_arcs.size()) - 1;
      return;
    }
    m_arcs.pop_back();
  }

  // The scores at one end of a rewrite, given those at the OTHER.
  static PlaceScores<N> across(const Arc<N> &arc, const PlaceScores<N> &other,
                               const PlaceScores<N> &other_term, const PlaceScores<N> &own_term) {
    const PlaceScores<N> same = other + arc.same;
    const Score best = (other + other_term).minimum();
    return {
        LaneScores<N>::from([&](int i) { return lesser(same.lanes[i], best + own_term.lanes[i]); }),
        lesser(same.memory, best + own_term.memory)};
  }

  Message<N> forward(const Arc<N> &arc, const Message<N> &before) const {
    const Transfer<N> step = transfer(arc.unit);
    const Message<N> after = step.forward(before);
    if (arc.type == Arc<N>::plain)
      return after;
    if (arc.type == Arc<N>::read)
      return lesser(after + arc.fetch, step.forward(before + arc.fetch));
    return Message<N>::written(across(arc, after.as_written(), arc.input, arc.output));
  }

  Message<N> backward(const Arc<N> &arc, const Message<N> &after) const {
    const Transfer<N> step = transfer(arc.unit);
    const Message<N> before = step.backward(
        arc.type == Arc<N>::rewrite
            ? Message<N>::written(across(arc, after.as_written(), arc.output, arc.input))
            : after);
    if (arc.type == Arc<N>::read)
      return lesser(before + arc.fetch, step.backward(after + arc.fetch));
    return before;
  }

  // Calls VISIT with each arc between VERTEX and another, and the index of that other.
  template <class Visit> void for_each_arc(const Vertex<N> &vertex, Visit visit) {
    for (CrossbarId id : m_network.crossbars_at(vertex.node))
      if (m_space.arc_of[id] != none) {
        const Arc<N> &arc = m_arcs[m_space.arc_of[id]];
        visit(arc, m_vertices[arc.from].node == vertex.node ? arc.to : arc.from);
      }
  }

  Message<N> send(const Arc<N> &arc, int receiver, const Message<N> &message) const {
    return receiver == arc.to ? forward(arc, message) : backward(arc, message);
  }

  // Lists the vertices breadth first, so that each but the first of a component follows a
  // neighbour.
  void find_sweep() {
    std::vector<int> &sweep = m_space.sweep;
    sweep.clear();
    auto reach = [&](int index) {
      if (!std::exchange(m_vertices[index].reached, true))
        sweep.push_back(index);
    };
    for (int root = 0, next = 0; root < std::ssize(m_vertices); root++)
      for (reach(root); next < std::ssize(sweep); next++)
        for_each_arc(m_vertices[sweep[next]], [&](const Arc<N> &, int other) { reach(other); });
  }

  // Takes leaves first, and otherwise the far end of the sweep. What is left then stays connected,
  // so that a single vertex hears from all others and decides first.
  void eliminate() {
    std::vector<int> &order = m_space.order;
    std::vector<int> &leaves = m_space.leaves;
    order.clear();
    leaves.clear();
    m_space.sweep.clear();
    const int count = static_cast<int>(m_vertices.size());
    for (int i = 0; i < count; i++)
      if (m_vertices[i].degree <= 1)
        leaves.push_back(i);
    while (std::ssize(order) < count) {
      if (leaves.empty() && m_space.sweep.empty())
        find_sweep();
      std::vector<int> &source = leaves.empty() ? m_space.sweep : leaves;
      const int index = source.back();
      source.pop_back();
      Vertex<N> &vertex = m_vertices[index];
      if (vertex.turn != none)
        continue;
      vertex.turn = static_cast<int>(order.size());
      order.push_back(index);
      if (vertex.degree == 0)
        continue;
      const Message<N> share = vertex.belief.share(vertex.degree);
      for_each_arc(vertex, [&](const Arc<N> &arc, int other) {
        Vertex<N> &neighbour = m_vertices[other];
        if (neighbour.turn != none)
          return;
        neighbour.belief = neighbour.belief + send(arc, other, share);
        if (--neighbour.degree == 1)
          leaves.push_back(other);
      });
    }
  }

  // The best of the places FREE. Memory wins a tie, since it leaves the registers to others.
  Place best_place(const PlaceScores<N> &scores, PlaceSet free) const {
    const LaneScores<N> barred = LaneScores<N>::only(free, 0);
    const Score best = least<N>([&](int i) { return scores.lanes[i] + barred[i]; });
    if (scores.memory <= best || free == memory_only)
      return in_memory;
    const int salt = m_options.salt;
    const Score key = least<N>([&](int i) {
      return ((m_tables.rank[i] ^ salt) * max_lanes + i) | barred[i] |
             (scores.lanes[i] == best ? 0 : infinite);
    });
    return key >= infinite ? in_memory : static_cast<Place>(key % max_lanes);
  }

  void decide(const Vertex<N> &vertex) {
    Message<N> belief = vertex.belief;
    if (vertex.degree > 0)
      for_each_arc(vertex, [&](const Arc<N> &arc, int other) {
        const Vertex<N> &neighbour = m_vertices[other];
        if (neighbour.turn > vertex.turn)
          belief = belief + send(arc, arc.from + arc.to - other,
                                 Message<N>::certain(m_allocation.state(neighbour.node)));
      });
    const auto lanes =
        LaneScores<N>::from([&](int i) { return lesser(belief.dirty[i], belief.saved[i]); });
    State state = State::at(best_place({lanes, belief.memory}, vertex.free));
    if (state.in_register() && !m_network.node(vertex.node).written)
      state.saved = belief.saved[state.place] <= belief.dirty[state.place];
    m_allocation.place(vertex.node, state);
  }

  void decide_use(NodeId id) {
    const Crossbar &crossbar = m_network.crossbars()[m_network.crossbars_at(id)[0]];
    const State from = m_allocation.state(crossbar.from);
    const State to = crossbar.to == none ? from : m_allocation.state(crossbar.to);
    Message<N> sources = Message<N>::certain(from);
    if (to != from)
      sources = lesser(sources, Message<N>::certain(to));
    const PlaceSet free = m_allocation.free_places(id) & m_welcome;
    PlaceScores<N> scores =
        transfer(m_allocation.unit(crossbar.before)).forward(sources).as_written() +
        tile_scores(m_network.ports(id)[0]) + rent(id, free);
    m_allocation.place(id, State::at(best_place(scores, free)));
  }

  Allocation &m_allocation;
  const Network &m_network;
  Router::Workspace &m_space;
  const RouteOptions &m_options;
  const Kind &m_kind;
  const KindTables &m_tables;
  std::vector<Vertex<N>> &m_vertices;
  std::vector<Arc<N>> &m_arcs;
  PlaceSet m_welcome;
  Score m_reluctance;  // Added to each read of a slot.
  Score m_slot_charge; // Added to each write: that, and a share of a frame charge not yet paid.
  PlaceScores<N> m_unpaid;
};

VECTOR_CLONES void route_value(Allocation &allocation, Router::Workspace &space,
                               const RouteOptions &options, std::span<const NodeId> nodes) {
  const ValueId value = allocation.network().node(nodes[0]).value;
  const size_t lanes = allocation.network().kind_at(nodes[0]).lanes().size();
  if (lanes <= 8)
    Route<8>(allocation, space, options, value).run(nodes);
  else if (lanes <= 16)
    Route<16>(allocation, space, options, value).run(nodes);
  else
    Route<32>(allocation, space, options, value).run(nodes);
}

} // namespace

Router::Router(Allocation &allocation)
    : m_allocation(allocation), m_workspace(std::make_unique<Workspace>()) {
  const Network &network = allocation.network();
  for (const Kind &kind : network.problem().kinds)
    m_workspace->kinds.emplace_back(kind);
  m_workspace->charged = network.problem().charged_regs();
  m_workspace->vertex_of.resize(network.node_count());
  m_workspace->arc_of.resize(network.crossbars().size());
}

Router::~Router() = default;

void Router::route(std::span<const NodeId> nodes, const RouteOptions &options) {
  if (nodes.empty())
    return;
  m_work += std::ssize(nodes);
  route_value(m_allocation, *m_workspace, options, nodes);
}

void Router::route_all(std::span<const NodeId> ripped, const RouteOptions &options) {
  const Network &network = m_allocation.network();
  m_rest.assign(ripped.begin(), ripped.end());
  while (!m_rest.empty()) {
    const ValueId value = network.node(m_rest[0]).value;
    m_group.clear();
    std::erase_if(m_rest, [&](NodeId id) {
      if (network.node(id).value == value)
        m_group.push_back(id);
      return network.node(id).value == value;
    });
    route(m_group, options);
  }
}

} // namespace ra2ise
