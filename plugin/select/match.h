// The matcher. A block's insns form trees: where a pattern asks for an operation and the insn has a
// register, the matcher looks through the register to the insn that computes it.
#pragma once

#include "select/cursor.h"
#include "select/tile.h"

namespace ra2ise::selection {

// A tile's pattern laid over the cursor's insn, the root, and some of those before it.
struct Match {
  Operands operands;
  std::vector<int> statements; // The positions of the pattern's statements, the root first.
  std::vector<int> removed;    // The statements, and the inner insns that nothing else needs.
  std::vector<int> shared;     // The inner insns that must stay.
  int place = 0;               // The statement where a sequence goes.
};

// Matches TILE at CURSOR. With THROUGH_COPIES, a register operand that is a copy stands for the
// original, and there is no match unless one does. In a match, each operand has at PLACE the
// value that the pattern read, once the removed insns are gone.
std::optional<Match> match(const Tile &tile, const Cursor &cursor, bool through_copies);

// The operands of TILE, which has one statement, if that is SET. Nothing is known of them but what
// they show themselves, and none is needed.
std::optional<Operands> match_alone(const Tile &tile, rtx set);

// Whether any insn from FIRST to the root that MATCH does not remove satisfies PREDICATE.
template <class Predicate>
bool any_kept(const Match &match, const Cursor &cursor, int first, Predicate predicate) {
  for (int position = first; position < cursor.position(); position++)
    if (std::ranges::count(match.removed, position) == 0 && predicate(cursor.at(position)))
      return true;
  return false;
}

} // namespace ra2ise::selection
