#include "allocate/dump.h"

#include "print-rtl.h"

namespace ra2ise {
namespace {

const char *place_name(const Problem &problem, ValueId value, Place place) {
  return place == in_memory ? "memory" : reg_names[problem.kind_of(value).lanes()[place].reg];
}

void dump_values(FILE *file, const Body &body) {
  static constexpr std::array backings = {"a slot", "its home ", "the invariant ", "nothing"};
  for (size_t id = 0; id < body.values.size(); id++) {
    const Value &value = body.values[id];
    fprintf(file, ";; v%zu is r%u:%s, backed by %s", id, REGNO(value.reg),
            GET_MODE_NAME(GET_MODE(value.reg)), backings[value.backing]);
    if (value.origin)
      dump_value_slim(file, value.origin, 0);
    fputc('\n', file);
  }
}

void dump_statement(FILE *file, const Statement &statement, const Network &network,
                    const Solution &solution, InstrId id) {
  const Problem &problem = network.problem();
  const Instruction &instruction = problem.instructions[id];
  std::string places;
  for (size_t k = 0; k < instruction.operands.size(); k++) {
    const auto [value, is_def, hint] = instruction.operands[k];
    places += (is_def ? " v" + std::to_string(value) + "->" : " v" + std::to_string(value) + "@") +
              place_name(problem, value, solution[network.operand_nodes(id)[k]].place);
  }
  const Cost cost = instruction_cost(network, solution, id);
  fprintf(file, ";; %7s %-36s",
          statement.vanishes     ? "-"
          : cost == illegal_cost ? "illegal"
                                 : std::to_string(cost).c_str(),
          places.c_str());
  dump_insn_slim(file, statement.insn);
}

} // namespace

void dump_allocation(FILE *file, const Body &body, const Network &network, const Solution &solution,
                     const std::vector<Edit> &edits) {
  const Problem &problem = network.problem();
  fprintf(file, ";; Cost %" PRId64 ", of which saves %d; %d nodes, %zu tiles\n",
          total_cost(network, solution), problem.save_cost(used_regs(network, solution)),
          network.node_count(), problem.tiles.size());
  dump_values(file, body);
  auto edit = edits.begin();
  for (InstrId id = 0; id < problem.instruction_count(); id++) {
    const Statement &statement = body.statements[id];
    if (id == network.block_at(id).first)
      fprintf(file, ";; Block %d\n", statement.block->index);
    for (; edit != edits.end() && edit->before == id; ++edit)
      if (edit->to != in_memory || body.values[edit->value].backing != Value::invariant)
        fprintf(file, ";;          v%d: %s to %s\n", edit->value,
                place_name(problem, edit->value, edit->from),
                place_name(problem, edit->value, edit->to));
    if (statement.insn)
      dump_statement(file, statement, network, solution, id);
  }
}

} // namespace ra2ise
