#include "allocate/halves.h"

#include "target/patterns.h"
#include "target/registers.h"

#include "cfgbuild.h"

namespace ra2ise {
namespace {

// No template of the user's is this.
constexpr std::string_view split_template = "\1";

// The uses of PAIR in real insns, if each reads exactly one word of it.
std::optional<std::vector<df_ref>> word_uses(const_rtx pair) {
  std::vector<df_ref> uses;
  for (df_ref use = DF_REG_USE_CHAIN(REGNO(pair)); use; use = DF_REF_NEXT_REG(use)) {
    if (DEBUG_INSN_P(DF_REF_INSN(use)))
      continue;
    if (!SUBREG_P(DF_REF_REG(use)) || GET_MODE(DF_REF_REG(use)) != word_mode)
      return std::nullopt;
    uses.push_back(use);
  }
  return uses;
}

// An asm that gives each of HALVES, by its offset, the register of that part of PAIR.
rtx make_split(rtx pair, const std::map<int, rtx> &halves) {
  const int count = static_cast<int>(halves.size());
  rtvec inputs = rtvec_alloc(count);
  rtvec constraints = rtvec_alloc(count);
  rtvec labels = rtvec_alloc(0);
  rtx parallel = gen_rtx_PARALLEL(VOIDmode, rtvec_alloc(count));
  for (int i = 0; const auto &[offset, half] : halves) {
    RTVEC_ELT(inputs, i) = gen_rtx_SUBREG(word_mode, pair, offset);
    RTVEC_ELT(constraints, i) = gen_rtx_ASM_INPUT(word_mode, i == 0 ? "0" : "1");
    XVECEXP(parallel, 0, i) =
        gen_rtx_SET(half, gen_rtx_ASM_OPERANDS(word_mode, ggc_strdup(split_template.data()), "=r",
                                               i, inputs, constraints, labels, UNKNOWN_LOCATION));
    i++;
  }
  return count == 1 ? XVECEXP(parallel, 0, 0) : parallel;
}

void split(rtx pair) {
  df_ref def = DF_REG_DEF_CHAIN(REGNO(pair));
  rtx_insn *definition = DF_REF_INSN(def);
  const_rtx set = single_set(definition);
  // A load or a copy is better left whole: the halves can then be read where they are.
  if (!set || SET_DEST(set) != pair || OBJECT_P(SET_SRC(set)) || control_flow_insn_p(definition))
    return;
  const std::optional<std::vector<df_ref>> uses = word_uses(pair);
  if (!uses || uses->empty())
    return;
  std::map<int, rtx> halves;
  std::vector<rtx_insn *> readers;
  for (df_ref use : *uses) {
    rtx &half = halves[SUBREG_BYTE(DF_REF_REG(use))];
    half = half ? half : gen_reg_rtx(word_mode);
    *DF_REF_LOC(use) = half;
    readers.push_back(DF_REF_INSN(use));
  }
  for (rtx_insn *reader : readers)
    df_insn_rescan(reader);
  emit_insn_after_setloc(make_split(pair, halves), definition, INSN_LOCATION(definition));
}

} // namespace

void split_pairs() {
  for (unsigned regno = DF_REG_SIZE(df); regno-- > LAST_VIRTUAL_REGISTER + 1;)
    if (rtx reg = regno_reg_rtx[regno]; DF_REG_DEF_COUNT(regno) == 1 &&
                                        GET_MODE_CLASS(GET_MODE(reg)) == MODE_INT &&
                                        GET_MODE_SIZE(GET_MODE(reg)) == 2 * UNITS_PER_WORD)
      split(reg);
}

void remove_splits() {
  for (rtx_insn *next = get_insns(); next;) {
    rtx_insn *insn = std::exchange(next, NEXT_INSN(next));
    const_rtx operands = NONJUMP_INSN_P(insn) ? extract_asm_operands(PATTERN(insn)) : nullptr;
    if (operands && ASM_OPERANDS_TEMPLATE(operands) == split_template)
      delete_insn(insn);
  }
}

} // namespace ra2ise
