#include "generator.h"

#include "solve/random.h"

namespace ra2ise {
namespace {

enum KindIndex { word, constant, pair };

class Generator {
public:
  Generator(uint64_t seed, const Shape &shape) : m_random(seed), m_shape(shape) {}

  Problem run() {
    add_kind(1, 3, 3, 4);
    add_kind(1, 5, 0, 0);
    add_kind(2, 6, 6, 8);
    for (int i = 0; i < m_shape.values; i++)
      m_problem.value_kinds.push_back(m_random.one_in(6)                    ? constant
                                      : m_shape.pairs && m_random.one_in(6) ? pair
                                                                            : word);
    m_problem.value_kinds[0] = word;
    Charge charge = {{}, {0}, m_random.one_in(2)};
    for (int reg = m_shape.registers / 2; reg < m_shape.registers; reg++) {
      charge.regs.push_back(reg);
      charge.costs.push_back(charge.costs.back() + m_random.below(3));
    }
    m_problem.charges.push_back(charge);
    m_problem.frame_charge = m_random.below(7);
    for (BlockId block = 0; block < m_shape.blocks; block++)
      add_block(block);
    return std::move(m_problem);
  }

private:
  void add_kind(int width, Cost load, Cost store, int slot_bytes) {
    std::vector<Lane> lanes;
    for (int reg = 0; reg + width <= m_shape.registers; reg++)
      lanes.push_back({reg, width, reg % 3 == 2, reg, load + (reg == 1), store});
    m_problem.kinds.emplace_back(lanes, MoveCosts{{{2 * width, 3 * width}, {3 * width, 2 * width}}},
                                 slot_bytes);
  }

  PlaceSet lanes(ValueId value) const { return m_problem.kind_of(value).all_lanes(); }

  ValueId variable() {
    for (;;)
      if (ValueId value = m_random.below(m_shape.values); m_problem.value_kinds[value] != constant)
        return value;
  }

  Instruction &add(std::vector<Operand> operands, Tile tile) {
    Instruction instruction;
    if (!operands.empty()) {
      std::ranges::sort(tile);
      instruction.tile = static_cast<int>(m_problem.tiles.size());
      m_problem.tiles.push_back(std::move(tile));
    }
    instruction.operands = std::move(operands);
    return m_problem.instructions.emplace_back(std::move(instruction));
  }

  void add_definition(ValueId value) {
    if (m_problem.value_kinds[value] == constant)
      add({{value, true}}, {{0, {memory_only}, {}}});
    else
      add({{value, true}}, {{2, {lanes(value)}, {}}, {7, {memory_only}, {}}});
  }

  void add_call() {
    add({}, {}).written = RegSet::range(0, m_shape.registers / 2);
    const ValueId result = variable();
    if (m_problem.value_kinds[result] != word)
      return;
    m_problem.instructions.back().reserved_out = RegSet::range(0);
    Instruction &copy = add({{result, true}}, {{0, {1}, {}}, {2, {lanes(result)}, {}}});
    copy.reserved_in = RegSet::range(0);
    copy.shared_lane = 0;
  }

  void add_arithmetic() {
    const ValueId a = m_random.below(m_shape.values);
    const ValueId b = m_random.below(m_shape.values);
    const ValueId result = variable();
    if (a == b)
      return add_update(result);
    const std::vector<PlaceSet> regs = {lanes(a), lanes(b), lanes(result)};
    Tile tile = {{4, regs, {{Relation::apart, 0, 2, 0}, {Relation::apart, 1, 2, 0}}},
                 {5, {lanes(a), memory_only, lanes(result)}, {}}};
    if (m_random.one_in(2))
      tile.push_back({2, regs, {{Relation::tie, 0, 2, 0}}});
    if (m_random.one_in(3))
      tile.push_back({1, {1, lanes(b), 1}, {}});
    add({{a, false}, {b, false}, {result, true}}, tile);
  }

  void add_update(ValueId value) {
    add({{value, false}, {value, true}},
        {{1, {lanes(value), lanes(value)}, {{Relation::tie, 0, 1, 0}}},
         {4, {memory_only, memory_only}, {}}});
  }

  void add_block(BlockId id) {
    Block block;
    block.first = m_problem.instruction_count();
    block.weight = m_shape.weights ? 1 + m_random.below(max_weight) : 1;
    block.heat = m_random.below(max_heat + 1);
    add({}, {});
    for (ValueId value = 0; id == 0 && value < m_shape.values; value++)
      add_definition(value);
    for (int n = m_random.below(m_shape.instructions_per_block + 1); n > 0; n--)
      if (m_random.one_in(6))
        add_call();
      else if (m_random.one_in(5))
        add_definition(variable());
      else
        add_arithmetic();
    if (id + 1 < m_shape.blocks)
      block.successors.push_back(id + 1);
    if (m_shape.blocks == 1 || m_random.one_in(3)) {
      add({}, {});
    } else {
      block.successors.push_back(1 + m_random.below(m_shape.blocks - 1));
      const ValueId tested = variable();
      if (m_random.one_in(5))
        add_update(tested);
      else
        add({{tested, false}}, {{2, {lanes(tested)}, {}}, {4, {memory_only}, {}}});
    }
    block.last = m_problem.instruction_count() - 1;
    m_problem.blocks.push_back(block);
  }

  Random m_random;
  Shape m_shape;
  Problem m_problem;
};

} // namespace

Problem generate_problem(uint64_t seed, const Shape &shape) { return Generator(seed, shape).run(); }

} // namespace ra2ise
