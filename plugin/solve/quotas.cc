#include "solve/quotas.h"

namespace ra2ise {
namespace {

// Classes that would take the number of quotas beyond this are treated as free.
constexpr size_t max_quotas = 2048;

using Counts = std::array<int, max_classes>;

// The least that CHARGE comes to if COUNTS registers of each class are used.
Cost least_charge(const Charge &charge, const RegisterClasses &classes, const Counts &counts) {
  Counts due = counts;
  for (int index = 0; index < classes.count(); index++)
    due[index] -= classes.size(index);
  for (int reg : charge.regs)
    due[classes.of_reg(reg)]++;
  due[memory_class] = 0;
  size_t level = 0;
  for (size_t i = 0; i < charge.regs.size(); i++)
    if (due[classes.of_reg(charge.regs[i])]-- > 0)
      level = charge.ranked ? i + 1 : level + 1;
  return charge.costs[level];
}

} // namespace

std::vector<PricedQuota> list_quotas(const Problem &problem, const RegisterClasses &classes) {
  auto charges_for = [&](const Counts &counts) {
    int64_t total = 0;
    for (const Charge &charge : problem.charges)
      total += least_charge(charge, classes, counts);
    return total;
  };

  std::vector<int> charged;
  std::vector<Counts> choices(1);
  Quota whole;
  for (int index = 0; index < classes.count(); index++) {
    const int size = whole.registers[index] = classes.size(index);
    if (!classes.members(index).overlaps(problem.charged_regs()) ||
        choices.size() * (size + 1) > max_quotas)
      continue;
    charged.push_back(index);
    std::vector<Counts> extended;
    for (Counts counts : choices)
      for (counts[index] = size; counts[index] >= 0; counts[index]--)
        extended.push_back(counts);
    choices = std::move(extended);
  }

  std::vector<PricedQuota> quotas;
  for (const Counts &counts : choices) {
    PricedQuota priced = {whole, charges_for(counts)};
    bool more_is_free = false;
    for (int index : charged) {
      priced.quota.registers[index] = counts[index];
      Counts more = counts;
      more_is_free |= more[index]++ < classes.size(index) && charges_for(more) == priced.charges;
    }
    if (more_is_free)
      continue;
    quotas.push_back({priced.quota, priced.charges + problem.frame_charge});
    priced.quota.slots = false;
    if (problem.frame_charge > 0)
      quotas.push_back(priced);
  }
  return quotas;
}

RegSet regs_beyond(const Quota &quota, const Problem &problem, const RegisterClasses &classes) {
  Counts surplus{};
  for (int index = 0; index < classes.count(); index++)
    surplus[index] = classes.size(index) - quota.registers[index];
  RegSet beyond;
  for (const Charge &charge : problem.charges)
    for (auto reg = charge.regs.rbegin(); reg != charge.regs.rend(); ++reg)
      if (!beyond.contains(*reg) && surplus[classes.of_reg(*reg)]-- > 0)
        beyond.add(*reg);
  return beyond;
}

} // namespace ra2ise
