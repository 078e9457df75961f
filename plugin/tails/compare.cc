#include "tails/compare.h"

#include "tails/block.h"

namespace ra2ise::tails {
namespace {

using Access = Correspondence::Access;

// The context of an operand that must not become a parameter.
constexpr machine_mode fixed = E_VOIDmode;

// Whether X can be computed ahead of the insn that uses it, into a pseudo of MODE.
bool passable_p(const_rtx x, machine_mode mode) {
  if (GET_MODE(x) != mode && !CONST_INT_P(x))
    return false;
  if (MEM_P(x))
    return !side_effects_p(x) && !reg_mentioned_p(stack_pointer_rtx, x);
  if (GET_CODE(x) == PLUS && CONST_INT_P(XEXP(x, 1)))
    return pseudo_p(XEXP(x, 0)) || XEXP(x, 0) == frame_pointer_rtx;
  return pseudo_p(x) || (CONSTANT_P(x) && !LABEL_REF_P(x));
}

// The mode in which the operands of X are read, if parameters may take their place.
machine_mode operand_mode(const_rtx x) {
  switch (GET_CODE(x)) {
  case PLUS:
  case MINUS:
  case MULT:
  case AND:
  case IOR:
  case XOR:
    return GET_MODE(x);
  default:
    return GET_CODE(x) == COMPARE || COMPARISON_P(x) ? GET_MODE(XEXP(x, 0)) : fixed;
  }
}

class Comparer {
public:
  explicit Comparer(Passing passing) : m_passing(passing) {}
  // MODE is that of a parameter which may replace the whole expression at LOCATION.
  bool read(rtx *location, rtx dropped, machine_mode mode) {
    return same_or_parameter(location, dropped, mode, mode != fixed);
  }
  bool same_shape(rtx *location, rtx dropped, bool takes_parameters);
  bool operands(rtx kept, rtx dropped, bool takes_parameters);

  Comparison result;

private:
  // IN_PARTS allows parameters for the operands of the expression as well.
  bool same_or_parameter(rtx *location, rtx dropped, machine_mode mode, bool in_parts);
  bool write(rtx *location, rtx dropped, Access access);
  bool memory(rtx kept, rtx dropped);

