// Sizes of x86 insns on values of several words, as the sequences that they are split into.
#include "md-tables/i386/sizes.h"

namespace ra2ise::x86 {
namespace {

struct Pair {
  Pair(const MachineOperand &whole, machine_mode mode)
      : low(whole.word(0, mode)), high(whole.word(1, mode)) {}

  MachineOperand low;
  MachineOperand high;
};

int copy_bytes(const MachineOperand &dest, const MachineOperand &source) {
  return word_move_bytes(word_mode, dest, source);
}

int clear_bytes(const MachineOperand &dest) {
  return dest.is_reg() ? alu_bytes(SImode, dest, dest)
                       : copy_bytes(dest, MachineOperand::integer(0));
}

int move_bytes(const MachineOperand &dest, const MachineOperand &source) {
  int bytes = 0;
  for (int i = 0; i < words_in(dest.mode()); ++i)
    bytes += copy_bytes(dest.word(i, dest.mode()), source.word(i, dest.mode()));
  return bytes;
}

// Adding a low word of zero makes no carry, so nothing is done to that word.
int add_bytes(const Pair &dest, const Pair &source) {
  const int low = source.low.is_integer(0) ? 0 : alu_bytes(word_mode, dest.low, source.low);
  return low + alu_bytes(word_mode, dest.high, source.high);
}

int logic_bytes(rtx_code code, const MachineOperand &dest, const MachineOperand &source) {
  if (source.is_integer(code == AND ? -1 : 0))
    return 0;
  if (source.is_integer(0))
    return clear_bytes(dest);
  return alu_bytes(word_mode, dest, source);
}

// Bits leave the word FROM and enter the word TO.
int shift_pair_bytes(rtx_code code, const MachineOperand &from, const MachineOperand &to,
                     const MachineOperand &count) {
  const int fill = code == ASHIFTRT ? sign_fill_bytes(word_mode, from, from) : clear_bytes(from);
  if (count.is_integer() && count.value() >= BITS_PER_WORD) {
    const MachineOperand rest = MachineOperand::integer(count.value() - BITS_PER_WORD);
    return copy_bytes(to, from) + fill +
           (rest.is_integer(0) ? 0 : shift_bytes(word_mode, to, rest));
  }
  const int double_shift = modrm_bytes(2, word_mode, from, to) + count.is_constant();
  const int both = double_shift + shift_bytes(word_mode, from, count);
  if (count.is_constant())
    return both;
  // A count of a word or more is put right by a test, a branch, a copy and a fill.
  const int test = test_bytes(QImode, count, MachineOperand::integer(BITS_PER_WORD));
  return both + test + 2 + copy_bytes(to, from) + fill;
}

int extend_bytes(rtx extension, const Pair &dest) {
  const MachineOperand source(XEXP(extension, 0));
  const int low = copy_bytes(dest.low, source);
  if (GET_CODE(extension) == ZERO_EXTEND)
    return low + clear_bytes(dest.high);
  if (dest.high.is_reg())
    return low + sign_fill_bytes(word_mode, dest.high, dest.low.is_reg(AX_REG) ? dest.low : source);
  const MachineOperand scratch = MachineOperand::reg(DX_REG, word_mode);
  return low + sign_fill_bytes(word_mode, scratch, source) + copy_bytes(dest.high, scratch);
}

} // namespace

std::optional<int> multiword_bytes(const MachineOperand &dest, rtx source) {
  if (leaf_p(source))
    return move_bytes(dest, MachineOperand(source));

  const rtx_code code = GET_CODE(source);
  const Pair result(dest, dest.mode());
  const Pair other(Leaves(source).source_for(dest), dest.mode());
  switch (code) {
  case PLUS:
  case MINUS:
    return add_bytes(result, other);
  case AND:
  case IOR:
  case XOR:
    return logic_bytes(code, result.low, other.low) + logic_bytes(code, result.high, other.high);
  case NEG:
  case NOT:
    return modrm_bytes(1, word_mode, {}, result.low) + modrm_bytes(1, word_mode, {}, result.high) +
           (code == NEG ? alu_bytes(word_mode, result.high, MachineOperand::integer(0)) : 0);
  case ASHIFT:
    return shift_pair_bytes(code, result.low, result.high, MachineOperand(XEXP(source, 1)));
  case ASHIFTRT:
  case LSHIFTRT:
    return shift_pair_bytes(code, result.high, result.low, MachineOperand(XEXP(source, 1)));
  case ROTATE:
  case ROTATERT: // A copy of one word and two double shifts.
    return copy_bytes(result.low, result.high) +
           2 * (modrm_bytes(2, word_mode, result.low, result.high) + 1);
  case ZERO_EXTEND:
  case SIGN_EXTEND:
    return extend_bytes(source, result);
  case MULT:
    return modrm_bytes(1, word_mode, {},
                       Leaves(source).source_for(MachineOperand::reg(AX_REG, word_mode)));
  default:
    return std::nullopt;
  }
}

} // namespace ra2ise::x86
