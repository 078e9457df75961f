// Tiny problems that no target would pose, to find the corners of the model.
#pragma once

#include "model/problem.h"

namespace ra2ise {

// A problem over REGISTERS registers with at most LENGTH instructions in each of up to three
// blocks. Costs, forms, relations, reserved registers and charges are all arbitrary, and some
// instructions may have no legal form. With UNIFORM, the registers differ little.
Problem generate_odd_problem(uint64_t seed, int registers, int length, bool uniform);

} // namespace ra2ise
