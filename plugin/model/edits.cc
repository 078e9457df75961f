#include "model/edits.h"

#include "model/occupancy.h"

namespace ra2ise {
namespace {

// Orders the edits at one point: stores, then moves, then loads, and last the copies that are
// made from a value's new place.
class Sequencer {
public:
  Sequencer(const Network &network, const Solution &solution)
      : m_network(network), m_problem(network.problem()), m_solution(solution),
        m_occupancy(network, solution),
        m_unsaved(m_problem.charged_regs() - used_regs(network, solution)) {}

  std::vector<Edit> run() {
    for (const Crossbar &crossbar : m_network.crossbars()) {
      if (crossbar.before != m_point)
        flush();
      m_point = crossbar.before;
      plan(crossbar);
    }
    flush();
    return std::move(m_edits);
  }

private:
  struct Move {
    Edit edit;
    bool saved;
  };

  RegSet regs(const Edit &edit, Place place) const {
    return m_problem.kind_of(edit.value).regs(place);
  }

  void plan(const Crossbar &crossbar) {
    const ValueId value = m_network.node(crossbar.from).value;
    const Kind &kind = m_problem.kind_of(value);
    const State from = m_solution[crossbar.from];
    const State to = crossbar.to == none ? from : m_solution[crossbar.to];
    bool saved = from.saved;

    auto transfer = [&](State source, State target, bool late) {
      const bool direct = kind.direct_cost(source, target) <= kind.indirect_cost(source, target);
      if (!saved && (target.saved || !direct)) {
        (late ? m_late : m_edits).push_back({m_point, value, source.place, in_memory});
        saved = true;
      }
      if (!target.in_register() || (direct && source.place == target.place))
        return;
      const Edit edit = {m_point, value, direct ? source.place : in_memory, target.place};
      if (late)
        m_late.push_back(edit);
      else if (direct)
        m_moves.push_back({edit, saved});
      else
        m_loads.push_back(edit);
    };

    transfer(from, to, false);
    if (crossbar.use == none)
      return;
    const Place place = m_solution[crossbar.use].place;
    if (place == to.place || place == from.place)
      return;
    const bool late = kind.fetch_cost(to, place) < kind.fetch_cost(from, place);
    transfer(late ? to : from, State::at(place), late);
  }

  // A lane that can hold the source of EDIT while the other moves are made, or memory.
  Place find_refuge(const Edit &edit) const {
    RegSet taken = m_unsaved | m_problem.instructions[m_point].reserved_in |
                   m_problem.instructions[m_point - 1].reserved_out |
                   m_occupancy.held(m_point, Span::through) |
                   m_occupancy.held(m_point, Span::input);
    for (const Move &move : m_moves)
      taken |= regs(move.edit, move.edit.from);
    const Kind &kind = m_problem.kind_of(edit.value);
    Place refuge = in_memory;
    Cost cheapest = illegal_cost;
    for_each_place(kind.lanes_outside(taken), [&](Place lane) {
      const Cost cost = kind.direct_cost(State::at(edit.from), State::at(lane)) +
                        kind.direct_cost(State::at(lane), State::at(edit.to));
      if (cost < cheapest) {
        cheapest = cost;
        refuge = lane;
      }
    });
    return refuge;
  }

  void break_cycle() {
    // Only a move that holds up another can be on a cycle. Reloading a saved value is cheapest.
    auto holds_up_another = [&](const Move &move) {
      return std::ranges::any_of(m_moves, [&](const Move &other) { return blocks(move, other); });
    };
    auto victim = std::ranges::find_if(
        m_moves, [&](const Move &move) { return move.saved && holds_up_another(move); });
    if (victim == m_moves.end())
      victim = std::ranges::find_if(m_moves, holds_up_another);
    Edit &edit = victim->edit;
    const Place refuge = victim->saved ? in_memory : find_refuge(edit);
    if (!victim->saved)
      m_edits.push_back({m_point, edit.value, edit.from, refuge});
    edit.from = refuge;
    if (refuge == in_memory) {
      m_loads.push_back(edit);
      m_moves.erase(victim);
    }
  }

  // Whether WRITER would overwrite what READER has yet to read.
  bool blocks(const Move &reader, const Move &writer) const {
    return &reader != &writer &&
           regs(reader.edit, reader.edit.from).overlaps(regs(writer.edit, writer.edit.to));
  }

  void flush() {
    while (!m_moves.empty()) {
      auto ready = std::ranges::find_if(m_moves, [&](const Move &move) {
        return std::ranges::none_of(m_moves,
                                    [&](const Move &other) { return blocks(other, move); });
      });
      if (ready == m_moves.end()) {
        break_cycle();
        continue;
      }
      m_edits.push_back(ready->edit);
      m_moves.erase(ready);
    }
    for (std::vector<Edit> *phase : {&m_loads, &m_late}) {
      m_edits.insert(m_edits.end(), phase->begin(), phase->end());
      phase->clear();
    }
  }

  const Network &m_network;
  const Problem &m_problem;
  const Solution &m_solution;
  Occupancy m_occupancy;
  RegSet m_unsaved; // Using one of these would raise a charge.
  InstrId m_point = none;
  std::vector<Edit> m_edits;
  std::vector<Move> m_moves;
  std::vector<Edit> m_loads;
  std::vector<Edit> m_late;
};

} // namespace

std::vector<Edit> sequence_edits(const Network &network, const Solution &solution) {
  return Sequencer(network, solution).run();
}

} // namespace ra2ise
