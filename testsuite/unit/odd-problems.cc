#include "odd-problems.h"

#include "solve/random.h"

namespace ra2ise {
namespace {

class OddGenerator {
public:
  OddGenerator(uint64_t seed, int registers, bool uniform)
      : m_random(seed), m_registers(registers), m_uniform(uniform) {}

  Problem run(int length) {
    for (int i = 1 + m_random.below(3); i >= 0; i--) {
      m_problem.value_kinds.push_back(static_cast<int>(m_problem.kinds.size()));
      add_kind(m_random.one_in(5) ? 2 : 1);
    }
    for (int i = m_random.below(3); i > 0; i--)
      add_charge();
    m_problem.frame_charge = m_random.below(4);
    const int blocks = 1 + m_random.below(3);
    const bool weighted = m_random.one_in(4);
    for (int i = 0; i < blocks; i++) {
      Block block = {m_problem.instruction_count(), 0, {}, weighted ? 1 + m_random.below(9) : 1, 0};
      m_problem.instructions.emplace_back();
      for (int n = m_random.below(length); n >= 0; n--)
        add_instruction();
      block.last = m_problem.instruction_count() - 1;
      for (int n = m_random.below(3); n > 0; n--)
        block.successors.push_back(m_random.below(blocks));
      m_problem.blocks.push_back(block);
    }
    return std::move(m_problem);
  }

private:
  Cost cost() { return m_random.below(8); }

  void add_kind(int width) {
    std::vector<Lane> lanes;
    for (int reg = 0; reg + width <= m_registers; reg++)
      if (m_uniform && reg > 0)
        lanes.push_back({reg, width, lanes[0].bank, reg, lanes[0].load, lanes[0].store});
      else
        lanes.push_back({reg, width, m_random.below(2), reg, cost(), cost()});
    const Cost between_banks = m_random.one_in(3) ? illegal_cost : cost();
    m_problem.kinds.emplace_back(lanes, MoveCosts{{{cost(), between_banks}, {cost(), cost()}}},
                                 m_random.one_in(4) ? 0 : 4);
  }

  void add_charge() {
    Charge charge = {{}, {0}, m_random.one_in(2)};
    for (int reg = m_random.below(m_registers); reg < m_registers; reg++) {
      charge.regs.push_back(reg);
      charge.costs.push_back(charge.costs.back() + m_random.below(4));
    }
    m_random.shuffle(charge.regs);
    m_problem.charges.push_back(charge);
  }

  Form make_form(const Instruction &instruction) {
    Form form = {cost(), {}, {}};
    for (const Operand &operand : instruction.operands) {
      const PlaceSet lanes = m_problem.kind_of(operand.value).all_lanes();
      const PlaceSet some = m_uniform || m_random.one_in(2) ? lanes : lanes & m_random.next();
      form.places.push_back(m_random.one_in(5) ? memory_only
                                               : some | (m_random.one_in(4) ? memory_only : 0));
    }
    for (int8_t a = 0; a < static_cast<int8_t>(form.places.size()); a++)
      for (int8_t b = 0; b < static_cast<int8_t>(form.places.size()); b++)
        if (a != b && m_random.one_in(5))
          form.relations.push_back({m_random.one_in(3) ? Relation::apart : Relation::tie, a, b,
                                    static_cast<int8_t>(m_random.one_in(6))});
    return form;
  }

  void add_instruction() {
    Instruction instruction;
    for (bool is_def : {false, true})
      for (ValueId value = 0; value < m_problem.value_count(); value++)
        if (instruction.operands.size() < 3 && m_random.one_in(is_def ? 4 : 3))
          instruction.operands.push_back({value, is_def});
    for (RegSet *regs : {&instruction.reserved_in, &instruction.reserved_out, &instruction.written})
      if (m_random.one_in(8))
        *regs = RegSet::range(0);
    if (!instruction.operands.empty() && m_random.one_in(8))
      instruction.shared_lane = 0;
    Tile tile(1 + m_random.below(4));
    std::ranges::generate(tile, [&] { return make_form(instruction); });
    std::ranges::sort(tile);
    instruction.tile = static_cast<int>(m_problem.tiles.size());
    m_problem.tiles.push_back(tile);
    m_problem.instructions.push_back(instruction);
  }

  Random m_random;
  int m_registers;
  bool m_uniform;
  Problem m_problem;
};

} // namespace

Problem generate_odd_problem(uint64_t seed, int registers, int length, bool uniform) {
  return OddGenerator(seed, registers, uniform).run(length);
}

} // namespace ra2ise
