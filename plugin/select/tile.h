// Tiles as md-tables/gentiles compiles them. docs/tiles.md describes the language.
#pragma once

#include "select/fact.h"

namespace ra2ise::selection {

// What a name in a tile stands for.
struct Operand {
  rtx x = nullptr;
  Word number = 0; // The value of an integer, or the code of a comparison.
  Fact fact;       // Of a destination, its content before the tile.
  Bits needed = 0; // Of a register, the bits that are needed after the tile.
};

constexpr size_t most_names = 16;
using Operands = std::array<Operand, most_names>;

enum class Form : uint8_t {
  // In patterns and sequences.
  operation, // The rtx CODE on the children.
  test,      // A comparison of the children, whose code has a name.
  number,    // The constant that FORMULA gives.
  // In patterns, where each binds a name.
  reg,
  flags,
  mem,
  reg_or_mem,
  integer,
  label,
  any,
  part, // The low part of the child, a wider register.
  // In sequences.
  name,
  low, // The low part of the child.

  byte, // The byte of the child, in memory, at the offset that FORMULA gives.
  flags_register,
  assembly, // An insn that GCC lacks, with lists of its outputs and inputs. FORMULA gives its
            // bytes.
  // Steps of a sequence other than insns.
  let,
  when,
  scratch,
  relative,
  holding,
  value,

  // The statements of a pattern, or the steps of a sequence.
  list,
};

// A tree is an array of nodes in prefix order.
struct Node {
  Form form;
  rtx_code code;
  machine_mode mode;
  uint8_t name;
  uint16_t size; // The nodes of the tree that starts here.
  Word (*formula)(const Operands &);
  const char *text; // A constraint, or the template of an assembly.

  [[nodiscard]] const Node *first() const { return this + 1; }
  [[nodiscard]] const Node *next() const { return this + size; }

  [[nodiscard]] std::vector<const Node *> children() const {
    std::vector<const Node *> all;
    for (const Node *child = first(); child != next(); child = child->next())
      all.push_back(child);
    return all;
  }
};

// How a sequence's speed compares with that of the insns that it replaces.
enum class Pace : uint8_t { same, slower, much_slower };

struct Sequence {
  Pace pace;
  const Node *steps;
};

// When a tile applies: before allocation, after it, at both times, or in a last round of its own
// because its sequences hide what they compute from other tiles.
enum class Stage : uint8_t { early, late, both, last };

struct Tile {
  const char *name;
  Stage stage;
  bool is_priced;      // The allocator sees what its sequences save in each choice of places.
  const Node *pattern; // Its statements, the last one first.
  std::span<const Sequence> sequences;
};

extern const std::span<const Tile> tiles;

// Whether the insn called NAME does nothing but tune the pipeline: the table's define_padding.
bool is_padding(std::string_view name);

} // namespace ra2ise::selection
