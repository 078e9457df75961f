#include "solve/register-classes.h"

#include <map>
#include <set>
#include <tuple>

namespace ra2ise {
namespace {

using Partition = std::vector<RegSet>;

RegSet regs_of(const Kind &kind, PlaceSet places) {
  RegSet regs;
  for_each_place(places & kind.all_lanes(), [&](Place lane) { regs |= kind.regs(lane); });
  return regs;
}

// Makes every part lie wholly inside or outside REGS.
void split(Partition &parts, RegSet regs) {
  for (size_t i = 0, count = parts.size(); i < count; i++)
    if (parts[i].overlaps(regs) && !regs.contains(parts[i])) {
      parts.push_back(parts[i] - regs);
      parts[i] &= regs;
    }
}

// Tells registers apart by the values that they can hold and by what they cost.
Partition partition_by_kind(const Problem &problem) {
  std::map<std::tuple<int, int, Cost, Cost>, RegSet> alike;
  RegSet all;
  for (int kind : std::set(problem.value_kinds.begin(), problem.value_kinds.end()))
    for (const Lane &lane : problem.kinds[kind].lanes()) {
      alike[{kind, lane.bank, lane.load, lane.store}] |= lane.regs();
      all |= lane.regs();
    }
  Partition parts(all.empty() ? 0 : 1, all);
  for (const auto &[key, regs] : alike)
    split(parts, regs);
  for (const Charge &charge : problem.charges) {
    RegSet regs;
    for (int reg : charge.regs)
      regs.add(reg);
    split(parts, regs);
  }
  return parts;
}

void split_by_instruction(Partition &parts, const Problem &problem,
                          const Instruction &instruction) {
  for (RegSet regs : {instruction.reserved_in, instruction.reserved_out, instruction.written})
    split(parts, regs);
  for (size_t k = 0; k < instruction.operands.size(); k++)
    for (const Form &form : problem.tiles[instruction.tile])
      split(parts, regs_of(problem.kind_of(instruction.operands[k].value), form.places[k]));
}

// Merges the last two neighbours in PARTS that lie in one part of COARSE, or else the last two.
// Calling conventions fill low registers first, so those are the ones worth telling apart.
void merge_two(Partition &parts, const Partition &coarse) {
  size_t second = parts.size() - 1;
  for (size_t i = 1; i < parts.size(); i++)
    for (RegSet whole : coarse)
      if (whole.contains(parts[i - 1] | parts[i]))
        second = i;
  parts[second - 1] |= parts[second];
  parts.erase(parts.begin() + static_cast<long>(second));
}

} // namespace

RegisterClasses::RegisterClasses(const Problem &problem) {
  const Partition coarse = partition_by_kind(problem);
  m_members = coarse;
  for (const Instruction &instruction : problem.instructions)
    split_by_instruction(m_members, problem, instruction);
  std::ranges::sort(m_members, {}, [](RegSet regs) { return *regs; });
  while (count() >= max_classes)
    merge_two(m_members, coarse);
  m_members.insert(m_members.begin(), RegSet());
  for (int index = 0; index < count(); index++)
    for (int reg : m_members[index])
      m_of_reg[reg] = static_cast<int8_t>(index);
}

ClassSet RegisterClasses::of_places(const Kind &kind, PlaceSet places) const {
  ClassSet classes = 0;
  for_each_place(places & (kind.all_lanes() | memory_only),
                 [&](Place place) { classes |= 1U << of_place(kind, place); });
  return classes;
}

} // namespace ra2ise
