#include "select/alone.h"

#include "select/build.h"
#include "select/match.h"
#include "select/price.h"

#include "gcc/options.h"

namespace ra2ise::selection {
namespace {

// Whether the operand at NODE could be X. Constants are what a lone insn's "any" is there for.
bool could_be(const Node *node, const_rtx x) {
  switch (node->form) {
  case Form::reg:
    return REG_P(x);
  case Form::mem:
    return MEM_P(x);
  case Form::reg_or_mem:
    return REG_P(x) || MEM_P(x);
  case Form::any:
  case Form::integer:
  case Form::number:
    return CONST_INT_P(x);
  case Form::operation:
    for (int i = 0; const Node *child : node->children())
      if (GET_CODE(x) != node->code || !could_be(child, XEXP(x, i++)))
        return false;
    return GET_CODE(x) == node->code;
  default:
    return true;
  }
}

// A lone insn has no neighbours to borrow registers from.
const Surroundings nothing_around = {
    [](reg_class, machine_mode, const Operands &) -> rtx { return nullptr; },
    [](const Operand &, machine_mode) { return std::vector<Operand>(); },
    [](reg_class, machine_mode) { return std::vector<Operand>(); }};

// The patterns of many short forms exist only after reload.
class AfterReload {
public:
  AfterReload() : m_was(std::exchange(reload_completed, 1)) {}
  ~AfterReload() { reload_completed = m_was; }

private:
  int m_was;
};

} // namespace

std::vector<const Tile *> priced_tiles(rtx pattern) {
  std::vector<const Tile *> found;
  if (const_rtx set = lone_set(pattern);
      set && size_metric() && lever_enabled(Lever::sequences) && lever_enabled(Lever::late_tiles))
    for (const Tile &tile : tiles)
      if (tile.is_priced && could_be(tile.pattern->first(), set))
        found.push_back(&tile);
  return found;
}

std::optional<int> shortest_sequence(std::span<const Tile *const> candidates, rtx pattern,
                                     RegSet dying) {
  const AfterReload pretence;
  rtx set = lone_set(pattern);
  const_rtx dest = written_register(SET_DEST(set));
  const RegSet result = dest ? RegSet::range(REGNO(dest), REG_NREGS(dest)) : RegSet();
  auto may_write = [&](unsigned regno) {
    return regno == targetm.flags_regnum || (dying | result).contains(static_cast<int>(regno));
  };
  std::optional<int> least;
  for (const Tile *tile : candidates) {
    std::optional<Operands> operands = match_alone(*tile, set);
    if (!operands)
      continue;
    for (Operand &operand : *operands)
      if (operand.x && REG_P(operand.x) && !(dying - result).contains(REGNO(operand.x)))
        operand.needed = ~Bits{0};
    for (const Sequence &sequence : tile->sequences)
      if (is_allowed(sequence))
        for (const Instance &instance : instantiate(*tile, sequence, *operands, nothing_around))
          if (std::ranges::all_of(instance.written(), may_write))
            least = std::min(least.value_or(INT_MAX), instance.bytes());
  }
  return least;
}

} // namespace ra2ise::selection
