// What an insn does to places and to the symbols that they hold, as the checker sees it.
#pragma once

#include "allocate/rewrite.h"

namespace ra2ise {

// A symbol is the number of a register of the old function or, above those, the contents that
// the old function gave to an incoming argument.
using Symbol = int;

struct Location {
  enum Space : int8_t {
    anywhere,  // Where an undefined symbol is.
    registers, // START is a hard register.
    pseudo,    // START is a pseudo that reload will place.
    frame,     // START is an offset from the soft frame pointer.
    arguments,
    invariant // START numbers an expression. Nothing writes here.
  };
  Space space = anywhere;
  machine_mode mode = VOIDmode;
  int size = 0;
  int64_t start = 0;

  bool overlaps(const Location &other) const {
    return space == other.space && start < other.start + other.size && other.start < start + size;
  }
  bool operator==(const Location &other) const {
    return space == other.space && start == other.start && size == other.size;
  }
};

struct Effect {
  enum Type : int8_t {
    need,    // SYMBOL must be at WHERE.
    kill,    // WHERE loses its contents.
    call,    // The registers that INSN, or else an exception, does not preserve lose theirs.
    bind,    // SYMBOL is now at WHERE alone.
    alias,   // SYMBOL is now wherever SOURCE is.
    move,    // WHERE now holds what FROM does.
    forget,  // SYMBOL is dead.
    mismatch // INSN is not what it was.
  };
  Type type;
  rtx_insn *insn = nullptr;
  Symbol symbol = none;
  Symbol source = none;
  Location where = {};
  Location from = {};
};

class EffectReader {
public:
  explicit EffectReader(const Rewrite &rewrite);

  // The effects of BLOCK, in order.
  std::vector<Effect> read(basic_block block);

  // The effects that set up the function's first block.
  std::vector<Effect> on_entry() const;

  // Whether SYMBOL is an incoming argument.
  bool is_argument(Symbol symbol) const { return symbol >= m_first_argument; }

private:
  enum Access { reads = 1, writes = 2 };

  std::optional<Location> locate(const_rtx x);
  void read_new_insn();
  void read_deleted_insn(const_rtx pattern);
  void read_kept_insn(const_rtx old_pattern);
  void compare(const_rtx before, const_rtx after, int access);
  void note_access(Symbol symbol, Location where, int access);
  void note_hard_register(const_rtx reg, int access);
  void note_memory(const_rtx mem, int access);
  void add(Effect effect);

  const Rewrite &m_rewrite;
  std::unordered_map<unsigned, int> m_registers;
  std::vector<Location> m_arguments; // Those that stand for a pseudo somewhere.
  Symbol m_first_argument;
  std::unordered_multimap<hashval_t, std::pair<const_rtx, int>> m_invariants;

  rtx_insn *m_insn = nullptr;
  std::vector<Effect> m_effects;
  std::vector<std::pair<Symbol, Location>> m_written;
};

} // namespace ra2ise
