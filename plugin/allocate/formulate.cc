#include "allocate/formulate.h"

#include "allocate/kinds.h"
#include "frame/frame-pointer.h"
#include "gcc/options.h"
#include "target/metric.h"
#include "target/patterns.h"

#include "sreal.h"

namespace ra2ise {
namespace {

// How often BLOCK runs for each call of the function.
sreal runs_per_call(const_basic_block block) {
  return block->count.to_sreal_scale(ENTRY_BLOCK_PTR_FOR_FN(cfun)->count);
}

// The frequency that stands for once in each call. Under the speed metric it is less where a block
// would otherwise weigh too much, since the inner loops matter most.
sreal entry_frequency() {
  sreal frequency = 8;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun)
    if (!size_metric() && runs_per_call(block) * frequency > max_weight)
      frequency = sreal(max_weight) / runs_per_call(block);
  return frequency;
}

class Formulator {
public:
  Formulator(const Body &body, TileCache &cache)
      : m_body(body), m_allocatable(allocatable_registers()), m_kinds(m_problem.kinds),
        m_cache(cache), m_tiles(body.statements.size()) {}

  Problem run() {
    for (const Statement &statement : m_body.statements)
      m_problem.instructions.emplace_back().operands = hinted_operands(statement);
    derive_tiles();
    for (ValueId id = 0; id < std::ssize(m_body.values); id++)
      m_problem.value_kinds.push_back(m_kinds.kind_for(m_body.values[id], m_firsts[id]));
    for (InstrId id = 0; id < m_problem.instruction_count(); id++)
      add_tile(id);
    add_blocks();
    add_charges();
    return std::move(m_problem);
  }

private:
  machine_mode mode_of(ValueId id) const { return GET_MODE(m_body.values[id].reg); }

  std::vector<Operand> hinted_operands(const Statement &statement) const {
    std::vector<Operand> operands = operands_of(statement);
    for (Operand &operand : operands)
      for (const Reference &reference : statement.references)
        if (const int regno = static_cast<int>(REGNO(*reference.loc));
            reference.value == operand.value && reference.is_def == operand.is_def &&
            regno < max_regno)
          operand.hint = reg_renumber[regno] < 0 ? Operand::memory_hint : reg_renumber[regno];
    return operands;
  }

  RegSet firsts_among(ValueId id, RegSet candidates) {
    // A scratch becomes a hard register, and the frame pointer's must not be named as one.
    if (m_body.values[id].backing == Value::scratch)
      candidates -= RegSet::range(HARD_FRAME_POINTER_REGNUM);
    auto [entry, is_new] = m_known_firsts.try_emplace({mode_of(id), candidates});
    if (is_new)
      entry->second = allocatable_firsts(mode_of(id), candidates);
    return entry->second;
  }

  const RegisterTile &derive(InstrId id, RegSet extra) {
    return m_cache.tile_for(make_sketch(m_body, m_body.statements[id], [&](ValueId value) {
      return extra.empty() ? m_firsts[value] : m_firsts[value] | firsts_among(value, extra);
    }));
  }

  // Gives the operands of instruction ID the banks that FORM needs and they lack.
  void widen_for(InstrId id, const RegisterForm &form) {
    for (size_t k = 0; k < form.places.size(); k++) {
      const ValueId value = m_problem.instructions[id].operands[k].value;
      const RegSet needed = form.places[k].firsts;
      if (needed.empty() || needed.overlaps(m_firsts[value]))
        continue;
      const size_t bank = bank_of(*needed);
      m_firsts[value] |= bank < banks().size() ? firsts_among(value, banks()[bank]) : needed;
      m_widened[value] = true;
    }
  }

