// Random allocation problems.
#pragma once

#include "model/problem.h"

namespace ra2ise {

struct Shape {
  int blocks = 6;
  int instructions_per_block = 5; // At most.
  int values = 8;
  int registers = 6; // At least 6. The upper half is callee-saved.
  bool pairs = true;
  bool weights = false;
};

// A problem with an arbitrary CFG, often irreducible, in which every value is defined on entry.
// It has constants, ties, early clobbers, memory operands, calls and jumps that write a value.
// Every instruction has a legal form.
Problem generate_problem(uint64_t seed, const Shape &shape);

} // namespace ra2ise