  Passing m_passing;
};

bool Comparer::same_or_parameter(rtx *location, rtx dropped, machine_mode mode, bool in_parts) {
  const size_t operand_count = result.operands.size();
  const size_t memory_count = result.memories.size();
  if (same_shape(location, dropped, in_parts))
    return true;
  if (mode == fixed || !passable_p(*location, mode) || !passable_p(dropped, mode))
    return false;
  result.operands.resize(operand_count);
  result.memories.resize(memory_count);
  result.operands.push_back({Access::read, mode, location, *location, dropped});
  return true;
}

bool Comparer::write(rtx *location, rtx dropped, Access access) {
  rtx kept = *location;
  if (GET_CODE(kept) != GET_CODE(dropped) || GET_MODE(kept) != GET_MODE(dropped))
    return false;
  switch (GET_CODE(kept)) {
  case SUBREG:
    return SUBREG_BYTE(kept) == SUBREG_BYTE(dropped) &&
           write(&SUBREG_REG(kept), SUBREG_REG(dropped),
                 read_modify_subreg_p(kept) ? Access::partial_write : access);
  case ZERO_EXTRACT:
    if (!read(&XEXP(kept, 1), XEXP(dropped, 1), fixed) ||
        !read(&XEXP(kept, 2), XEXP(dropped, 2), fixed))
      return false;
    [[fallthrough]];
  case STRICT_LOW_PART:
    return write(&XEXP(kept, 0), XEXP(dropped, 0), Access::partial_write);
  default:
    if (!pseudo_p(kept) || !pseudo_p(dropped))
      return GET_CODE(kept) == PARALLEL ? rtx_equal_p(kept, dropped)
                                        : same_shape(location, dropped, false);
    result.operands.push_back({access, GET_MODE(kept), location, kept, dropped});
    return true;
  }
}

bool Comparer::memory(rtx kept, rtx dropped) {
  if (MEM_VOLATILE_P(kept) != MEM_VOLATILE_P(dropped) ||
      MEM_ADDR_SPACE(kept) != MEM_ADDR_SPACE(dropped))
    return false;
  result.memories.emplace_back(kept, dropped);
  const bool by_address =
      m_passing == Passing::address && ADDR_SPACE_GENERIC_P(MEM_ADDR_SPACE(kept));
  if (!by_address)
    return read(&XEXP(kept, 0), XEXP(dropped, 0), fixed);
  return same_or_parameter(&XEXP(kept, 0), XEXP(dropped, 0), Pmode, false);
}

bool Comparer::same_shape(rtx *location, rtx dropped, bool takes_parameters) {
  rtx kept = *location;
  if (!kept || !dropped)
    return kept == dropped;
  if (GET_CODE(kept) != GET_CODE(dropped) || GET_MODE(kept) != GET_MODE(dropped))
    return false;
  if (CONSTANT_P(kept))
    return rtx_equal_p(kept, dropped);

  switch (GET_CODE(kept)) {
  case REG:
    if (!pseudo_p(kept) || !pseudo_p(dropped))
      return REGNO(kept) == REGNO(dropped);
    result.operands.push_back({Access::read, GET_MODE(kept), location, kept, dropped});
    return true;
  case SCRATCH:
    return true;
  case MEM:
    return memory(kept, dropped);
  case SUBREG:
    return SUBREG_BYTE(kept) == SUBREG_BYTE(dropped) &&
           SUBREG_PROMOTED_VAR_P(kept) == SUBREG_PROMOTED_VAR_P(dropped) &&
           (!SUBREG_PROMOTED_VAR_P(kept) ||
            SUBREG_PROMOTED_GET(kept) == SUBREG_PROMOTED_GET(dropped)) &&
           read(&SUBREG_REG(kept), SUBREG_REG(dropped), fixed);
  case SET:
    // Elimination and the unwinder must know how far the stack pointer moves.
    takes_parameters &= SET_DEST(kept) != stack_pointer_rtx;
    return write(&SET_DEST(kept), SET_DEST(dropped), Access::write) &&
           read(&SET_SRC(kept), SET_SRC(dropped),
                takes_parameters ? GET_MODE(SET_DEST(kept)) : fixed);
  case CLOBBER:
    return write(&XEXP(kept, 0), XEXP(dropped, 0), Access::write);
  default:
    // A REG_INC note names the register, so it must be the same.
    if (GET_RTX_CLASS(GET_CODE(kept)) == RTX_AUTOINC)
      return rtx_equal_p(kept, dropped) && operands(kept, dropped, false) &&
             write(&XEXP(kept, 0), XEXP(dropped, 0), Access::partial_write);
    return operands(kept, dropped, takes_parameters);
  }
}

bool Comparer::operands(rtx kept, rtx dropped, bool takes_parameters) {
  const char *format = GET_RTX_FORMAT(GET_CODE(kept));
  const bool is_parallel = GET_CODE(kept) == PARALLEL;
  for (int i = 0; format[i]; ++i)
    if (format[i] == 'e') {
      if (!read(&XEXP(kept, i), XEXP(dropped, i), takes_parameters ? operand_mode(kept) : fixed))
        return false;
    } else if (format[i] == 'E') {
      if (XVECLEN(kept, i) != XVECLEN(dropped, i))
        return false;
      for (int j = 0; j < XVECLEN(kept, i); ++j)
        if (!same_shape(&XVECEXP(kept, i, j), XVECEXP(dropped, i, j),
                        takes_parameters && is_parallel))
          return false;
    } else if (format[i] != 'i' || XINT(kept, i) != XINT(dropped, i))
      return false;
  return true;
}

// Whether OTHER has each of the notes of INSN that affect its meaning.
bool has_notes_of(const rtx_insn *other, const rtx_insn *insn) {
  for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1)) {
    const reg_note kind = REG_NOTE_KIND(note);
    if (optional_note_p(kind) || kind == REG_DEAD || kind == REG_UNUSED || kind == REG_BR_PROB)
      continue;
    rtx twin = find_reg_note(other, kind, nullptr);
    if (!twin || GET_CODE(note) != EXPR_LIST || !rtx_equal_p(XEXP(note, 0), XEXP(twin, 0)))
      return false;
  }
  return true;
}

