// A walk through one basic block that knows the past and the needs of the future at each insn.
#pragma once

#include "select/knowledge.h"
#include "select/needs.h"

namespace ra2ise::selection {

// Positions count the block's insns, without debug insns. Only insns up to the current one may
// change, and only in ways that keep every needed bit.
class Cursor {
public:
  Cursor(basic_block bb, const Needs &needs, Knowledge knowledge);

  [[nodiscard]] bool done() const { return m_position == size(); }
  [[nodiscard]] int position() const { return m_position; }
  [[nodiscard]] int size() const { return static_cast<int>(m_insns.size()); }
  [[nodiscard]] const Effects &at(int position) const { return m_insns[position]; }

  // What is known before the current insn.
  [[nodiscard]] const Knowledge &knowledge() const { return m_knowledge; }

  // The bits of REGNO that are needed after the insn at POSITION, the current one or a later one.
  [[nodiscard]] Bits needed_after(int position, unsigned regno) const {
    return m_needs.of(regno, size() - position - 1);
  }

  // The last insn before POSITION that writes REGNO, if it is near enough to be part of a tile.
  [[nodiscard]] std::optional<int> writer(unsigned regno, int position) const;

  // The bytes that the insn at POSITION takes, or is likely to take once it has its registers.
  int bytes(int position);

  void advance();

  // Takes in changes to the insns from FIRST to the current one, and moves past them.
  void advance_over_changes(int first);

  // How far back from the current insn a tile may reach.
  static constexpr int window = 12;

private:
  basic_block m_bb;
  std::vector<Effects> m_insns;
  BlockNeeds m_needs;
  Knowledge m_knowledge;
  std::map<int, int> m_bytes;
  int m_position = 0;
};

// How far value numbering carries its facts.
enum class Scope {
  off,        // No facts, other than those that an operand shows by itself.
  local,      // Through a basic block.
  superlocal, // Also into each block that has one predecessor.
  dominator,  // Also past joins and into loops.
};

// Works on one block, given what is known at its start. Returns what is known at its end.
using BlockVisitor = std::function<Knowledge(basic_block, const Needs &, const Knowledge &)>;

// Visits each block of the current function after those from which facts flow into it.
void walk_blocks(Scope scope, const BlockVisitor &visit);

// Whether REGNO may be given a value of MODE where it is dead, without a change to the prologue.
bool is_spare(unsigned regno, machine_mode mode);

// Resets the debug insns that read REGNO between INSN and its next definition in the block.
void forget_debug_uses(rtx_insn *insn, unsigned regno);

} // namespace ra2ise::selection
