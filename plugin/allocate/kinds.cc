#include "allocate/kinds.h"

#include "target/patterns.h"

#include "ira.h"

namespace ra2ise {
namespace {

// The tile of a move of MODE. Operand 0 is the source, with SOURCE for its memory, and operand 1
// the destination, with DESTINATION.
RegisterTile move_tile(machine_mode mode, RegSet firsts, rtx source, rtx destination) {
  rtx from = gen_raw_REG(mode, LAST_VIRTUAL_REGISTER + 1);
  rtx to = gen_raw_REG(mode, LAST_VIRTUAL_REGISTER + 2);
  rtx_insn *insn = make_probe(gen_rtx_SET(to, from));
  return derive_tile({insn,
                      single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun)),
                      {{from, source, firsts, false, none}, {to, destination, firsts, true, none}},
                      {{&SET_SRC(PATTERN(insn)), 0}, {&SET_DEST(PATTERN(insn)), 1}}});
}

// Whether the target moves MODE in one insn. Small complex numbers go as integers instead.
bool has_move(machine_mode mode) {
  rtx move = gen_rtx_SET(gen_raw_REG(mode, LAST_VIRTUAL_REGISTER + 1),
                         gen_raw_REG(mode, LAST_VIRTUAL_REGISTER + 2));
  return recog(move, make_probe(move), nullptr) >= 0;
}

// The cost in TILE of a move between two different registers, or memory where one is none.
Cost move_cost(const RegisterTile &tile, int from, int to) {
  auto admits = [](const RegisterForm::Places &places, int reg) {
    return reg == none ? places.memory : places.firsts.contains(reg);
  };
  for (const RegisterForm &form : tile)
    if (admits(form.places[0], from) && admits(form.places[1], to) &&
        std::ranges::count(form.relations, Relation::tie, &Relation::type) == 0)
      return form.cost;
  return illegal_cost;
}

// FIRSTS from the most to the least welcome: GCC's order, with those that need no saving first.
std::vector<int> by_preference(RegSet firsts) {
  std::vector<int> regs = to_vector(firsts);
  std::ranges::sort(regs, {}, [](int reg) {
    return std::pair(!crtl->abi->clobbers_full_reg_p(reg), inv_reg_alloc_order[reg]);
  });
  return regs;
}

// At most max_lanes of FIRSTS, shared evenly among the banks, saved and not.
RegSet truncate(RegSet firsts) {
  RegSet kept;
  std::vector<int> rest = by_preference(firsts);
  while (!rest.empty()) {
    std::set<std::pair<int, bool>> served;
    std::erase_if(rest, [&](int reg) {
      if (!served.emplace(bank_of(reg), crtl->abi->clobbers_full_reg_p(reg)).second)
        return false;
      if (kept.size() < max_lanes)
        kept.add(reg);
      return true;
    });
  }
  return kept;
}

// Gives LANES as few banks as TILE's costs allow, and returns the costs between them. Lanes that
// would need a bank too many are dropped.
MoveCosts assign_banks(std::vector<Lane> &lanes, const RegisterTile &tile) {
  const size_t count = banks().size() + 1;
  std::vector<std::vector<Cost>> costs(count, std::vector<Cost>(count));
  for (const Lane &from : lanes)
    for (const Lane &to : lanes)
      if (from.reg != to.reg) {
        Cost &cost = costs[from.bank][to.bank];
        cost = std::max(cost, move_cost(tile, from.reg, to.reg));
      }
  std::vector<int> leaders;
  for (Lane &lane : lanes) {
    const int bank = lane.bank;
    auto alike = std::ranges::find_if(leaders, [&](int leader) {
      return costs[leader] == costs[bank] &&
             std::ranges::all_of(costs, [&](const auto &row) { return row[leader] == row[bank]; });
    });
    lane.bank = static_cast<int>(alike - leaders.begin());
    if (alike == leaders.end())
      leaders.push_back(bank);
  }
  std::erase_if(lanes, [](const Lane &lane) { return lane.bank >= max_banks; });
  MoveCosts moves{};
  for (size_t from = 0; from < std::min<size_t>(leaders.size(), max_banks); from++)
    for (size_t to = 0; to < std::min<size_t>(leaders.size(), max_banks); to++)
      moves[from][to] = costs[leaders[from]][leaders[to]];
  return moves;
}

} // namespace

