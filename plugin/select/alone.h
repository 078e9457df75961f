// What the tiles that are marked (priced) make of one insn, with no help from its neighbours.
//
// The allocator asks this for each choice of places, so that a tile's sequences, with the registers
// that they need, become forms of the flow model. The late tiler then finds what was paid for.
#pragma once

#include "target/registers.h"

namespace ra2ise::selection {

struct Tile;

// The priced tiles that might match PATTERN, wherever its registers may be.
std::vector<const Tile *> priced_tiles(rtx pattern);

// The bytes of the shortest sequence that any of CANDIDATES has for PATTERN, which has hard
// registers. Those in DYING are not needed afterwards. The flags are taken to be dead too.
std::optional<int> shortest_sequence(std::span<const Tile *const> candidates, rtx pattern,
                                     RegSet dying);

} // namespace ra2ise::selection
