// Remembering derived tiles. About half of a function's insns differ from an earlier one only in
// their pseudos.
#pragma once

#include "allocate/forms.h"

namespace ra2ise {

// Serves one function with one choice of frame pointer.
class TileCache {
public:
  // What derive_tile gives. It lives as long as the cache.
  const RegisterTile &tile_for(const Sketch &sketch);

private:
  std::unordered_map<std::string, RegisterTile> m_tiles;
};

} // namespace ra2ise
