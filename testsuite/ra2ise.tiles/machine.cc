// The arithmetic is GCC's own constant folding, so it shares nothing with the tiles or their facts.
#include "machine.h"

namespace ra2ise::selection::prover {
namespace {

int byte_shift(int index, int size) {
  return BITS_PER_UNIT * (BYTES_BIG_ENDIAN ? size - 1 - index : index);
}

} // namespace

std::optional<int> Machine::index_of(rtx mem) const {
  const_rtx address = value(XEXP(mem, 0), Pmode);
  const Word index = address ? INTVAL(address) - arena_start : -1;
  if (index < 0 || index + GET_MODE_SIZE(GET_MODE(mem)) > arena_bytes)
    return std::nullopt;
  return static_cast<int>(index);
}

rtx Machine::value(rtx x, machine_mode mode) const {
  if (CONST_INT_P(x))
    return x;
  mode = GET_MODE(x);
  if (REG_P(x))
    return gen_int_mode(static_cast<Word>(registers.at(REGNO(x))), mode);
  if (MEM_P(x)) {
    const std::optional<int> index = index_of(x);
    const int size = GET_MODE_SIZE(mode);
    Bits bits = 0;
    for (int i = 0; index && i < size; i++)
      bits |= Bits{memory[*index + i]} << byte_shift(i, size);
    return index ? gen_int_mode(static_cast<Word>(bits), mode) : nullptr;
  }
  rtx first = value(XEXP(x, 0), mode);
  if (UNARY_P(x))
    return first ? simplify_const_unary_operation(GET_CODE(x), mode, first, GET_MODE(XEXP(x, 0)))
                 : nullptr;
  rtx second = value(XEXP(x, 1), mode);
  if (COMPARISON_P(x))
    return first && second ? simplify_const_relational_operation(GET_CODE(x), GET_MODE(XEXP(x, 0)),
                                                                 first, second)
                           : nullptr;
  const bool is_shift = GET_CODE(x) == ASHIFT || GET_CODE(x) == LSHIFTRT || GET_CODE(x) == ASHIFTRT;
  if (!first || !second || (is_shift && UINTVAL(second) >= GET_MODE_BITSIZE(mode)))
    return nullptr;
  return simplify_const_binary_operation(GET_CODE(x), mode, first, second);
}

bool Machine::branch(rtx condition) {
  const bool on_flags = GET_MODE_CLASS(GET_MODE(XEXP(condition, 0))) == MODE_CC;
  rtx operands = on_flags ? compared : condition;
  const machine_mode mode = GET_MODE(on_flags ? compared : XEXP(condition, 0));
  rtx left = value(XEXP(operands, 0), mode);
  rtx right = value(XEXP(operands, 1), mode);
  if (left && right)
    taken =
        simplify_const_relational_operation(GET_CODE(condition), mode, left, right) != const0_rtx;
  return left && right;
}

bool Machine::execute(rtx set) {
  rtx dest = SET_DEST(set);
  rtx source = SET_SRC(set);
  if (dest == pc_rtx)
    return branch(XEXP(source, 0));
  if (GET_CODE(source) == COMPARE) {
    const machine_mode mode = GET_MODE(XEXP(source, 0));
    compared = gen_rtx_COMPARE(mode, value(XEXP(source, 0), mode), value(XEXP(source, 1), mode));
    return XEXP(compared, 0) && XEXP(compared, 1);
  }
  const_rtx result = value(source, GET_MODE(dest));
  if (result && REG_P(dest)) {
    registers[REGNO(dest)] = UINTVAL(result);
    return true;
  }
  const std::optional<int> index = result ? index_of(dest) : std::nullopt;
  const int size = GET_MODE_SIZE(GET_MODE(dest));
  for (int i = 0; index && i < size; i++)
    memory[*index + i] = static_cast<uint8_t>(UINTVAL(result) >> byte_shift(i, size));
  return index.has_value();
}

} // namespace ra2ise::selection::prover
