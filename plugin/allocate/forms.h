// Deriving an instruction's tile from its alternatives in the machine description.
#pragma once

#include "target/registers.h"

namespace ra2ise {

// An instruction whose pseudos are operands that await a place.
struct Sketch {
  struct Operand {
    rtx reg = nullptr;    // Gives the mode, and whether it is a pointer.
    rtx memory = nullptr; // Stands for the value in memory: a MEM, an invariant or a SCRATCH.
    RegSet firsts;        // The registers at which it may start.
    bool is_def = false;
    int use = none; // For a definition, the operand that reads the same value.
  };

  // The pseudo at LOC is OPERAND. A place that is both read and written has two occurrences.
  struct Occurrence {
    rtx *loc;
    int operand;
  };

  rtx_insn *insn = nullptr;
  basic_block block = nullptr;
  std::vector<Operand> operands;
  std::vector<Occurrence> occurrences;
  bool reads_last_result = false; // The insn before it, which is no call, computes an operand.
};

// A Form in terms of registers rather than lanes.
struct RegisterForm {
  struct Places {
    RegSet firsts;
    bool memory = false;

    bool contains(const Places &other) const {
      return firsts.contains(other.firsts) && memory >= other.memory;
    }
    bool operator==(const Places &) const = default;
  };

  Cost cost = 0;
  std::vector<Places> places;
  std::vector<Relation> relations;
};

// In increasing order of cost.
using RegisterTile = std::vector<RegisterForm>;

// Every way to emit SKETCH that reload would accept as it stands, with its cost in the current
// metric.
RegisterTile derive_tile(const Sketch &sketch);

// A memory operand that costs what a stack slot of MODE will. Each INDEX gives another address.
rtx typical_slot(machine_mode mode, int index);

} // namespace ra2ise