  // Values start with their natural registers, and get others where an instruction has a use for
  // them.
  void derive_tiles() {
    for (ValueId id = 0; id < std::ssize(m_body.values); id++)
      m_firsts.push_back(firsts_among(id, natural_registers(mode_of(id))));
    m_widened.resize(m_firsts.size());
    auto in_registers = [](const RegisterForm &form) {
      return std::ranges::none_of(form.places, [](const auto &at) { return at.firsts.empty(); });
    };
    std::vector<InstrId> real;
    for (InstrId id = 0; id < m_problem.instruction_count(); id++) {
      const Statement &statement = m_body.statements[id];
      if (!statement.insn || statement.vanishes || !is_real_insn(statement.insn))
        continue;
      real.push_back(id);
      const RegisterTile &tile = derive(id, optional_registers());
      m_tiles[id] = &tile;
      if (std::ranges::any_of(tile, in_registers)) {
        if (!optional_registers().empty())
          widen_for(id, *std::ranges::find_if(tile, in_registers));
        continue;
      }
      const RegisterTile &wide = derive(id, RegSet::all());
      if (auto form = std::ranges::find_if(wide, in_registers); form != wide.end())
        widen_for(id, *form);
      else if (tile.empty() && !wide.empty())
        widen_for(id, wide[0]);
    }
    for (InstrId id : real)
      if (std::ranges::any_of(m_problem.instructions[id].operands,
                              [&](const Operand &operand) { return m_widened[operand.value]; }))
        m_tiles[id] = &derive(id, {});
  }

  Tile to_lanes(const RegisterTile &source, const std::vector<Operand> &operands) const {
    Tile tile;
    for (const RegisterForm &from : source) {
      Form form = {from.cost, {}, from.relations};
      for (size_t k = 0; k < operands.size(); k++) {
        const Kind &kind = m_problem.kind_of(operands[k].value);
        PlaceSet places = from.places[k].memory ? memory_only : 0;
        for (int reg : from.places[k].firsts)
          places |= place_bit(kind.lane_at(reg));
        form.places.push_back(places & ~place_bit(nowhere));
      }
      if (std::ranges::count(form.places, 0) == 0)
        tile.push_back(std::move(form));
    }
    return tile;
  }

  void add_tile(InstrId id) {
    const Statement &statement = m_body.statements[id];
    Instruction &instruction = m_problem.instructions[id];
    Tile tile = m_tiles[id] ? to_lanes(*m_tiles[id], instruction.operands) : Tile();
    if (instruction.operands.empty() && tile.empty())
      return;
    if (statement.vanishes || !is_real_insn(statement.insn)) {
      const PlaceSet lanes = m_problem.kind_of(instruction.operands[0].value).all_lanes();
      tile = {{0, {statement.vanishes ? memory_only : lanes | memory_only}, {}}};
    } else if (const_rtx set = PATTERN(statement.insn);
               instruction.operands.size() == 1 && is_register_copy(set)) {
      const_rtx hard = instruction.operands[0].is_def ? SET_SRC(set) : SET_DEST(set);
      instruction.shared_lane =
          m_problem.kind_of(instruction.operands[0].value).lane_at(REGNO(hard));
    }
    auto [entry, is_new] =
        m_tile_indices.try_emplace(tile, static_cast<int>(m_problem.tiles.size()));
    if (is_new)
      m_problem.tiles.push_back(std::move(tile));
    instruction.tile = entry->second;
  }

  // The registers that can hold no value as control enters BLOCK.
  static RegSet lost_on_entry(basic_block block) {
    RegSet lost;
    if (bb_has_eh_pred(block))
      lost |= to_reg_set(eh_edge_abi.full_and_partial_reg_clobbers());
#ifdef STACK_REGS
    if (bb_has_abnormal_pred(block))
      lost |= RegSet::range(FIRST_STACK_REG, LAST_STACK_REG - FIRST_STACK_REG + 1);
#endif
    if (size_metric() && EDGE_COUNT(block->preds) > 1)
      lost |= unwelcome_at_joins();
    return lost;
  }

