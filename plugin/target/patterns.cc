#include "target/patterns.h"

namespace ra2ise {
namespace {

// NOLINTBEGIN(misc-no-recursion)

class Copier {
public:
  explicit Copier(const std::function<rtx(rtx *)> &replace) : m_replace(replace) {}

  rtx copy(rtx *loc) {
    rtx x = *loc;
    if (is_pseudo(x))
      return m_replace(loc);
    if (CONSTANT_P(x))
      return copy_rtx(x);
    // A leaf, such as a register or a label, is known by its address.
    const char *format = GET_RTX_FORMAT(GET_CODE(x));
    if (!strpbrk(format, "eE"))
      return x;
    rtx result = shallow_copy_rtx(x);
    for (int i = 0; format[i]; i++)
      if (format[i] == 'e' && XEXP(x, i))
        XEXP(result, i) = copy(&XEXP(x, i));
      else if (format[i] == 'E')
        XVEC(result, i) = copy(XVEC(x, i), GET_CODE(x) == ASM_OPERANDS);
    return result;
  }

private:
  // The outputs of an asm must go on sharing its vectors.
  rtvec copy(rtvec vector, bool shared) {
    if (shared)
      for (auto [original, made] : m_asm_vectors)
        if (original == vector)
          return made;
    rtvec result = rtvec_alloc(GET_NUM_ELEM(vector));
    for (int i = 0; i < GET_NUM_ELEM(vector); i++)
      RTVEC_ELT(result, i) = copy(&RTVEC_ELT(vector, i));
    if (shared)
      m_asm_vectors.emplace_back(vector, result);
    return result;
  }

