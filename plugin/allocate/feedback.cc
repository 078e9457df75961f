#include "allocate/feedback.h"

#include "solve/survey.h"

namespace ra2ise {
namespace {

struct Proposal {
  Recipe recipe;
  std::vector<InstrId> sites;    // The recipe goes before each of these.
  std::vector<InstrId> needless; // The steps that then go from where they were.
  int64_t gain = 0;
};

// Prices keeping a value, and computing it again, by the places of one solution.
class Appraiser {
public:
  Appraiser(const Cookbook &cookbook, const Body &body, const Network &network,
            const Solution &solution)
      : m_cookbook(cookbook), m_webs(cookbook.webs()), m_body(body), m_network(network),
        m_problem(network.problem()), m_solution(solution), m_paid(body.values.size()) {
    for (const Crossbar &crossbar : network.crossbars())
      if (const Cost cost = crossbar_cost(network, solution, crossbar); cost > 0)
        m_paid[network.node(crossbar.from).value].emplace_back(crossbar.before, cost);
    for (InstrId id = 0; id < m_problem.instruction_count(); id++)
      if (const rtx_insn *insn = body.statements[id].insn; insn && CALL_P(insn))
        m_calls.push_back(id);
    const RegSet used = used_regs(network, solution);
    for (int reg : used)
      m_rent = std::max(m_rent,
                        m_problem.save_cost(used) - m_problem.save_cost(used - RegSet::range(reg)));
  }

  std::optional<Proposal> propose(ValueId web) const {
    if (m_cookbook.readers(web).empty() || !m_cookbook.is_simple(web))
      return std::nullopt;
    Proposal proposal;
    const bool keeps_original = find_sites(web, proposal.sites);
    if (proposal.sites.empty() || (proposal.gain = cost_of_keeping(web)) == 0)
      return std::nullopt;
    std::optional<Recipe> recipe = m_cookbook.recipe_for(web, [&](ValueId leaf) {
      const Value &value = m_webs.values[leaf];
      return value.backing != Value::slot || std::ranges::all_of(proposal.sites, [&](InstrId site) {
               return value.lifetime.contains(2 * site);
             });
    });
    // Memory is never read more often than it was: an interrupt handler may share it.
    const bool only_moves = !keeps_original && proposal.sites.size() == 1 &&
                            is_straight(m_webs.values[web].definitions[0], proposal.sites[0]);
    if (!recipe || (m_cookbook.reads_memory(*recipe) && !(only_moves && recipe->steps.size() == 1)))
      return std::nullopt;
    proposal.recipe = std::move(*recipe);
    for (const InstrId site : proposal.sites) {
      if (m_cookbook.harms(proposal.recipe, site) || slows_a_loop(proposal.recipe, site))
        return std::nullopt;
      proposal.gain -= weight(site) * cost_at(proposal.recipe, site);
    }
    if (!keeps_original)
      drop_original(proposal);
    return proposal.gain > 0 ? std::optional(proposal) : std::nullopt;
  }

private:
  int64_t weight(InstrId id) const { return m_network.block_at(id).weight; }

  // Only -Oz moves work into a loop for the sake of a few bytes.
  bool slows_a_loop(const Recipe &recipe, InstrId site) const {
    return optimize_size < 2 &&
           m_network.block_at(site).heat > m_network.block_at(recipe.steps[0]).heat + 1;
  }

  // The value of the problem that WEB, an operand of the step ID, became part of.
  ValueId merged(ValueId web, InstrId id) const {
    const std::vector<Reference> &before = m_webs.statements[id].references;
    const auto index = std::ranges::find(before, web, &Reference::value) - before.begin();
    return m_body.statements[id].references[index].value;
  }

  ValueId merged(ValueId web) const { return merged(web, m_webs.values[web].definitions[0]); }

  // Whether VALUE is in a register as it comes up to the crossbars of instruction ID.
  bool arrives_in_register(ValueId value, InstrId id) const {
    for (const NodeId node : m_network.nodes_of(value))
      for (const Span &span : m_network.spans(node))
        if (span.side != Span::input && span.first < id && id <= span.last + 1)
          return m_solution[node].in_register();
    return false;
  }

