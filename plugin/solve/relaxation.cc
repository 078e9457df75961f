#include "solve/relaxation.h"

#include "solve/survey.h"

#include <map>

namespace ra2ise {
namespace {

// The prices that one stop pays to tables and bundles stay below this together.
constexpr Amount max_price_sum = unaffordable / 2;

void lower(Amount &amount, Amount other) { amount = std::min(amount, other); }

class Builder {
public:
  explicit Builder(Relaxation &relaxation)
      : m_result(relaxation), m_network(relaxation.network), m_problem(m_network.problem()),
        m_classes(relaxation.classes) {}

  void build() {
    choose_scale();
    for (const Kind &kind : m_problem.kinds)
      m_result.footprints.push_back(footprints_of(kind));
    for (NodeId id = 0; id < m_network.node_count(); id++)
      add_stop(id);
    m_result.layers.resize(m_problem.instruction_count());
    add_links();
    add_rows();
    for (InstrId id = 0; id < m_problem.instruction_count(); id++)
      add_table(id);
  }

private:
  void choose_scale() {
    int lightest = max_weight;
    int heaviest = 1;
    for (const Block &block : m_problem.blocks) {
      lightest = std::min(lightest, std::max(block.weight, 1));
      heaviest = std::max(heaviest, block.weight);
    }
    m_result.scale = heaviest_unit / heaviest;
    m_result.granule = amount(std::min(cost_granule(m_problem), 4 * heaviest), 1);
    m_result.weight_span = std::max(heaviest / lightest, 1);
  }

  Amount amount(Cost cost, int weight) const {
    return static_cast<Amount>(
        std::min<int64_t>(int64_t{cost} * weight * m_result.scale, unaffordable));
  }

  std::vector<Footprint> footprints_of(const Kind &kind) const {
    if (std::ranges::all_of(kind.lanes(), [](const Lane &lane) { return lane.width == 1; }))
      return {};
    std::map<int, std::array<int, max_classes>> least;
    for (const Lane &lane : kind.lanes()) {
      std::array<int, max_classes> counts{};
      for (int reg : lane.regs())
        counts[m_classes.of_reg(reg)]++;
      auto &known = least.try_emplace(m_classes.of_reg(lane.reg), counts).first->second;
      for (int taken = 0; taken < max_classes; taken++)
        lower(known[taken], counts[taken]);
    }
    std::vector<Footprint> footprints;
    for (const auto &[lane, counts] : least)
      for (int taken = 0; taken < max_classes; taken++)
        if (counts[taken] > 0)
          footprints.push_back({lane, taken, counts[taken]});
    return footprints;
  }

  void add_stop(NodeId id) {
    const Node &node = m_network.node(id);
    const ClassSet allowed = m_classes.of_places(m_network.kind_at(id), node.allowed);
    const bool is_use = node.role == Node::use;
    const bool may_be_saved = is_use ? m_network.passer(id) != none : !node.written;
    const auto prices = 2 * m_network.crossbars_at(id).size() + m_network.ports(id).size() + 1;
    m_result.stops.push_back(
        {.role = is_use                      ? Stop::use
                 : node.role == Node::bundle ? Stop::bundle
                                             : Stop::inner,
         .kind = m_problem.value_kinds[node.value],
         .dirty = allowed & ~just_memory,
         .saved = may_be_saved ? allowed : just_memory,
         .max_price = std::min(price_limit, max_price_sum / static_cast<int>(prices))});
  }

  Fares make_fares(const Kind &kind, int weight) const {
    ClassAmounts closed;
    closed.fill(unaffordable);
    Fares fares = {closed, closed, {}};
    fares.load[memory_class] = 0;
    fares.banks.assign(kind.bank_count(), {closed, closed, closed});
    std::array<Cost, max_banks> cheapest_store;
    cheapest_store.fill(unaffordable);
    for (const Lane &lane : kind.lanes())
      lower(cheapest_store[lane.bank], lane.store);
    for (const Lane &lane : kind.lanes()) {
      const int index = m_classes.of_reg(lane.reg);
      lower(fares.load[index], amount(lane.load, weight));
      lower(fares.store[index], amount(lane.store, weight));
      fares.banks[lane.bank].inside[index] = 0;
      for (int source = 0; source < kind.bank_count(); source++) {
        Fares::Bank &bank = fares.banks[source];
        const Cost move = kind.moves()[source][lane.bank];
        lower(bank.dirty_move[index],
              amount(std::min(move, cheapest_store[source] + lane.load), weight));
        lower(bank.saved_move[index], amount(std::min(move, lane.load), weight));
        bank.saved_move[memory_class] = 0;
      }
    }
    return fares;
  }

  // The stop at which a link meets node ID. COUNTS tallies the ends of each bundle.
  StopId link_end(NodeId id, std::vector<int> &counts) {
    if (id == none || m_result.stops[id].role != Stop::bundle)
      return id;
    Stop end = m_result.stops[id];
    m_result.stops[id].paths = std::max(end.paths, ++counts[id]);
    end.role = Stop::end;
    end.whole = id;
    m_result.stops.push_back(end);
    return static_cast<StopId>(m_result.stops.size()) - 1;
  }

