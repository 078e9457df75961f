// A result as bytes, for another process of the same program.
#pragma once

#include "solve/solver.h"

namespace ra2ise {

std::string pack(const SolverResult &result);

// Throws std::runtime_error unless BYTES hold a solution of NETWORK.
SolverResult unpack(std::string_view bytes, const Network &network);

} // namespace ra2ise
