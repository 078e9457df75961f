#include "solve/integer-model.h"

#include "solve/survey.h"

#include <map>

namespace ra2ise {
namespace {

using ByPlace = std::array<Sum, in_memory + 1>;

// An amount of flow for each state. Memory is saved.
struct ByState {
  ByPlace dirty;
  ByPlace saved;

  Sum &operator[](State state) { return (state.saved ? saved : dirty)[state.place]; }
  Sum at(int place) const { return dirty[place] + saved[place]; }
};

// A vertex that flow passes through.
struct Hub {
  Sum in;
  Sum out;

  void feed(Hub &next, const Sum &flow) {
    out += flow;
    next.in += flow;
  }
};

Sum total(const ByPlace &sums) {
  Sum all;
  for (const Sum &sum : sums)
    all += sum;
  return all;
}

} // namespace

class IntegerModelBuilder {
public:
  IntegerModelBuilder(IntegerModel &model, const Network &network, int64_t ceiling)
      : m_model(model), m_program(model.m_program), m_network(network),
        m_problem(network.problem()), m_slack(ceiling - cost_floor(m_problem)),
        m_states(network.node_count()), m_claims(network.node_count()) {}

  void build() {
    add_charges();
    for (NodeId id = 0; id < m_network.node_count(); id++)
      add_node(id);
    for (const Crossbar &crossbar : m_network.crossbars())
      add_crossbar(crossbar);
    for (InstrId id = 0; id < m_problem.instruction_count(); id++)
      if (m_problem.instructions[id].tile != none)
        add_instruction(id);
    add_capacities();
  }

private:
  void add_charges() {
    m_frame = m_program.add_binary(m_problem.frame_charge, "frame", true);
    for (int reg : m_problem.charged_regs())
      if (m_problem.save_cost(RegSet::range(reg)) > m_slack)
        m_too_dear.add(reg);
      else
        m_paid[reg] = m_program.add_binary(0, "paid_r" + std::to_string(reg), true);
    for (const Charge &charge : m_problem.charges) {
      // The nth step is taken if the charge reaches its nth level.
      Sum steps;
      Sum paid;
      Sum previous;
      for (size_t n = 0; n < charge.regs.size(); n++) {
        const Sum step = m_program.add_binary(charge.costs[n + 1] - charge.costs[n], "", true);
        if (n > 0)
          m_program.require_at_most(step, previous);
        if (charge.ranked)
          m_program.require_at_most(m_paid[charge.regs[n]], step);
        previous = step;
        steps += step;
        paid += m_paid[charge.regs[n]];
      }
      m_program.require_at_most(paid, steps);
    }
  }

  // Whether an instruction can afford to cost COST.
  bool affordable(InstrId id, Cost cost) const {
    const Cost extra = cost - cheapest_form(m_problem, m_problem.instructions[id]);
    return int64_t{m_network.block_at(id).weight} * extra <= m_slack;
  }

  PlaceSet affordable_places(NodeId id) const {
    const Kind &kind = m_network.kind_at(id);
    PlaceSet places = m_network.node(id).allowed & (kind.lanes_outside(m_too_dear) | memory_only);
    for (const auto &[instruction, operand] : m_network.ports(id)) {
      PlaceSet admitted = affordable(instruction, illegal_cost) ? places : 0;
      for (const Form &form : m_problem.tiles[m_problem.instructions[instruction].tile])
        if (affordable(instruction, form.cost))
          admitted |= form.places[operand];
      places &= admitted;
    }
    return places;
  }