  // Finds the readers of WEB that do not get it in a register from its definition or from an
  // earlier reader, along one straight path without a call. Returns whether any gets it from the
  // definition.
  bool find_sites(ValueId web, std::vector<InstrId> &sites) const {
    const InstrId definition = m_webs.values[web].definitions[0];
    bool keeps_original = false;
    InstrId previous = definition;
    bool from_original = true;
    for (const InstrId reader : m_cookbook.readers(web)) {
      if (previous < definition && definition < reader) {
        previous = definition;
        from_original = true;
      }
      if (!is_straight(previous, reader) || !arrives_in_register(merged(web), reader)) {
        sites.push_back(reader);
        from_original = false;
      }
      keeps_original |= from_original;
      previous = reader;
    }
    return keeps_original;
  }

  bool has_call(InstrId first, InstrId end) const {
    const auto call = std::ranges::lower_bound(m_calls, first);
    return call != m_calls.end() && *call < end;
  }

  // Whether control can reach statement TO only from statement FROM, and calls nothing on the way.
  bool is_straight(InstrId from, InstrId to) const {
    const_basic_block block = m_body.statements[to].block;
    while (from < to && block != m_body.statements[from].block && single_pred_p(block) &&
           single_pred(block) == block->prev_bb)
      block = block->prev_bb;
    return from < to && block == m_body.statements[from].block && !has_call(from, to);
  }

  // What the solution pays for WEB between its definition and its uses.
  int64_t cost_of_keeping(ValueId web) const {
    const Value &value = m_webs.values[web];
    int64_t total = 0;
    for (const auto &[before, cost] : m_paid[merged(web)])
      total += value.lifetime.contains(2 * before) ? weight(before) * cost : 0;
    for (const InstrId reader : m_cookbook.readers(web))
      for (const NodeId node : m_network.operand_nodes(reader))
        if (m_network.node(node).role == Node::use && m_network.node(node).value == merged(web))
          total += weight(reader) * surcharge(node, reader);
    const bool takes_saved_register =
        std::ranges::any_of(value.lifetime.intervals(), [&](const auto &interval) {
          const auto call = std::ranges::lower_bound(m_calls, (interval.first + 1) / 2);
          return call != m_calls.end() && 2 * *call < interval.second &&
                 arrives_in_register(merged(web), *call + 1);
        });
    return total + (takes_saved_register ? m_rent : 0);
  }

  // What instruction ID costs above its least, if that may be due to the place of NODE.
  Cost surcharge(NodeId node, InstrId id) const {
    const Instruction &instruction = m_problem.instructions[id];
    return m_solution[node].in_register() && instruction.operands.size() > 1
               ? 0
               : instruction_cost(m_network, m_solution, id) -
                     cheapest_form(m_problem, instruction);
  }

  // What RECIPE would cost just before statement SITE.
  Cost cost_at(const Recipe &recipe, InstrId site) const {
    Cost total = 0;
    for (const InstrId step : recipe.steps) {
      const Instruction &instruction = m_problem.instructions[step];
      Cost copy = 0;
      for (const ValueId leaf : recipe.leaves)
        if (std::ranges::count(m_cookbook.readers(leaf), step) > 0) {
          const Kind &kind = m_problem.kind_of(merged(leaf, step));
          if (kind.lanes().empty())
            return illegal_cost;
          if (m_webs.values[leaf].lifetime.contains(2 * site) &&
              arrives_in_register(merged(leaf, step), site))
            copy = kind.moves()[0][0];
          else
            total += kind.lanes()[0].load;
        }
      Cost least = illegal_cost;
      for (const Form &form : m_problem.tiles[instruction.tile])
        least = std::min(least, form.cost + (std::ranges::count(form.relations, Relation::tie,
                                                                &Relation::type) > 0
                                                 ? copy
                                                 : 0));
      total += least;
    }
    return total;
  }

