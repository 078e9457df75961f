#include "solve/survey.h"

namespace ra2ise {

Cost cost_granule(const Problem &problem) {
  Cost granule = illegal_cost;
  auto admit = [&](Cost cost) { granule = std::gcd(granule, cost); };
  for (const Kind &kind : problem.kinds)
    for (const Lane &lane : kind.lanes()) {
      admit(lane.load);
      admit(lane.store);
      for (int bank = 0; bank < kind.bank_count(); bank++)
        admit(kind.moves()[bank][lane.bank]);
    }
  for (const Tile &tile : problem.tiles)
    for (const Form &form : tile)
      admit(form.cost);
  int common_weight = 0;
  for (const Block &block : problem.blocks)
    common_weight = std::gcd(common_weight, block.weight);
  granule *= std::max(common_weight, 1);
  admit(problem.frame_charge);
  for (const Charge &charge : problem.charges)
    std::ranges::for_each(charge.costs, admit);
  return granule;
}

Cost cheapest_form(const Problem &problem, const Instruction &instruction) {
  if (instruction.tile == none)
    return 0;
  const Tile &tile = problem.tiles[instruction.tile];
  return tile.empty() ? illegal_cost : std::min(tile[0].cost, illegal_cost);
}

int64_t cost_floor(const Problem &problem) {
  int64_t floor = 0;
  for (const Block &block : problem.blocks)
    for (InstrId id = block.first; id <= block.last; id++)
      floor += int64_t{block.weight} * cheapest_form(problem, problem.instructions[id]);
  return floor;
}

Lists<NodeId> nodes_by_instruction(const Network &network, Span::Side side) {
  Lists<NodeId>::Entries entries;
  for (NodeId id = 0; id < network.node_count(); id++)
    for (const Span &span : network.spans(id))
      for (InstrId i = span.first; span.side == side && i <= span.last; i++)
        entries.emplace_back(i, id);
  return {network.problem().instruction_count(), entries};
}

} // namespace ra2ise