  const std::function<rtx(rtx *)> &m_replace;
  std::vector<std::pair<rtvec, rtvec>> m_asm_vectors;
};

enum class Folded { unchanged, memory, expression, impossible };

// Whether a constant without a mode of its own means the same as operand I of X.
bool admits_modeless_constant(const_rtx x, int i) {
  if (BINARY_P(x))
    return GET_CODE(x) != VEC_CONCAT && (GET_CODE(x) == PLUS || !CONSTANT_P(XEXP(x, 1 - i)));
  return GET_CODE(x) == SET || GET_CODE(x) == IF_THEN_ELSE || MEM_P(x);
}

Folded fold_subreg(rtx *loc, machine_mode inner_mode) {
  rtx x = *loc;
  rtx inner = SUBREG_REG(x);
  if (paradoxical_subreg_p(GET_MODE(x), inner_mode))
    return Folded::impossible;
  if (MEM_P(inner)) {
    *loc = adjust_address_nv(inner, GET_MODE(x), SUBREG_BYTE(x));
    return Folded::memory;
  }
  rtx part = CONST_SCALAR_INT_P(inner) || CONST_DOUBLE_P(inner)
                 ? simplify_subreg(GET_MODE(x), inner, inner_mode, SUBREG_BYTE(x))
                 : nullptr;
  if (!part)
    return Folded::impossible;
  *loc = part;
  return Folded::expression;
}

Folded fold_part(const_rtx before, rtx *loc, std::vector<rtvec> &asm_vectors) {
  rtx x = *loc;
  if (REG_P(before))
    return REG_P(x) && (HARD_REGISTER_P(before) || !is_frame_register(x)) ? Folded::unchanged
           : GET_CODE(x) == SCRATCH                                       ? Folded::unchanged
           : MEM_P(x)                                                     ? Folded::memory
                                                                          : Folded::expression;
  if (CONSTANT_P(before))
    return Folded::unchanged;
  bool has_expression = false;
  const char *format = GET_RTX_FORMAT(GET_CODE(x));
  for (int i = 0; format[i]; i++) {
    if (format[i] == 'E') {
      if (GET_CODE(x) == ASM_OPERANDS) {
        if (std::ranges::count(asm_vectors, XVEC(x, i)))
          continue;
        asm_vectors.push_back(XVEC(x, i));
      }
      for (int j = 0; j < XVECLEN(x, i); j++) {
        const Folded part = fold_part(XVECEXP(before, i, j), &XVECEXP(x, i, j), asm_vectors);
        if (part == Folded::impossible ||
            (part == Folded::expression && GET_CODE(x) != ASM_OPERANDS &&
             CONSTANT_P(XVECEXP(x, i, j))))
          return Folded::impossible;
      }
    }
    if (format[i] != 'e' || !XEXP(x, i))
      continue;
    const Folded part = fold_part(XEXP(before, i), &XEXP(x, i), asm_vectors);
    if (part == Folded::impossible)
      return part;
    if (part != Folded::unchanged && SUBREG_P(x))
      return fold_subreg(loc, GET_MODE(SUBREG_REG(before)));
    has_expression |= part == Folded::expression;
  }
  if (!has_expression)
    return Folded::unchanged;
  for (int i = 0; format[i]; i++)
    if (format[i] == 'e' && CONST_INT_P(XEXP(x, i)) && !CONST_INT_P(XEXP(before, i)) &&
        !admits_modeless_constant(x, i))
      return Folded::impossible;
  if (GET_CODE(x) == PLUS && SCALAR_INT_MODE_P(GET_MODE(x)) && !side_effects_p(x)) {
    *loc = simplify_gen_binary(PLUS, GET_MODE(x), XEXP(x, 0), XEXP(x, 1));
    return Folded::expression;
  }
  if (COMMUTATIVE_ARITH_P(x) && swap_commutative_operands_p(XEXP(x, 0), XEXP(x, 1)))
    std::swap(XEXP(x, 0), XEXP(x, 1));
  return Folded::unchanged;
}

} // namespace

rtx substitute(rtx *root, const std::function<rtx(rtx *)> &replace) {
  return Copier(replace).copy(root);
}

bool fold(const_rtx before, rtx *after) {
  std::vector<rtvec> asm_vectors;
  return fold_part(before, after, asm_vectors) != Folded::impossible;
}

bool eliminate(rtx *loc) {
  rtx x = *loc;
  if (x == slot_base()) {
    *loc = frame_pointer_needed ? hard_frame_pointer_rtx : stack_pointer_rtx;
    return true;
  }
  if (is_frame_register(x)) {
    *loc = plus_constant(Pmode, frame_pointer_needed ? hard_frame_pointer_rtx : stack_pointer_rtx,
                         elimination_offset(REGNO(x) == ARG_POINTER_REGNUM));
    return true;
  }
  if (CONSTANT_P(x))
    return false;
  bool found = false;
  const char *format = GET_RTX_FORMAT(GET_CODE(x));
  for (int i = 0; format[i]; i++)
    if (format[i] == 'e' && XEXP(x, i))
      found |= eliminate(&XEXP(x, i));
    else if (format[i] == 'E')
      for (int j = 0; j < XVECLEN(x, i); j++)
        found |= eliminate(&XVECEXP(x, i, j));
  if (!found || GET_CODE(x) != PLUS)
    return found;
  // Constants move outwards, as they do in reload.
  HOST_WIDE_INT offset = 0;
  for (int i : {0, 1})
    if (rtx term = XEXP(x, i); GET_CODE(term) == PLUS && CONST_INT_P(XEXP(term, 1))) {
      offset += INTVAL(XEXP(term, 1));
      XEXP(x, i) = XEXP(term, 0);
    }
  if (offset != 0)
    *loc = CONST_INT_P(XEXP(x, 1))
               ? plus_constant(GET_MODE(x), XEXP(x, 0), offset + INTVAL(XEXP(x, 1)))
               : gen_rtx_PLUS(GET_MODE(x), x, gen_int_mode(offset, GET_MODE(x)));
  return true;
}

// NOLINTEND(misc-no-recursion)

rtx_insn *make_probe(rtx pattern) {
  const_rtx first = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
  const bool jumps = GET_CODE(first) == SET && SET_DEST(first) == pc_rtx;
  rtx raw = rtx_alloc(jumps ? JUMP_INSN : INSN);
  memset(&raw->u, 0, RTX_CODE_SIZE(GET_CODE(raw)) - RTX_HDR_SIZE);
  auto *insn = as_a<rtx_insn *>(raw);
  PATTERN(insn) = pattern;
  INSN_CODE(insn) = -1;
  return insn;
}

bool is_frame_address(const_rtx x) {
  return is_frame_register(GET_CODE(x) == PLUS && CONST_INT_P(XEXP(x, 1)) ? XEXP(x, 0) : x);
}

bool is_real_insn(const rtx_insn *insn) {
  return NONDEBUG_INSN_P(insn) && GET_CODE(PATTERN(insn)) != USE &&
         GET_CODE(PATTERN(insn)) != CLOBBER;
}

bool is_register_copy(const_rtx pattern) {
  return GET_CODE(pattern) == SET && REG_P(SET_DEST(pattern)) && REG_P(SET_SRC(pattern));
}

bool is_frame_self_copy(const_rtx pattern) {
  return GET_CODE(pattern) == SET && MEM_P(SET_DEST(pattern)) &&
         is_frame_address(XEXP(SET_DEST(pattern), 0)) &&
         rtx_equal_p(SET_DEST(pattern), SET_SRC(pattern)) && !side_effects_p(pattern);
}

} // namespace ra2ise