  // Credits PROPOSAL with its root, and with the steps that only served that.
  void drop_original(Proposal &proposal) const {
    const std::vector<InstrId> &steps = proposal.recipe.steps;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      const ValueId web = m_cookbook.result_of(*step);
      if (step != steps.rbegin() &&
          !std::ranges::all_of(m_cookbook.readers(web), [&](InstrId reader) {
            return std::ranges::count(proposal.needless, reader) > 0;
          }))
        continue;
      if (std::ranges::count(proposal.needless, *step) > 0)
        continue;
      proposal.needless.push_back(*step);
      Cost cost = instruction_cost(m_network, m_solution, *step);
      for (const NodeId node : m_network.operand_nodes(*step))
        if (m_network.node(node).role == Node::use)
          cost += crossbar_cost(m_network, m_solution,
                                m_network.crossbars()[m_network.crossbars_at(node)[0]]);
      proposal.gain += weight(*step) * cost;
    }
  }

  const Cookbook &m_cookbook;
  const Body &m_webs;
  const Body &m_body;
  const Network &m_network;
  const Problem &m_problem;
  const Solution &m_solution;
  std::vector<std::vector<std::pair<InstrId, Cost>>> m_paid; // By value: its crossbars that cost.
  std::vector<InstrId> m_calls;
  Cost m_rent = 0; // The most that doing without one saved register would gain.
};

// The best proposals, such that none computes a value that another computes or reads.
std::vector<Proposal> choose(const Cookbook &cookbook, const Appraiser &appraiser) {
  std::vector<Proposal> proposals;
  for (ValueId web = 0; web < std::ssize(cookbook.webs().values); web++)
    if (std::optional<Proposal> proposal = appraiser.propose(web))
      proposals.push_back(std::move(*proposal));
  std::ranges::stable_sort(proposals, std::greater(), &Proposal::gain);
  std::set<ValueId> computed;
  std::set<ValueId> read;
  std::vector<Proposal> chosen;
  for (Proposal &proposal : proposals) {
    const auto &[steps, leaves] = proposal.recipe;
    auto is_taken = [&](InstrId step) {
      return computed.contains(cookbook.result_of(step)) || read.contains(cookbook.result_of(step));
    };
    if (std::ranges::any_of(steps, is_taken) ||
        std::ranges::any_of(leaves, [&](ValueId leaf) { return computed.contains(leaf); }))
      continue;
    for (const InstrId step : steps)
      computed.insert(cookbook.result_of(step));
    read.insert(leaves.begin(), leaves.end());
    chosen.push_back(std::move(proposal));
  }
  return chosen;
}

} // namespace

Retiling::Retiling(const Cookbook &cookbook, const Body &body, const Network &network,
                   const Solution &solution) {
  const std::vector<Proposal> chosen = choose(cookbook, {cookbook, body, network, solution});
  for (const Proposal &proposal : chosen) {
    if (dump_file)
      fprintf(dump_file, ";; Computing r%u again in %zu places may save %" PRId64 "\n",
              REGNO(cookbook.webs().values[cookbook.result_of(proposal.recipe.steps.back())].reg),
              proposal.sites.size(), proposal.gain);
    for (const InstrId site : proposal.sites)
      for (const InstrId step : proposal.recipe.steps) {
        rtx_insn *reader = body.statements[site].insn;
        m_added.push_back(emit_insn_before_setloc(copy_insn(PATTERN(body.statements[step].insn)),
                                                  reader, INSN_LOCATION(reader)));
        recog_memoized(m_added.back());
      }
  }
  for (const Proposal &proposal : chosen)
    for (const InstrId step : proposal.needless) {
      rtx_insn *insn = body.statements[step].insn;
      m_removed.emplace_back(insn, PREV_INSN(insn));
      df_insn_delete(insn);
      remove_insn(insn);
    }
}

void Retiling::undo() {
  for (auto entry = m_removed.rbegin(); entry != m_removed.rend(); ++entry)
    add_insn_after(entry->first, entry->second, nullptr);
  for (rtx_insn *insn : m_added)
    delete_insn(insn);
}

} // namespace ra2ise