  void add_node(NodeId id) {
    const bool needs_frame = m_network.kind_at(id).slot_bytes() > 0;
    ByState &states = m_states[id];
    auto add_state = [&](State state) {
      if (state.saved && needs_frame && m_problem.frame_charge > m_slack)
        return;
      const std::string place = state.in_register() ? std::to_string(state.place) : "m";
      const std::string name = "n" + std::to_string(id) + (state.saved ? "_s" : "_d") + place;
      states[state] = m_program.add_binary(0, name);
      m_model.m_choices.push_back({id, state, states[state].variables[0]});
    };
    for_each_place(affordable_places(id), [&](Place place) {
      add_state(State::at(place));
      if (place != in_memory && !m_network.node(id).written)
        add_state({place, true});
      m_claims[id][place] = states.at(place);
    });
    m_program.require_equal(total(states.dirty) + total(states.saved), {}, 1);
    if (needs_frame && m_problem.frame_charge > 0)
      m_program.require_at_most(total(states.saved), m_frame);
  }

  // New flow at the unweighted COST, or none if it is not POSSIBLE or too dear.
  Sum arc(bool possible, Cost cost) {
    const int64_t weighted = m_weight * cost;
    return possible && weighted <= m_slack ? m_program.add_continuous(weighted) : Sum();
  }

  // Adds the ways to get from SOURCES to TARGETS by a move or through memory. Hubs keep their
  // number linear in the lanes. The flow that leaves and arrives in each state goes to LEFT and
  // ARRIVED.
  void add_journeys(const Kind &kind, const ByState &sources, const ByState &targets, ByState &left,
                    ByState &arrived) {
    std::array<Hub, max_banks> dirty_out, saved_out, dirty_in, saved_in;
    Hub memory;
    auto leave = [&](State state, Hub &hub, Cost cost) {
      const Sum flow =
          arc(!(state.saved ? sources.saved : sources.dirty)[state.place].empty(), cost);
      left[state] += flow;
      hub.in += flow;
    };
    auto arrive = [&](State state, Hub &hub, Cost cost) {
      const bool wanted = !(state.saved ? targets.saved : targets.dirty)[state.place].empty();
      const Sum flow = arc(wanted && !hub.in.empty(), cost);
      arrived[state] += flow;
      hub.out += flow;
    };
    auto join = [&](Hub &from, Hub &to, Cost cost) { from.feed(to, arc(!from.in.empty(), cost)); };

    leave(State::at(in_memory), memory, 0);
    for_each_place(kind.all_lanes(), [&](Place place) {
      const Lane &lane = kind.lanes()[place];
      leave({place, false}, dirty_out[lane.bank], 0);
      leave({place, false}, saved_out[lane.bank], lane.store);
      leave({place, true}, saved_out[lane.bank], 0);
    });
    for (int from = 0; from < kind.bank_count(); from++) {
      join(saved_out[from], dirty_out[from], 0);
      join(saved_out[from], memory, 0);
      for (int to = 0; to < kind.bank_count(); to++) {
        join(dirty_out[from], dirty_in[to], kind.moves()[from][to]);
        join(saved_out[from], saved_in[to], kind.moves()[from][to]);
      }
    }
    arrive(State::at(in_memory), memory, 0);
    for_each_place(kind.all_lanes(), [&](Place place) {
      const Lane &lane = kind.lanes()[place];
      for (bool saved : {false, true}) {
        arrive({place, saved}, (saved ? saved_in : dirty_in)[lane.bank], 0);
        arrive({place, saved}, memory, lane.load);
      }
    });
    m_program.require_equal(memory.in, memory.out);
    for (const auto *hubs : {&dirty_out, &saved_out, &dirty_in, &saved_in})
      for (const Hub &hub : *hubs)
        m_program.require_equal(hub.in, hub.out);
  }

