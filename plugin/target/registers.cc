#include "target/registers.h"

namespace ra2ise {

RegSet first_registers(machine_mode mode, RegSet within) {
  RegSet firsts;
  for (int reg : within &RegSet::range(0, FIRST_PSEUDO_REGISTER)) {
    if (!targetm.hard_regno_mode_ok(reg, mode))
      continue;
    const int last = reg + hard_regno_nregs(reg, mode) - 1;
    if (last < FIRST_PSEUDO_REGISTER && within.contains(registers_of(mode, reg)) &&
        bank_of(last) == bank_of(reg))
      firsts.add(reg);
  }
  return firsts;
}

int bank_of(int reg) {
  std::span<const RegSet> parts = banks();
  auto found = std::ranges::find_if(parts, [&](RegSet part) { return part.contains(reg); });
  return static_cast<int>(found - parts.begin());
}

Charge make_charge(std::vector<int> regs, bool ranked, std::initializer_list<Cost> steps) {
  Charge charge = {std::move(regs), {0}, ranked};
  for (size_t i = 0; i < charge.regs.size(); i++)
    charge.costs.push_back(charge.costs.back() + steps.begin()[std::min(i, steps.size() - 1)]);
  return charge;
}

std::vector<int> to_vector(RegSet regs) {
  std::vector<int> list;
  for (int reg : regs)
    list.push_back(reg);
  return list;
}

} // namespace ra2ise