RegSet allocatable_registers() {
  RegSet regs = RegSet::range(0, FIRST_PSEUDO_REGISTER) - to_reg_set(ira_no_alloc_regs) -
                to_reg_set(fixed_reg_set);
  // Liveness does not follow the frame pointer's register before reload, so it is off limits as
  // soon as the function names it. The profiler follows it whether or not there is a frame.
  if (frame_pointer_needed || crtl->profile ||
      !TEST_HARD_REG_BIT(eliminable_regset, HARD_FRAME_POINTER_REGNUM) ||
      DF_REG_DEF_COUNT(HARD_FRAME_POINTER_REGNUM) > 1)
    regs -= RegSet::range(HARD_FRAME_POINTER_REGNUM);
  return regs;
}

RegSet allocatable_firsts(machine_mode mode, RegSet candidates) {
  // A register that calls preserve only in part is no place for a value that fills it.
  const RegSet half_saved =
      to_reg_set(crtl->abi->mode_clobbers(mode) & ~crtl->abi->full_reg_clobbers());
  return first_registers(mode, (allocatable_registers() & candidates) - half_saved);
}

Cost load_cost(machine_mode mode, rtx origin) {
  const RegSet firsts = allocatable_firsts(mode, natural_registers(mode));
  for (const RegisterForm &form : move_tile(mode, firsts, origin, typical_slot(mode, 1)))
    if (form.places[0].memory && !form.places[1].firsts.empty())
      return form.cost;
  return illegal_cost;
}

bool can_load(machine_mode mode, rtx origin) { return load_cost(mode, origin) < illegal_cost; }

int slot_bytes(machine_mode mode) { return ROUND_UP(GET_MODE_SIZE(mode), 4); }

const KindTable::Layout &KindTable::layout_for(machine_mode mode, RegSet firsts) {
  auto [entry, is_new] = m_layouts.try_emplace({mode, firsts});
  Layout &layout = entry->second;
  if (!is_new)
    return layout;
  layout.firsts = firsts.size() > max_lanes ? truncate(firsts) : firsts;
  const machine_mode moved = has_move(mode) ? mode : int_mode_for_mode(mode).else_mode(mode);
  const RegisterTile tile =
      move_tile(moved, layout.firsts, typical_slot(moved, 0), typical_slot(moved, 1));
  for (int reg : by_preference(layout.firsts))
    layout.lanes.push_back({reg, hard_regno_nregs(reg, mode), bank_of(reg),
                            static_cast<int>(layout.lanes.size()), move_cost(tile, none, reg),
                            move_cost(tile, reg, none)});
  layout.moves = assign_banks(layout.lanes, tile);
  std::ranges::sort(layout.lanes);
  return layout;
}

int KindTable::kind_for(const Value &value, RegSet firsts) {
  const machine_mode mode = GET_MODE(value.reg);
  const Layout &layout = layout_for(mode, firsts);
  std::vector<Lane> lanes = layout.lanes;
  if (value.origin) {
    const bool is_home = value.backing == Value::home;
    const RegisterTile tile = move_tile(mode, layout.firsts, value.origin,
                                        is_home ? value.origin : typical_slot(mode, 1));
    for (Lane &lane : lanes) {
      lane.load = move_cost(tile, none, lane.reg);
      lane.store = is_home ? move_cost(tile, lane.reg, none) : 0;
    }
  }
  const int bytes = value.backing == Value::slot ? slot_bytes(mode) : 0;
  auto [entry, is_new] =
      m_indices.try_emplace({lanes, layout.moves, bytes}, static_cast<int>(m_kinds.size()));
  if (is_new)
    m_kinds.emplace_back(std::move(lanes), layout.moves, bytes);
  return entry->second;
}

} // namespace ra2ise
