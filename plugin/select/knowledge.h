// Value numbering and known bits: what the registers and a few memory cells hold at one point.
#pragma once

#include "select/effects.h"
#include "select/fact.h"

namespace ra2ise::selection {

class Knowledge {
public:
  // A forgetful Knowledge learns nothing from the insns that it passes.
  Knowledge(Numbering &numbering, bool forgetful)
      : m_numbering(&numbering), m_forgetful(forgetful) {}

  // What is known of X, which has no side effects. WIDTH is that of a constant, which has no mode.
  [[nodiscard]] Fact of(const_rtx x, int width) const { return evaluate(x, width, now()); }

  // The same as it was before the insn that followed the first STEPS steps.
  [[nodiscard]] Fact before(const_rtx x, int width, size_t steps) const {
    return evaluate(x, width, steps);
  }

  // The ordinary registers that are a known distance from FACT's value.
  [[nodiscard]] std::vector<unsigned> relatives(const Fact &fact) const;

  // Moves past one insn.
  void step(const Effects &effects);

  // Goes back to where things stood after STEPS steps, but forgets memory.
  void rewind(size_t steps);

  // What is known on EDGE, which leaves the block whose end this is. Starts the count of steps
  // anew.
  [[nodiscard]] Knowledge along(const_edge edge) const;

  // Keeps only what OTHER knows too.
  void meet(const Knowledge &other);

  void forget_registers(const std::function<bool(unsigned)> &unwanted);
  void forget_memory() { m_cells.clear(); }

private:
  struct Cell {
    Value address;
    Fact content;
  };

  // An entry of the undo log.
  struct Change {
    size_t step;
    unsigned regno;
    Fact old;
  };

  [[nodiscard]] size_t now() const { return m_steps; }
  [[nodiscard]] Fact register_fact(unsigned regno, size_t steps) const;
  [[nodiscard]] Fact evaluate(const_rtx x, int width, size_t steps) const;
  [[nodiscard]] Fact evaluate_operation(const_rtx x, int width, size_t steps) const;
  [[nodiscard]] Fact evaluate_load(const_rtx mem, int width, size_t steps) const;
  [[nodiscard]] Value address_of(const_rtx mem, size_t steps) const;

  void learn(const Effects &effects);
  void assign(unsigned regno, const Fact &fact);
  void number_inputs(const rtx_insn *insn);
  Fact result_of(const_rtx set);
  void store(const_rtx mem, const Fact &content);
  void remember(const_rtx mem, const Fact &content);
  void assume(const Fact &subject, Word constant);

  Numbering *m_numbering;
  bool m_forgetful;
  std::map<unsigned, Fact> m_registers;
  std::vector<Cell> m_cells;
  std::vector<Change> m_changes;
  size_t m_steps = 0;
};

} // namespace ra2ise::selection
