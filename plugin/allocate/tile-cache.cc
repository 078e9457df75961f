#include "allocate/tile-cache.h"

#include "predict.h"

namespace ra2ise {
namespace {

// All of a sketch that its tile can depend on, as bytes.
class Key {
public:
  explicit Key(const Sketch &sketch) : m_sketch(sketch) {
    rtx_insn *insn = sketch.insn;
    add(INSN_CODE(insn), CALL_P(insn) && SIBLING_CALL_P(insn), sketch.reads_last_result,
        optimize_bb_for_speed_p(sketch.block));
    // An asm has constraints of its own.
    add(INSN_CODE(insn) < 0 ? INSN_UID(insn) : none);
    add_tree(&PATTERN(insn));
    for (Sketch::Operand operand : sketch.operands) {
      add(GET_MODE(operand.reg), REG_POINTER(operand.reg) != 0, operand.firsts, operand.is_def,
          operand.use);
      add_tree(&operand.memory);
    }
  }

  std::string bytes;

private:
  template <class... Values> void add(const Values &...values) {
    (bytes.append(reinterpret_cast<const char *>(&values), sizeof values), ...);
  }

  void add_tree(rtx *root) {
    subrtx_ptr_iterator::array_type array;
    FOR_EACH_SUBRTX_PTR (part, array, root, ALL) {
      const_rtx x = **part;
      add(x ? GET_CODE(x) : UNKNOWN, x ? GET_MODE(x) : VOIDmode);
      if (x)
        add_fields(*part);
    }
  }

  void add_fields(rtx *loc) {
    const_rtx x = *loc;
    if (REG_P(x)) {
      add(HARD_REGISTER_P(x) ? REGNO(x) : INVALID_REGNUM,
          find_regno_note(m_sketch.insn, REG_DEAD, REGNO(x)) != nullptr);
      for (const Sketch::Occurrence &occurrence : m_sketch.occurrences)
        if (occurrence.loc == loc)
          add(occurrence.operand);
    } else if (MEM_P(x)) {
      add(MEM_VOLATILE_P(x) != 0, MEM_READONLY_P(x) != 0, MEM_ALIGN(x), MEM_ADDR_SPACE(x));
    } else if (SUBREG_P(x)) {
      add(SUBREG_BYTE(x));
    } else if (SYMBOL_REF_P(x)) {
      add(XSTR(x, 0));
    } else if (GET_CODE(x) == UNSPEC || GET_CODE(x) == UNSPEC_VOLATILE) {
      add(XINT(x, 1), XVECLEN(x, 0));
    } else if (GET_CODE(x) == PARALLEL) {
      add(XVECLEN(x, 0));
    } else if (CONST_SCALAR_INT_P(x) || CONST_DOUBLE_P(x) || CONST_FIXED_P(x)) {
      add(x); // Equal constants are one object.
    }
  }

  const Sketch &m_sketch;
};

} // namespace

const RegisterTile &TileCache::tile_for(const Sketch &sketch) {
  auto [entry, is_new] = m_tiles.try_emplace(Key(sketch).bytes);
  if (is_new)
    entry->second = derive_tile(sketch);
  return entry->second;
}

} // namespace ra2ise
