// The end of a basic block, as the matching of tails sees it.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise::tails {

// What an insn reads and writes, and what it is expected to cost.
class Effects {
public:
  explicit Effects(rtx_insn *insn);

  rtx_insn *insn() const { return m_insn; }
  int bytes() const { return m_bytes; }
  bool accesses_memory() const { return contains_mem_rtx_p(PATTERN(m_insn)); }

  // Whether this insn may be moved down past LATER.
  bool commutes_with(const Effects &later) const;

  // Whether computing X before this insn could differ from computing it afterwards.
  bool changes(const_rtx x) const;

private:
  void note_memory(const_rtx memory, bool is_written);
  bool disturbs(const Effects &other) const;

  rtx_insn *m_insn;
  int m_bytes;
  std::vector<unsigned> m_defs;
  std::vector<unsigned> m_uses;
  bool m_is_barrier;
  bool m_is_move;
  bool m_names_hard_reg = false; // One that the allocator could otherwise have used.
  bool m_reads_objects = false;
  bool m_reads_arguments = false; // It reads memory that a push may have written.
  bool m_pushes = false;
  bool m_stores = false;
};

// Where control goes after a block. Tails can be merged only if this is equal.
struct Continuation {
  enum class Kind { plain, conditional, call };

  Kind kind;
  int partition;
  std::vector<int> successors; // Their indices in rising order, with forwarders skipped.

  auto operator<=>(const Continuation &) const = default;
};

// The continuation of BLOCK, or nothing if its way of ending rules merging out.
std::optional<Continuation> continuation_of(basic_block block);

// The block where control really goes along E.
basic_block destination(edge e);

struct Block {
  explicit Block(basic_block block);

  basic_block bb;
  std::vector<Effects> insns;     // From the last one backwards, without a closing simple jump.
  bool is_complete = true;        // INSNS reaches the start of the block.
  HOST_WIDE_INT stack_change = 0; // What the whole block adds to the stack pointer.
};

// What INSN adds to the stack pointer, or 0 if the amount is not a constant.
HOST_WIDE_INT stack_change_of(rtx_insn *insn);

// The bytes of a copy between registers of MODE.
int copy_bytes(machine_mode mode);

// The bytes of an insn that sets a pseudo of MODE to VALUE and clobbers nothing, if there is one.
std::optional<int> load_bytes(machine_mode mode, rtx value);

// Stands for a pseudo that is yet to be made, when an insn is tried out.
rtx stand_in(machine_mode mode);

// Makes the probe insn of load_bytes. Call it for each function.
void start_pricing();

} // namespace ra2ise::tails