bool same_kind_of_call(const rtx_insn *a, const rtx_insn *b) {
  return SIBLING_CALL_P(a) == SIBLING_CALL_P(b) && RTL_CONST_CALL_P(a) == RTL_CONST_CALL_P(b) &&
         RTL_PURE_CALL_P(a) == RTL_PURE_CALL_P(b) &&
         RTL_LOOPING_CONST_OR_PURE_CALL_P(a) == RTL_LOOPING_CONST_OR_PURE_CALL_P(b) &&
         rtx_equal_p(CALL_INSN_FUNCTION_USAGE(a), CALL_INSN_FUNCTION_USAGE(b));
}

rtx condition_of(const rtx_insn *jump) { return XEXP(SET_SRC(pc_set(jump)), 0); }

// Where JUMP goes when its condition holds, and where when it does not.
std::pair<basic_block, basic_block> destinations(const rtx_insn *jump) {
  basic_block taken = destination(BRANCH_EDGE(BLOCK_FOR_INSN(jump)));
  basic_block next = destination(FALLTHRU_EDGE(BLOCK_FOR_INSN(jump)));
  return XEXP(SET_SRC(pc_set(jump)), 1) == pc_rtx ? std::pair(next, taken) : std::pair(taken, next);
}

bool compare_jumps(Comparer &comparer, rtx_insn *kept, rtx_insn *dropped) {
  if (GET_CODE(PATTERN(kept)) != SET || GET_CODE(PATTERN(dropped)) != SET)
    return false;
  rtx condition = condition_of(dropped);
  const auto [if_true, if_false] = destinations(dropped);
  rtx_code code = UNKNOWN;
  if (destinations(kept) == std::pair(if_true, if_false))
    code = GET_CODE(condition);
  else if (destinations(kept) == std::pair(if_false, if_true))
    code = reversed_comparison_code(condition, dropped);
  return code == GET_CODE(condition_of(kept)) &&
         comparer.operands(condition_of(kept), condition, true);
}

} // namespace

bool optional_note_p(reg_note kind) {
  return kind == REG_EQUAL || kind == REG_EQUIV || kind == REG_NOALIAS;
}

std::optional<Comparison> compare_insns(rtx_insn *kept, rtx_insn *dropped, Passing passing) {
  if (GET_CODE(kept) != GET_CODE(dropped) || RTX_FRAME_RELATED_P(kept) ||
      RTX_FRAME_RELATED_P(dropped))
    return std::nullopt;
  // The target of a call is a memory reference too, but the call must stay direct.
  Comparer comparer(CALL_P(kept) ? Passing::value : passing);
  bool is_same = false;
  if (JUMP_P(kept))
    is_same = compare_jumps(comparer, kept, dropped);
  else if (CALL_P(kept))
    is_same =
        comparer.read(&PATTERN(kept), PATTERN(dropped), fixed) &&
        same_kind_of_call(kept, dropped) &&
        comparer.read(&CALL_INSN_FUNCTION_USAGE(kept), CALL_INSN_FUNCTION_USAGE(dropped), fixed);
  else
    is_same = comparer.same_shape(&PATTERN(kept), PATTERN(dropped), true);
  if (!is_same || !has_notes_of(kept, dropped) || !has_notes_of(dropped, kept))
    return std::nullopt;
  return std::move(comparer.result);
}

} // namespace ra2ise::tails
