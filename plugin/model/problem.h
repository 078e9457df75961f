// An allocation problem: a function reduced to its values and the places they need.
#pragma once

#include "model/kind.h"

#include <span>

namespace ra2ise {

using ValueId = int;
using InstrId = int;
using BlockId = int;
constexpr int none = -1;

// A side constraint between two operands. It holds trivially if either is in memory, except that
// a tie needs both in registers.
struct Relation {
  enum Type : int8_t {
    tie,  // The first register of B is OFFSET above that of A.
    apart // A and B share no register, as an early clobber demands.
  };
  Type type = tie;
  int8_t a = 0;
  int8_t b = 0;
  int8_t offset = 0;

  auto operator<=>(const Relation &) const = default;
};

// One way to emit an instruction: the places that it admits for each operand, and its cost.
struct Form {
  Cost cost = 0;
  std::vector<PlaceSet> places;
  std::vector<Relation> relations;

  auto operator<=>(const Form &) const = default;
};

// A register-allocation-aware tile: forms in increasing order of cost. An instruction costs what
// the first form that admits its operands' places costs, and illegal_cost if none does.
using Tile = std::vector<Form>;

constexpr int max_operands = 64;

// An instruction names a value at most once as a use and once as a definition.
struct Operand {
  static constexpr int16_t no_hint = -1;
  static constexpr int16_t memory_hint = -2;

  ValueId value = none;
  bool is_def = false;
  int16_t hint = no_hint; // The register that another allocator chose. It binds nothing.
};

struct Instruction {
  std::vector<Operand> operands;
  int tile = none; // May be none only without operands, and then the instruction is free.

  // Registers that the function names itself.
  RegSet reserved_in;  // Live or early-clobbered on the input side.
  RegSet reserved_out; // Live or written on the output side.
  RegSet written;      // Changed here. This includes what a call clobbers, which no value crosses.

  // In a copy to or from a reserved register, the lane of operand 0 that is that register. The
  // value may stay there, reserved or not, until one of the two is written.
  Place shared_lane = nowhere;
};

// A block's first instruction is its label, which has no operands. Its last is the jump, or an
// empty instruction if it falls through. A crossbar may precede any instruction but the label.
struct Block {
  InstrId first = 0;
  InstrId last = 0;
  std::vector<BlockId> successors;
  int weight = 1; // Multiplies every cost in the block. At most max_weight.
  int heat = 0;   // Breaks ties in favour of cheap code where it is high. At most max_heat.
};
constexpr int max_weight = 1000;
constexpr int max_heat = 15;

// The price of saving registers in the prologue. COSTS[n] is due, already weighted, when n of REGS
// are used or, if RANKED, when the last one used is the nth. COSTS starts at 0 and never falls.
struct Charge {
  std::vector<int> regs;
  std::vector<Cost> costs;
  bool ranked = false;

  Cost cost(RegSet used) const;
};

struct Problem {
  std::vector<Kind> kinds;
  std::vector<Tile> tiles;
  std::vector<int> value_kinds;
  std::vector<Instruction> instructions;
  std::vector<Block> blocks; // They cover the instructions in order.
  std::vector<Charge> charges;
  Cost frame_charge = 0; // Due once if any value takes a stack slot.

  int value_count() const { return static_cast<int>(value_kinds.size()); }
  int instruction_count() const { return static_cast<int>(instructions.size()); }
  const Kind &kind_of(ValueId value) const { return kinds[value_kinds[value]]; }

  // Whether RELATION holds between two operands of INSTRUCTION that are at A and B.
  bool holds(const Instruction &instruction, const Relation &relation, Place a, Place b) const {
    if (a == in_memory || b == in_memory)
      return relation.type == Relation::apart;
    const Kind &first = kind_of(instruction.operands[relation.a].value);
    const Kind &second = kind_of(instruction.operands[relation.b].value);
    if (relation.type == Relation::apart)
      return !first.regs(a).overlaps(second.regs(b));
    return first.lanes()[a].reg + relation.offset == second.lanes()[b].reg;
  }

  // The cheapest form of INSTRUCTION that admits its operands at PLACES, or null.
  const Form *best_form(const Instruction &instruction, std::span<const Place> places) const;

  // What all charges come to when the registers USED hold values.
  Cost save_cost(RegSet used) const;

  // The registers that some charge names.
  RegSet charged_regs() const;
};

} // namespace ra2ise
