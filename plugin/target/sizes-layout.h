// The size of each insn of a finished function.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

// Lays the current function out as the assembler will. Make one only after "shorten".
class Layout {
public:
  Layout();

  // The bytes of INSN, or nothing if it was made after this layout.
  std::optional<int> bytes(const rtx_insn *insn) const;

  int total_bytes() const { return m_total_bytes; }

private:
  struct Item {
    int short_bytes = 0;
    int growth = 0; // What a branch takes beyond its short form.
    int address = 0;
  };

  void assign_addresses();
  bool grow_branches();

  std::vector<Item> m_items; // Indexed by INSN_UID.
  int m_total_bytes = 0;
};

} // namespace ra2ise