  void add_links() {
    std::map<std::pair<int, int>, int> known_fares;
    std::vector<int> departures(m_network.node_count());
    std::vector<int> arrivals(m_network.node_count());
    for (const Crossbar &crossbar : m_network.crossbars()) {
      const int kind = m_result.stops[crossbar.from].kind;
      const int weight = m_network.block_at(crossbar.before).weight;
      const auto [fares, is_new] = known_fares.try_emplace({kind, weight}, known_fares.size());
      if (is_new)
        m_result.fares.push_back(make_fares(m_problem.kinds[kind], weight));
      Layer &layer = m_result.layers[crossbar.before];
      if (layer.end_link == 0)
        layer.first_link = static_cast<int>(m_result.links.size());
      m_result.links.push_back({link_end(crossbar.from, departures),
                                link_end(crossbar.to, arrivals), crossbar.use, fares->second});
      layer.end_link = static_cast<int>(m_result.links.size());
    }
  }

  // A side needs a row only if some node starts there. Otherwise an earlier row implies it.
  void add_rows() {
    const Lists<NodeId> through = nodes_by_instruction(m_network, Span::through);
    const Lists<NodeId> inputs = nodes_by_instruction(m_network, Span::input);
    const Lists<NodeId> outputs = nodes_by_instruction(m_network, Span::output);
    Lists<StopId>::Entries entries;
    for (InstrId id = 0; id < m_problem.instruction_count(); id++) {
      auto add_row = [&](std::span<const NodeId> operands) {
        for (std::span<const NodeId> nodes : {operands, through[id]})
          for (NodeId node : nodes)
            entries.emplace_back(m_result.row_count, node);
        m_result.row_count++;
      };
      Layer &layer = m_result.layers[id];
      layer.first_row = m_result.row_count;
      if (!inputs[id].empty() || (outputs[id].empty() && layer.end_link > 0))
        add_row(inputs[id]);
      if (!outputs[id].empty())
        add_row(outputs[id]);
      layer.end_row = m_result.row_count;
    }
    m_result.rows = {m_result.row_count, entries};
  }

  // The relations of FORM, with a tie wherever it puts a use and a result in one fixed register.
  std::vector<Relation> relations_of(const Instruction &instruction, const Form &form) const {
    auto fixed_reg = [&](int k) {
      const Kind &kind = m_problem.kind_of(instruction.operands[k].value);
      const PlaceSet places = form.places[k] & (kind.all_lanes() | memory_only);
      const bool is_fixed = std::has_single_bit(places) && places != memory_only;
      return is_fixed ? kind.lanes()[std::countr_zero(places)].reg : none;
    };
    std::vector<Relation> relations = form.relations;
    for (int def = 0; def < std::ssize(form.places); def++)
      if (instruction.operands[def].is_def && fixed_reg(def) != none)
        for (int use = 0; use < std::ssize(form.places); use++)
          if (!instruction.operands[use].is_def && fixed_reg(use) == fixed_reg(def))
            relations.push_back({Relation::tie, int8_t(use), int8_t(def), 0});
    return relations;
  }

  // Of the relations, only a plain tie of a use to a result is kept whole. Any other tie merely
  // keeps its operands out of memory.
  std::vector<Table::Term> terms_of(const Instruction &instruction, const Form &form,
                                    std::span<const StopId> stops,
                                    std::vector<int> &partners) const {
    std::vector<Table::Term> terms;
    for (int k = 0; k < std::ssize(stops); k++) {
      const PlaceSet places = form.places[k] & m_network.node(stops[k]).allowed;
      terms.push_back({k, none, m_classes.of_places(m_network.kind_at(stops[k]), places)});
    }
    std::vector<bool> absorbed(terms.size());
    for (const Relation &relation : relations_of(instruction, form)) {
      if (relation.type != Relation::tie)
        continue;
      const int def = instruction.operands[relation.a].is_def ? relation.a : relation.b;
      const int use = relation.a + relation.b - def;
      terms[use].classes &= ~just_memory;
      terms[def].classes &= ~just_memory;
      if (relation.offset != 0 || instruction.operands[use].is_def ||
          !instruction.operands[def].is_def || terms[use].tied != none || absorbed[def])
        continue;
      // A use is only ever tied to one result, so that a conflict can price the tie by its use.
      if (partners[use] != none && partners[use] != def)
        continue;
      partners[use] = terms[use].tied = def;
      terms[use].classes &= terms[def].classes;
      absorbed[def] = true;
    }
    std::erase_if(terms, [&](const Table::Term &term) { return absorbed[term.operand]; });
    return terms;
  }

  void add_table(InstrId id) {
    const Instruction &instruction = m_problem.instructions[id];
    if (instruction.tile == none)
      return;
    const int weight = m_network.block_at(id).weight;
    Table &table = m_result.layers[id].table;
    table.operands.assign(m_network.operand_nodes(id).begin(), m_network.operand_nodes(id).end());
    table.illegal = amount(illegal_cost, weight);
    table.first_price = m_result.operand_count;
    m_result.operand_count += static_cast<int>(table.operands.size());
    std::vector<int> partners(table.operands.size(), none);
    for (const Form &form : m_problem.tiles[instruction.tile]) {
      const std::vector<Table::Term> terms = terms_of(instruction, form, table.operands, partners);
      if (std::ranges::count(terms, 0, &Table::Term::classes) > 0)
        continue;
      Table::Entry entry = {amount(form.cost, weight), {}};
      for (const Table::Term &term : terms) {
        const auto known = std::ranges::find(table.terms, term);
        entry.terms.push_back(static_cast<int>(known - table.terms.begin()));
        if (known == table.terms.end())
          table.terms.push_back(term);
      }
      table.entries.push_back(std::move(entry));
    }
  }

  Relaxation &m_result;
  const Network &m_network;
  const Problem &m_problem;
  const RegisterClasses &m_classes;
};

} // namespace

Relaxation::Relaxation(const Network &network) : network(network), classes(network.problem()) {
  Builder(*this).build();
}

} // namespace ra2ise