  // Carries the value from FROM to TO. Returns the flow in each state that a use could be served
  // from: that of TO, and that of FROM where it is given up. VACATED gets the lanes that it leaves.
  ByState add_transfer(const Kind &kind, const ByState &from, const ByState &to, ByPlace &vacated) {
    ByState left;
    ByState arrived;
    add_journeys(kind, from, to, left, arrived);
    ByState available;
    for_each_place(kind.all_lanes() | memory_only, [&](Place place) {
      vacated[place] = left.at(place);
      available.dirty[place] = to.dirty[place] + left.dirty[place];
      available.saved[place] = to.saved[place] + left.saved[place];
      auto stay = [&](bool was_saved, bool is_saved, Cost cost) {
        Sum flow = arc(!(was_saved ? from.saved : from.dirty)[place].empty() &&
                           !(is_saved ? to.saved : to.dirty)[place].empty(),
                       cost);
        left[{place, was_saved}] += flow;
        arrived[{place, is_saved}] += flow;
        return flow;
      };
      if (place != in_memory) {
        stay(false, false, 0);
        stay(false, true, kind.lanes()[place].store);
        stay(true, true, 0);
        available.saved[place] += stay(true, false, 0);
      }
      m_program.require_equal(from.dirty[place], left.dirty[place]);
      m_program.require_equal(from.saved[place], left.saved[place]);
      m_program.require_equal(to.dirty[place], arrived.dirty[place]);
      m_program.require_equal(to.saved[place], arrived.saved[place]);
    });
    return available;
  }

  void add_crossbar(const Crossbar &crossbar) {
    m_weight = m_network.block_at(crossbar.before).weight;
    const Kind &kind = m_network.kind_at(crossbar.from);
    ByState available = m_states[crossbar.from];
    ByPlace vacated = m_claims[crossbar.from];
    if (crossbar.to != none)
      available = add_transfer(kind, m_states[crossbar.from], m_states[crossbar.to], vacated);
    if (crossbar.use == none)
      return;

    const ByState &use = m_states[crossbar.use];
    ByState taken;
    ByState served;
    add_journeys(kind, available, use, taken, served);
    for_each_place(kind.all_lanes() | memory_only, [&](Place place) {
      const bool wanted = place != in_memory && !use.dirty[place].empty();
      const Sum passer = crossbar.to == none ? Sum() : m_claims[crossbar.to][place];
      const Sum inherited = arc(wanted && !vacated[place].empty(), 0);
      const Sum shared = arc(wanted && !passer.empty(), 0);
      m_program.require_at_most(taken.dirty[place], available.dirty[place]);
      m_program.require_at_most(taken.saved[place], available.saved[place]);
      m_program.require_at_most(inherited, vacated[place]);
      m_program.require_at_most(shared, passer);
      m_claims[crossbar.use][place] = served.at(place) + inherited;
      m_program.require_equal(use.at(place), m_claims[crossbar.use][place] + shared);
    });
  }

  // The part of SHARES, which are by the places of node ID, that covers each register.
  void spread(NodeId id, const ByPlace &shares, std::map<int, Sum> &by_reg) const {
    const Kind &kind = m_network.kind_at(id);
    for_each_place(kind.all_lanes(), [&](Place place) {
      for (int reg : kind.regs(place))
        by_reg[reg] += shares[place];
    });
  }

  void add_relation(const Relation &relation, std::span<const NodeId> nodes,
                    const std::vector<ByPlace> &shares, const Sum &form) {
    if (relation.type == Relation::apart) {
      std::map<int, Sum> by_reg;
      for (int k : {relation.a, relation.b})
        spread(nodes[k], shares[k], by_reg);
      for (const auto &[reg, sum] : by_reg)
        m_program.require_at_most(sum, form);
      return;
    }
    const Kind &first = m_network.kind_at(nodes[relation.a]);
    for_each_place(first.all_lanes() | memory_only, [&](Place place) {
      const Place partner = place == in_memory
                                ? nowhere
                                : m_network.kind_at(nodes[relation.b])
                                      .lane_at(first.lanes()[place].reg + relation.offset);
      m_program.require_equal(shares[relation.a][place],
                              partner == nowhere ? Sum() : shares[relation.b][partner]);
    });
  }

