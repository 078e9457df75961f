// A problem as versioned text, so that it can be solved again without GCC.
// docs/solver.md describes the format.
#pragma once

#include "model/problem.h"

#include <iosfwd>
#include <string>

namespace ra2ise {

void write_problem(std::ostream &out, const Problem &problem);

// Reads what write_problem wrote. Throws std::runtime_error, with NAME and the line, if the text is
// damaged or breaks a rule of problem.h.
Problem read_problem(std::istream &in, const std::string &name);

} // namespace ra2ise
