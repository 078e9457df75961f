#include "model/problem.h"

namespace ra2ise {

Cost Charge::cost(RegSet used) const {
  size_t count = 0;
  for (size_t i = 0; i < regs.size(); i++)
    if (used.contains(regs[i]))
      count = ranked ? i + 1 : count + 1;
  return costs[count];
}

const Form *Problem::best_form(const Instruction &instruction,
                               std::span<const Place> places) const {
  for (const Form &form : tiles[instruction.tile]) {
    PlaceSet admitted = 1;
    for (size_t i = 0; i < places.size(); i++)
      admitted &= form.places[i] >> places[i];
    auto related = [&](const Relation &relation) {
      return holds(instruction, relation, places[relation.a], places[relation.b]);
    };
    if (admitted && std::ranges::all_of(form.relations, related))
      return &form;
  }
  return nullptr;
}

Cost Problem::save_cost(RegSet used) const {
  Cost total = 0;
  for (const Charge &charge : charges)
    total += charge.cost(used);
  return total;
}

RegSet Problem::charged_regs() const {
  RegSet regs;
  for (const Charge &charge : charges)
    for (int reg : charge.regs)
      regs.add(reg);
  return regs;
}

} // namespace ra2ise