  // Whether FORM makes a result overwrite the first register of the use that is operand K.
  static bool overwrites(const Instruction &instruction, const Form &form, int k) {
    return !instruction.operands[k].is_def &&
           std::ranges::any_of(form.relations, [&](const Relation &relation) {
             return relation.type == Relation::tie && relation.offset == 0 &&
                    (relation.a == k || relation.b == k) &&
                    instruction.operands[relation.a + relation.b - k].is_def;
           });
  }

  // Each operand's state is shared out among the forms.
  void add_instruction(InstrId id) {
    const Instruction &instruction = m_problem.instructions[id];
    std::span<const NodeId> nodes = m_network.operand_nodes(id);
    const int count = static_cast<int>(nodes.size());
    Tile forms = m_problem.tiles[instruction.tile];
    forms.push_back({illegal_cost, std::vector(count, ~PlaceSet{0}), {}});
    Sum any_form;
    std::vector<ByPlace> admitted(count);
    std::vector<ByPlace> overwritten(count);
    for (const Form &form : forms) {
      if (!affordable(id, form.cost))
        continue;
      const Sum chosen =
          m_program.add_continuous(int64_t{m_network.block_at(id).weight} * form.cost);
      any_form += chosen;
      std::vector<ByPlace> shares(count);
      for (int k = 0; k < count; k++) {
        for_each_place(form.places[k] & m_network.node(nodes[k]).allowed, [&](Place place) {
          shares[k][place] = arc(!m_states[nodes[k]].at(place).empty(), 0);
          admitted[k][place] += shares[k][place];
          if (overwrites(instruction, form, k))
            overwritten[k][place] += shares[k][place];
        });
        m_program.require_equal(total(shares[k]), chosen);
      }
      for (const Relation &relation : form.relations)
        add_relation(relation, nodes, shares, chosen);
    }
    m_program.require_equal(any_form, {}, 1);
    for (int k = 0; k < count; k++)
      for (int place = 0; place <= in_memory; place++) {
        m_program.require_equal(admitted[k][place], m_states[nodes[k]].at(place));
        // The capacities imply this of integer solutions, but not of fractional ones.
        m_program.require_at_most(overwritten[k][place], m_claims[nodes[k]][place]);
      }
  }

  void add_capacities() {
    const Lists<NodeId> through = nodes_by_instruction(m_network, Span::through);
    const RegSet charged = m_problem.charged_regs();
    for (Span::Side side : {Span::input, Span::output}) {
      const Lists<NodeId> operands = nodes_by_instruction(m_network, side);
      for (InstrId id = 0; id < m_problem.instruction_count(); id++) {
        std::map<int, Sum> by_reg;
        for (std::span<const NodeId> nodes : {through[id], operands[id]})
          for (NodeId node : nodes)
            spread(node, m_claims[node], by_reg);
        if (side == Span::output && operands[id].empty())
          continue;
        for (const auto &[reg, sum] : by_reg)
          m_program.require_at_most(sum, m_paid[reg], !charged.contains(reg));
      }
    }
  }

  IntegerModel &m_model;
  LinearProgram &m_program;
  const Network &m_network;
  const Problem &m_problem;
  int64_t m_slack;      // What the ceiling leaves for anything but the cheapest forms.
  int64_t m_weight = 0; // Of the crossbar at hand.

  Sum m_frame;
  std::array<Sum, RegSet::capacity> m_paid;
  RegSet m_too_dear;
  std::vector<ByState> m_states;
  std::vector<ByPlace> m_claims; // A node's places, unless it is a use that shares its passer's.
};

IntegerModel::IntegerModel(const Network &network, int64_t ceiling)
    : m_node_count(network.node_count()) {
  IntegerModelBuilder(*this, network, ceiling).build();
}

Solution IntegerModel::solution(const LinearProgram::Outcome &outcome) const {
  Solution solution(m_node_count);
  for (const Choice &choice : m_choices)
    if (outcome.chosen[choice.variable])
      solution[choice.node] = choice.state;
  return solution;
}

} // namespace ra2ise
