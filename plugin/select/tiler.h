// Choosing among the tiles that match in a block.
#pragma once

#include "select/cursor.h"
#include "select/tile.h"

namespace ra2ise::selection {

enum class Tiler {
  none,  // Keeps GCC's choice.
  munch, // Maximal munch: from the roots down, takes the tile that covers most.
  dp,    // Dynamic programming from the leaves up, which is optimal on trees.
  dag,   // The same, but also copies a shared insn into all of its users when that pays.
};

// Covers the current function with the tiles of STAGE. Returns whether anything
// changed.
bool tile_function(Stage stage, Tiler tiler, Scope scope);

} // namespace ra2ise::selection
