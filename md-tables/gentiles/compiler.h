// Checking a tile and writing it as the arrays of plugin/select/tile.h.
#pragma once

#include "reader.h"

#include <ostream>

namespace gentiles {

// Writes the arrays of DEFINITION, a define_tile, to OUTPUT under names that start with PREFIX.
// Returns the initialiser of the Tile. Throws TableError.
std::string compile_tile(const Expression &definition, const std::string &prefix,
                         std::ostream &output);

// A directive that makes the C++ compiler blame WHERE for what follows.
std::string line_directive(const Expression &where);

} // namespace gentiles
