// The shape of the Lagrangian relaxation of a network.
//
// Three families of constraints are priced instead of enforced: the capacities of registers, the
// equality of the block ends that a bundle joins, and the agreement of an operand's node with its
// tile. What is left is one shortest path for each value and block, one table for each instruction
// and one choice for each bundle. Places are register classes.
#pragma once

#include "model/network.h"
#include "solve/register-classes.h"

namespace ra2ise {

// A weighted cost or a price, in fixed point: Relaxation::scale stands for 1.
using Amount = int32_t;

// Sums saturate here. That only lowers them, so a lower bound stays one.
constexpr Amount unaffordable = 1 << 28;

// The amount of a cost of 1 in the heaviest block.
constexpr Amount heaviest_unit = 1 << 16;
constexpr Amount price_limit = 64 * heaviest_unit;

// The prices of all conflicts together cannot overflow a sum.
constexpr Amount conflict_price_limit = 16 * heaviest_unit;
constexpr size_t max_conflicts = unaffordable / conflict_price_limit;

using ClassAmounts = std::array<Amount, max_classes>;
using StopId = int;

// A node, under its own number, or a block's private copy of a bundle.
//
// A stop has a dirty and a saved state in each class; memory is saved. A use has no copy in memory
// to remember, so there "saved" in a register means that it is read where the value lives on. Such
// a use takes no register of its own, and no result can be tied to it.
struct Stop {
  enum Role : int8_t { inner, use, bundle, end };
  Role role = inner;
  int kind = 0;
  ClassSet dirty = 0; // The states that it allows.
  ClassSet saved = 0;
  StopId whole = none; // The bundle of an end.
  int paths = 1;       // How many paths run through a bundle, if those that arrive go on.
  Amount max_price = 0;
};

// What a crossbar charges for one kind at one weight. Each array is indexed by class.
struct Fares {
  struct Bank {
    ClassAmounts inside;     // 0 in the bank, and unaffordable outside.
    ClassAmounts dirty_move; // From the bank to another register.
    ClassAmounts saved_move; // The same for a saved value, which may also be dropped.
  };
  ClassAmounts load;
  ClassAmounts store;
  std::vector<Bank> banks;
};

// A crossbar between stops.
struct Link {
  StopId from = none;
  StopId to = none;
  StopId use = none;
  int fares = 0;
};

// A value in the class LANE takes at least COUNT registers of the class TAKEN.
struct Footprint {
  int lane;
  int taken;
  int count;
};

// A tile, factored so that forms share the work on what they have in common.
struct Table {
  // An operand is in one of CLASSES. If there is a TIED result, that is in the same register.
  struct Term {
    int operand;
    int tied;
    ClassSet classes;

    bool names(int k) const { return operand == k || tied == k; }
    bool operator==(const Term &) const = default;
  };
  struct Entry {
    Amount cost;
    std::vector<int> terms; // They name each operand once.
  };

  std::vector<StopId> operands;
  std::vector<Term> terms;
  std::vector<Entry> entries;
  Amount illegal = 0;
  int first_price = 0; // Operands are numbered through the whole function.
};

// The part of the relaxation that stands at one instruction. The ranges are half open.
struct Layer {
  int first_link = 0;
  int end_link = 0;
  int first_row = 0;
  int end_row = 0;
  Table table;
};

// A way for stop END to have the very register of stop START. Either may be the earlier one.
struct Handover {
  enum Type : int8_t {
    stay,    // The value stays in its register across link AT.
    inherit, // The use of link AT takes over the register that the value gives up.
    tie      // The table of layer AT ties a result to a use.
  };
  Type type = stay;
  int at = 0;
  StopId start = none;
  StopId end = none;

  bool operator==(const Handover &) const = default;
};

// A chain of handovers between two nodes that are live at once. Classes hide that the chain must
// break somewhere, so this is a constraint of its own: no more of the handovers take place than
// there are nodes inside the chain that hold a register.
using Conflict = std::vector<Handover>;

struct Relaxation {
  // NETWORK must outlive the relaxation.
  explicit Relaxation(const Network &network);

  NodeId node_of(StopId id) const { return stops[id].role == Stop::end ? stops[id].whole : id; }

  const Network &network;
  RegisterClasses classes;
  Amount scale = 0;
  Amount granule = 0;  // The amount of cost_granule.
  int weight_span = 1; // The greatest weight over the least.

  std::vector<Stop> stops;
  std::vector<Link> links;
  std::vector<Fares> fares;
  std::vector<Layer> layers;
  int operand_count = 0;

  // A row lists the stops that compete for registers on one side of an instruction.
  Lists<StopId> rows;
  int row_count = 0;

  // Those that rounding has come across so far.
  std::vector<Conflict> conflicts;

  // By kind. Empty if each value takes just one register, in its own class.
  std::vector<std::vector<Footprint>> footprints;
};

} // namespace ra2ise
