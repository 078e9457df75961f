// Uniform register sets: registers that a problem cannot tell apart act as one of greater capacity.
#pragma once

#include "model/problem.h"

namespace ra2ise {

// Class 0 is memory, and has no registers.
constexpr int memory_class = 0;
constexpr int max_classes = 16;

// Bit c stands for class c.
using ClassSet = uint32_t;
constexpr ClassSet just_memory = 1U << memory_class;

class RegisterClasses {
public:
  // If that would give more than max_classes, similar classes are merged. A bound stays valid under
  // any partition, and only gets weaker.
  explicit RegisterClasses(const Problem &problem);

  int count() const { return static_cast<int>(m_members.size()); }
  RegSet members(int index) const { return m_members[index]; }
  int size(int index) const { return m_members[index].size(); }
  int of_reg(int reg) const { return m_of_reg[reg]; }

  // A lane is in the class of its first register.
  int of_place(const Kind &kind, Place place) const {
    return place == in_memory ? memory_class : of_reg(kind.lanes()[place].reg);
  }
  ClassSet of_places(const Kind &kind, PlaceSet places) const;

private:
  std::vector<RegSet> m_members;
  std::array<int8_t, RegSet::capacity> m_of_reg{};
};

} // namespace ra2ise