  // Follows the hard registers that the function names back through BLOCK.
  void reserve_registers(const Block &block) {
    basic_block source = m_body.statements[block.first].block;
    HARD_REG_SET live_out;
    REG_SET_TO_HARD_REG_SET(live_out, DF_LR_OUT(source));
    const RegSet tracked = m_allocatable - RegSet::range(HARD_FRAME_POINTER_REGNUM);
    RegSet live = to_reg_set(live_out);
    for (InstrId id = block.last; id >= block.first; id--) {
      RegSet out = live;
      RegSet early;
      RegSet written = id == block.first ? lost_on_entry(source) : RegSet();
      if (rtx_insn *insn = m_body.statements[id].insn) {
        df_ref ref = nullptr;
        FOR_EACH_INSN_DEF (ref, insn) {
          if (!HARD_REGISTER_NUM_P(DF_REF_REGNO(ref)))
            continue;
          const RegSet reg = RegSet::range(DF_REF_REGNO(ref));
          written |= reg;
          if (!DF_REF_FLAGS_IS_SET(ref, DF_REF_MAY_CLOBBER))
            out |= reg;
          if (DF_REF_FLAGS_IS_SET(ref, DF_REF_MUST_CLOBBER) && is_real_insn(insn))
            early |= reg;
          if (!DF_REF_FLAGS_IS_SET(ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL))
            live -= reg;
        }
        FOR_EACH_INSN_USE (ref, insn)
          if (HARD_REGISTER_NUM_P(DF_REF_REGNO(ref)))
            live.add(DF_REF_REGNO(ref));
        // A second return from setjmp finds nothing but memory as it was.
        if (CALL_P(insn) && find_reg_note(insn, REG_SETJMP, nullptr))
          written = m_allocatable;
      }
      Instruction &instruction = m_problem.instructions[id];
      instruction.reserved_in = (live | early) & tracked;
      instruction.reserved_out = out & tracked;
      instruction.written = written & m_allocatable;
      m_named |= out & written;
    }
  }

  int frequency(const_basic_block block) const {
    return static_cast<int>(
        std::clamp<int64_t>((runs_per_call(block) * m_entry_frequency).to_int(), 0, INT_MAX));
  }

  void add_blocks() {
    std::vector<BlockId> ids(last_basic_block_for_fn(cfun), none);
    for (InstrId id = 0; id < m_problem.instruction_count(); id++) {
      BlockId &block = ids[m_body.statements[id].block->index];
      if (block == none) {
        block = static_cast<BlockId>(m_problem.blocks.size());
        m_problem.blocks.emplace_back().first = id;
      }
      m_problem.blocks.back().last = id;
    }
    for (Block &block : m_problem.blocks) {
      basic_block source = m_body.statements[block.first].block;
      for (edge successor : source->succs)
        if (successor->dest != EXIT_BLOCK_PTR_FOR_FN(cfun))
          block.successors.push_back(ids[successor->dest->index]);
      const int runs = frequency(source);
      if (size_metric())
        block.heat = std::min<int>(max_heat, std::bit_width(static_cast<unsigned>(runs)));
      else
        block.weight = std::clamp(runs, 1, max_weight);
      reserve_registers(block);
    }
  }

  void add_charges() {
    int returns = 0;
    int tail_calls = 0;
    for (edge exit : EXIT_BLOCK_PTR_FOR_FN(cfun)->preds)
      ++(exit->flags & EDGE_SIBCALL ? tail_calls : returns);
    // What the function writes itself is saved anyway.
    const RegSet saved = m_allocatable - to_reg_set(crtl->abi->full_reg_clobbers()) - m_named;
    m_problem.charges = save_charges(saved, returns, tail_calls);
    std::erase_if(m_problem.charges, [](const Charge &charge) { return charge.regs.empty(); });
    m_problem.frame_charge = std::max(0, frame_overhead(frame_pointer_needed, true) -
                                             frame_overhead(frame_pointer_needed, false));
    if (size_metric())
      return;
    // Each register costs a store and a load, however few bytes they take.
    const Cost save_and_restore = 2 * latencies().issue + latencies().store + latencies().load;
    const int entry_weight = std::max(frequency(ENTRY_BLOCK_PTR_FOR_FN(cfun)), 1);
    m_problem.frame_charge *= entry_weight;
    for (Charge &charge : m_problem.charges)
      for (int count = 0; count < std::ssize(charge.costs); count++)
        charge.costs[count] = entry_weight * (charge.costs[count] + count * save_and_restore);
  }

  const Body &m_body;
  sreal m_entry_frequency = entry_frequency();
  RegSet m_allocatable;
  RegSet m_named;
  Problem m_problem;
  KindTable m_kinds;
  std::vector<RegSet> m_firsts; // By value.
  std::vector<bool> m_widened;
  TileCache &m_cache;
  std::vector<const RegisterTile *> m_tiles; // By statement.
  std::map<std::pair<machine_mode, RegSet>, RegSet> m_known_firsts;
  std::map<Tile, int> m_tile_indices;
};

} // namespace

Problem formulate(const Body &body, TileCache &cache) { return Formulator(body, cache).run(); }

} // namespace ra2ise
