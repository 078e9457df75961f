#include "solve/search.h"

#include "solve/survey.h"

namespace ra2ise {
namespace {

// The mean loss that a move may bring, at the start and the end, in 256ths of the least cost.
constexpr int hottest = 128;
constexpr int coldest = 24;

// No move rips up more values than this to make room, or follows a longer chain.
constexpr int max_victims = 8;
constexpr int max_chain = 96;

// A node with more crossbars, such as the bundle of a large switch, takes part in fewer moves, so
// that it has no more than its share of the work.
constexpr int most_crossbars = 128;

// Of a hundred moves. The others rip up neighbours.
constexpr int evictions = 45;
constexpr int swaps = 30;

} // namespace

Search::Search(Allocation &allocation, Router &router, uint64_t seed)
    : m_allocation(allocation), m_network(allocation.network()), m_router(router), m_random(seed),
      m_charged(m_network.problem().charged_regs()), m_granule(cost_granule(m_network.problem())) {}

std::vector<Search::Seed> Search::find_seeds() {
  std::vector<Seed> seeds;
  for (CrossbarId id = 0; id < std::ssize(m_network.crossbars()); id++)
    if (m_allocation.crossbar_cost(id) > 0) {
      const Crossbar &crossbar = m_network.crossbars()[id];
      const NodeId far = crossbar.to == none || (crossbar.use != none && m_random.one_in(3))
                             ? crossbar.use
                             : crossbar.to;
      seeds.push_back({m_random.one_in(2) ? crossbar.from : far, crossbar.before});
    }
  const Problem &problem = m_network.problem();
  for (InstrId id = 0; id < problem.instruction_count(); id++) {
    std::span<const NodeId> operands = m_network.operand_nodes(id);
    if (operands.empty())
      continue;
    const Tile &tile = problem.tiles[problem.instructions[id].tile];
    if (!tile.empty() && m_allocation.instruction_cost(id) > tile[0].cost)
      seeds.push_back({operands[m_random.below(operands.size())], id});
  }
  return seeds;
}

bool Search::may_move(NodeId id) {
  const size_t crossbars = m_network.crossbars_at(id).size();
  return crossbars <= most_crossbars || m_random.below(crossbars) < most_crossbars / 4;
}

// Rips up about SIZE nodes of one value, breadth first from START.
void Search::rip_region(NodeId start, int size) {
  m_queue.assign(1, start);
  for (size_t next = 0; next < m_queue.size() && size > 0; next++) {
    const NodeId id = m_queue[next];
    if ((next > 0 && !m_allocation.state(id).placed()) || (id != m_seed && !may_move(id)))
      continue;
    m_allocation.rip_with_uses(id, m_ripped);
    size--;
    for (CrossbarId c : m_network.crossbars_at(id)) {
      const Crossbar &crossbar = m_network.crossbars()[c];
      for (NodeId neighbour : {crossbar.from, crossbar.to, crossbar.redefinition})
        if (neighbour != none && m_allocation.state(neighbour).placed())
          m_queue.push_back(neighbour);
    }
  }
}

int Search::random_size() { return m_random.one_in(16) ? 256 : 3 << m_random.below(4); }

// A lane that the seed's node might do better in, or memory if it allows no other.
Place Search::pick_lane(const Seed &seed) {
  const Kind &kind = m_network.kind_at(seed.node);
  const Place present = m_allocation.state(seed.node).place;
  const PlaceSet others = m_network.node(seed.node).allowed & ~memory_only & ~place_bit(present);
  PlaceSet wished = 0;
  auto wish_for_lane_of = [&](NodeId id) {
    if (id != none && m_allocation.state(id).in_register())
      wished |=
          place_bit(kind.lane_at(m_network.kind_at(id).lanes()[m_allocation.state(id).place].reg));
  };
  for (CrossbarId c : m_network.crossbars_at(seed.node)) {
    const Crossbar &crossbar = m_network.crossbars()[c];
    for (NodeId id : {crossbar.from, crossbar.to, crossbar.use})
      wish_for_lane_of(id);
  }
  for (const Port &port : m_network.ports(seed.node)) {
    const Problem &problem = m_network.problem();
    const Tile &tile = problem.tiles[problem.instructions[port.instruction].tile];
    if (tile.empty())
      continue;
    if (std::popcount(tile[0].places[port.operand]) <= 4)
      wished |= tile[0].places[port.operand];
    for (const Relation &relation : tile[0].relations)
      if (relation.type == Relation::tie &&
          (relation.a == port.operand || relation.b == port.operand))
        wish_for_lane_of(
            m_network.operand_nodes(port.instruction)[relation.a + relation.b - port.operand]);
  }
  wished &= others;
  const PlaceSet choices = wished && !m_random.one_in(4) ? wished : others;
  return choices ? static_cast<Place>(m_random.bit_of(choices)) : in_memory;
}

// Clears one lane along a region of the seed's value, which then chooses before the victims.
void Search::evict_for(const Seed &seed) {
  const Place lane = pick_lane(seed);
  const RegSet regs = m_network.kind_at(seed.node).regs(lane);
  rip_region(seed.node, random_size());
  m_rivals.clear();
  int victims = 0;
  const int limit = 1 + m_random.below(max_victims);
  auto note = [&](NodeId rival) {
    const ValueId value = m_network.node(rival).value;
    victims += std::ranges::none_of(
        m_rivals, [&](NodeId known) { return m_network.node(known).value == value; });
    if (victims <= limit)
      m_rivals.push_back(rival);
    return victims <= limit;
  };
  for (NodeId id : m_ripped)
    if ((m_network.node(id).allowed & place_bit(lane)) &&
        !m_allocation.for_each_rival(id, regs, note))
      break;
  m_random.shuffle(m_rivals);
  const int size = random_size();
  for (NodeId rival : m_rivals)
    if (m_allocation.state(rival).placed())
      rip_region(rival, size);
}

// Rips up the seed's value with other operands of its instruction and values that pass it.
void Search::rip_neighbours(const Seed &seed) {
  m_rivals.assign(1, seed.node);
  for (NodeId id : m_network.operand_nodes(seed.at))
    if (!m_random.one_in(3))
      m_rivals.push_back(id);
  for (int extra = m_random.below(3); extra > 0; extra--) {
    const RegSet regs = m_network.kind_at(seed.node).regs(pick_lane(seed));
    m_allocation.for_each_rival(seed.node, regs, [&](NodeId rival) {
      m_rivals.push_back(rival);
      return false;
    });
  }
  m_random.shuffle(m_rivals);
  const int size = random_size();
  for (NodeId id : m_rivals)
    if (m_allocation.state(id).placed())
      rip_region(id, size);
}

// Exchanges two registers over a Kempe chain: the nodes in either that compete with the seed's or
// are joined to it by a crossbar or a tie, and so on. Those that cannot follow are rerouted.
void Search::swap_registers(const Seed &seed) {
  const Place present = m_allocation.state(seed.node).place;
  const Place lane = pick_lane(seed);
  if (present == in_memory || lane == in_memory)
    return evict_for(seed);
  const Kind &seed_kind = m_network.kind_at(seed.node);
  const int first = seed_kind.lanes()[present].reg;
  const int second = seed_kind.lanes()[lane].reg;
  auto reg_of = [&](NodeId id, State state) {
    return state.in_register() ? m_network.kind_at(id).lanes()[state.place].reg : none;
  };
  auto join = [&](NodeId id) {
    if (m_allocation.state(id).placed() && (id == m_seed || may_move(id))) {
      m_chain.emplace_back(id, m_allocation.state(id));
      m_allocation.rip(id);
    }
  };

  m_chain.clear();
  join(seed.node);
  const size_t follow = 4 << m_random.below(5);
  for (size_t next = 0; next < m_chain.size() && next < size_t(max_chain); next++) {
    const auto [id, state] = m_chain[next];
    const int reg = reg_of(id, state);
    const int other = reg == first ? second : first;
    if (!(m_network.node(id).allowed & place_bit(m_network.kind_at(id).lane_at(other))))
      continue;
    m_rivals.clear();
    m_allocation.for_each_rival(id, RegSet::range(other), [&](NodeId rival) {
      m_rivals.push_back(rival);
      return true;
    });
    auto follow_if_same = [&](NodeId neighbour) {
      if (neighbour != none && reg_of(neighbour, m_allocation.state(neighbour)) == reg)
        m_rivals.push_back(neighbour);
    };
    for (CrossbarId c : m_network.crossbars_at(id)) {
      const Crossbar &crossbar = m_network.crossbars()[c];
      follow_if_same(crossbar.use);
      if (next < follow)
        for (NodeId neighbour : {crossbar.from, crossbar.to})
          follow_if_same(neighbour);
    }
    for (const Port &port : m_network.ports(id))
      if (m_allocation.instruction_cost(port.instruction) < illegal_cost)
        for (NodeId neighbour : m_network.operand_nodes(port.instruction))
          follow_if_same(neighbour);
    for (NodeId rival : m_rivals)
      join(rival);
  }

  m_rivals.clear();
  for (bool uses : {false, true})
    for (const auto &[id, state] : m_chain) {
      if ((m_network.node(id).role == Node::use) != uses)
        continue;
      const Place swapped =
          m_network.kind_at(id).lane_at(reg_of(id, state) == first ? second : first);
      if (swapped != nowhere && (m_allocation.free_places(id) & place_bit(swapped))) {
        m_allocation.place(id, {swapped, state.saved});
      } else {
        m_allocation.place(id, State::at(in_memory));
        m_rivals.push_back(id);
      }
    }
  m_rivals.push_back(seed.node);
  for (NodeId id : m_rivals)
    if (m_allocation.state(id).placed())
      rip_region(id, 4);
}

// Tries to do without one of the registers that the prologue has to save.
void Search::release_charged_register() {
  const Problem &problem = m_network.problem();
  const RegSet used = m_allocation.used_regs();
  std::vector<int> candidates;
  for (int reg : used &m_charged)
    if (m_allocation.users_of(reg) <= max_chain &&
        problem.save_cost(used - RegSet::range(reg)) < problem.save_cost(used))
      candidates.push_back(reg);
  if (candidates.empty())
    return;
  const RegSet released = RegSet::range(candidates[m_random.below(candidates.size())]);
  m_rivals.clear();
  for (NodeId id = 0; id < m_network.node_count(); id++)
    if (m_network.kind_at(id).regs(m_allocation.state(id).place).overlaps(released))
      m_rivals.push_back(id);
  // Others may have to give way.
  const size_t holders = m_rivals.size();
  for (int extra = m_random.below(3); extra > 0; extra--) {
    const NodeId holder = m_rivals[m_random.below(holders)];
    m_allocation.for_each_rival(holder, m_network.kind_at(holder).regs(pick_lane({holder, none})),
                                [&](NodeId rival) {
                                  m_rivals.push_back(rival);
                                  return m_rivals.size() < holders + 4;
                                });
  }
  for (NodeId id : m_rivals)
    if (m_allocation.state(id).placed())
      rip_region(id, 32);
  finish_move({.shunned = (m_charged - used) | released,
               .salt = m_random.below(max_lanes),
               .add_prices = nullptr},
              m_random.exponential(m_allocation.scale() * m_temperature / 256));
}

void Search::finish_move(const RouteOptions &options, int64_t tolerance) {
  m_router.route_all(m_ripped, options);
  m_ripped.clear();
  if (m_allocation.delta() <= tolerance)
    m_allocation.commit();
  else
    m_allocation.undo();
}

void Search::make_move(const Seed &seed) {
  if (!may_move(seed.node))
    return;
  m_seed = seed.node;
  RouteOptions options;
  options.salt = m_random.one_in(2) ? 0 : m_random.below(max_lanes);
  if (!m_random.one_in(3))
    options.shunned = m_charged - m_allocation.used_regs();
  const int choice = m_random.below(100);
  if (choice < evictions)
    evict_for(seed);
  else if (choice < evictions + swaps)
    swap_registers(seed);
  else
    rip_neighbours(seed);
  finish_move(options, m_random.exponential(m_allocation.unit(seed.at) * m_temperature / 256));
}

void Search::keep_if_best() {
  if (m_best.empty() || m_allocation.score() < m_best_score) {
    m_best = m_allocation.solution();
    m_best_score = m_allocation.score();
  }
}

void Search::return_to_best() {
  if (m_allocation.score() <= m_best_score)
    return;
  for (NodeId id = 0; id < m_network.node_count(); id++)
    m_allocation.rip(id);
  for (NodeId id = 0; id < m_network.node_count(); id++)
    m_allocation.place(id, m_best[id]);
  m_allocation.delta();
  m_allocation.commit();
}

bool Search::improve(int tries) {
  m_best.clear();
  keep_if_best();
  for (int round = 0; round < tries; round++) {
    m_temperature = m_granule * (coldest + (hottest - coldest) * (tries - 1 - round) / tries);
    std::vector<Seed> seeds = find_seeds();
    if (seeds.empty() && m_network.problem().save_cost(m_allocation.used_regs()) == 0)
      return true;
    for (const Seed &seed : seeds)
      make_move(seed);
    release_charged_register();
    keep_if_best();
  }
  return_to_best();
  return false;
}

// Renames the registers of a ranked charge, in order, so that those in use come first.
void Search::close_gaps(const Charge &charge) {
  std::array<int, RegSet::capacity> renamed{};
  RegSet moved;
  size_t next = 0;
  for (int reg : charge.regs)
    if (m_allocation.used_regs().contains(reg) && (renamed[reg] = charge.regs[next++]) != reg)
      moved.add(reg);
  m_chain.clear();
  for (NodeId id = 0; id < m_network.node_count() && !moved.empty(); id++) {
    const Kind &kind = m_network.kind_at(id);
    const State state = m_allocation.state(id);
    if (!kind.regs(state.place).overlaps(moved))
      continue;
    RegSet wanted;
    for (int reg : kind.regs(state.place))
      wanted.add(moved.contains(reg) ? renamed[reg] : reg);
    const Place lane = kind.lane_at(*wanted);
    if (kind.regs(lane) != wanted || !(m_network.node(id).allowed & place_bit(lane)))
      return;
    m_chain.emplace_back(id, State{lane, state.saved});
  }
  for (const auto &[id, state] : m_chain)
    m_allocation.rip(id);
  for (const auto &[id, state] : m_chain)
    m_allocation.place(id, state);
  finish_move({}, 0);
}

void Search::tidy() {
  const RouteOptions options = {
      .shunned = m_charged - m_allocation.used_regs(), .salt = 0, .add_prices = nullptr};
  for (ValueId value = 0; value < m_network.problem().value_count(); value++) {
    for (NodeId id : m_network.nodes_of(value))
      m_allocation.rip(id);
    m_router.route(m_network.nodes_of(value), options);
    finish_move(options, 0);
  }
  for (const Charge &charge : m_network.problem().charges)
    if (charge.ranked)
      close_gaps(charge);
}

} // namespace ra2ise
