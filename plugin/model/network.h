// The multi-commodity flow network of a problem.
//
// Each value is a commodity. A node is a stretch of its life in which it keeps one state, and
// crossbars between nodes let it change state at a price. Each register has capacity one on the
// input side of an instruction and one on its output side.
#pragma once

#include "model/lists.h"
#include "model/problem.h"

namespace ra2ise {

using NodeId = int;
using CrossbarId = int;

// The instructions from FIRST to LAST, at which a node takes up its registers.
struct Span {
  enum Side : int8_t {
    through, // Both sides: the value passes the instruction.
    input,   // It may share its lane with the same value passing through.
    output
  };
  InstrId first = 0;
  InstrId last = 0;
  Side side = through;
};

struct Node {
  enum Role : int8_t {
    segment, // Part of a block.
    bundle,  // Split and merge node: the ends of blocks that CFG edges join.
    use,     // Where an instruction reads the value. Its state is State::at (place).
    def      // Where an instruction writes it.
  };
  ValueId value = none;
  Role role = segment;
  bool written = false; // An instruction writes here, so the state is State::at (place).
  PlaceSet allowed = 0; // Leaves out reserved registers. Always includes memory.
};

// Just before instruction BEFORE, the value goes from the state of FROM to that of TO, and a copy
// of it reaches the place of USE from whichever of the two is nearer. So a value can be read in
// one register and live on in another. TO is none if the value dies, and USE if it is not read.
// FROM and TO can be the same bundle.
struct Crossbar {
  NodeId from = none;
  NodeId to = none;
  NodeId use = none;
  NodeId redefinition = none; // Where the instruction then writes the same value, if it does.
  InstrId before = 0;
};

// An operand of an instruction.
struct Port {
  InstrId instruction = 0;
  int operand = 0;
};

// Crossbars always stand at block borders and next to a value's uses and definitions.
enum class Cuts {
  references, // Only there.
  calls,      // Also before instructions that write reserved registers.
  everywhere
};

class Network {
public:
  // PROBLEM must outlive the network.
  explicit Network(const Problem &problem, Cuts cuts = Cuts::references);

  const Problem &problem() const { return m_problem; }
  int node_count() const { return static_cast<int>(m_nodes.size()); }
  const Node &node(NodeId id) const { return m_nodes[id]; }
  const Kind &kind_at(NodeId id) const { return m_problem.kind_of(m_nodes[id].value); }

  // In the order of the instructions that they precede, block by block.
  const std::vector<Crossbar> &crossbars() const { return m_crossbars; }

  std::span<const Span> spans(NodeId id) const { return m_spans[id]; }

  // The crossbars that name node ID in any of their fields. A use has exactly one.
  std::span<const CrossbarId> crossbars_at(NodeId id) const { return m_crossbars_at[id]; }

  // The operands whose place is that of node ID. A jump that writes a value writes its bundle.
  std::span<const Port> ports(NodeId id) const { return m_ports[id]; }

  std::span<const NodeId> operand_nodes(InstrId id) const { return m_operand_nodes[id]; }
  std::span<const NodeId> nodes_of(ValueId value) const { return m_value_nodes[value]; }
  BlockId block_of(InstrId id) const { return m_block_of[id]; }
  const Block &block_at(InstrId id) const { return m_problem.blocks[m_block_of[id]]; }

  // The node in which the value that USE reads passes the instruction, or none.
  NodeId passer(NodeId use) const { return m_crossbars[m_crossbars_at[use][0]].to; }

private:
  friend class NetworkBuilder;

  const Problem &m_problem;
  std::vector<Node> m_nodes;
  std::vector<Crossbar> m_crossbars;
  std::vector<BlockId> m_block_of;
  Lists<Span> m_spans;
  Lists<CrossbarId> m_crossbars_at;
  Lists<Port> m_ports;
  Lists<NodeId> m_operand_nodes;
  Lists<NodeId> m_value_nodes;
};

} // namespace ra2ise
