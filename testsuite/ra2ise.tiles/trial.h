// A random instance of a tile's pattern, with a machine state to run it in.
#pragma once

#include <random>

#include "machine.h"

#include "select/build.h"

namespace ra2ise::selection::prover {

// Numbers that are often at an edge, and often near one drawn before.
class Dice {
public:
  int below(size_t limit) { return static_cast<int>(m_random() % limit); }
  Word number();

  // Something true about the WIDTH low bits of NUMBER: all of them, some or none.
  Fact fact_about(Word number, int width);

private:
  std::mt19937_64 m_random;
  std::array<Word, 2> m_recent = {};
};

class Trial {
public:
  Trial(const Tile &tile, Dice &dice);

  // Offers registers in which scratches and relatives can be found.
  [[nodiscard]] Surroundings surroundings();

  bool is_valid = true;
  Operands operands;
  std::vector<rtx> statements; // In the order in which they run.
  Machine before;
  Machine after;

private:
  rtx build(const Node *node);
  rtx build_operand(const Node *node);
  rtx pick_register(machine_mode mode);
  rtx pick_memory(machine_mode mode);
  rtx pick_expression(machine_mode mode);
  void describe_operands();
  Operand describe(rtx x, machine_mode mode);
  std::vector<Operand> unused_registers(machine_mode mode, const std::optional<Word> &content);

  Dice &m_dice;
  bool m_orderly; // Whether registers and addresses ascend, as they must for a load multiple.
  size_t m_next_register = 0;
  std::vector<unsigned> m_registers;
  rtx m_base = nullptr;
  Word m_offset = 0;
  std::array<machine_mode, most_names> m_modes = {};
};

} // namespace ra2ise::selection::prover
