#include "select/price.h"

#include "select/effects.h"
#include "target/patterns.h"
#include "target/sizes.h"

namespace ra2ise::selection {
namespace {

std::optional<int> bytes_if_valid(rtx_insn *insn) {
  const std::optional<int> alternative = alternative_of(insn);
  return alternative ? std::optional(insn_bytes(insn, *alternative)) : std::nullopt;
}

// A register of RCLASS that is like most others: integer registers that calls clobber often have
// short forms or special meanings.
rtx typical_register(reg_class rclass, machine_mode mode) {
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (TEST_HARD_REG_BIT(reg_class_contents[rclass], regno) && !fixed_regs[regno] &&
        targetm.hard_regno_mode_ok(regno, mode) &&
        (rclass == ALL_REGS || !crtl->abi->clobbers_full_reg_p(regno)))
      return gen_rtx_REG(mode, regno);
  return nullptr;
}

// Gives each pseudo in *X a typical register. Returns false if one has none.
bool place_typically(rtx *x, reg_class rclass) {
  const machine_mode mode = GET_MODE(*x);
  const_rtx inner = SUBREG_P(*x) ? SUBREG_REG(*x) : *x;
  if (REG_P(inner) && (!HARD_REGISTER_P(inner) || REGNO(inner) == FRAME_POINTER_REGNUM ||
                       REGNO(inner) == ARG_POINTER_REGNUM)) {
    *x = typical_register(GET_MODE_CLASS(mode) == MODE_CC ? ALL_REGS : rclass, mode);
    return *x != nullptr;
  }
  if (MEM_P(*x))
    rclass = base_reg_class(mode, MEM_ADDR_SPACE(*x), MEM, SCRATCH);
  const char *format = GET_RTX_FORMAT(GET_CODE(*x));
  bool placed = true;
  for (int i = 0; format[i] != '\0' && !CONSTANT_P(*x); i++) {
    if (format[i] == 'e')
      placed = placed && place_typically(&XEXP(*x, i), rclass);
    for (int j = 0; format[i] == 'E' && j < XVECLEN(*x, i); j++)
      placed = placed && place_typically(&XVECEXP(*x, i, j), rclass);
  }
  return placed;
}

int move_bytes(rtx source) {
  return bytes_if_valid(make_probe(gen_rtx_SET(typical_register(GENERAL_REGS, SImode), source)))
      .value_or(0);
}

// Whether the insn in recog_data, in ALTERNATIVE, overwrites an input that lives on.
bool needs_copy(rtx_insn *insn, int alternative, const std::function<bool(const_rtx)> &dies) {
  extract_insn(insn);
  preprocess_constraints(insn);
  for (int i = 0; alternative >= 0 && i < recog_data.n_operands; i++) {
    const int tied = recog_op_alt[alternative * recog_data.n_operands + i].matches;
    const_rtx input = written_register(recog_data.operand[i]);
    if (tied >= 0 && input && input != written_register(recog_data.operand[tied]) && !dies(input))
      return true;
  }
  return false;
}

} // namespace

std::optional<int> alternative_of(rtx_insn *insn) {
  if (recog_memoized(insn) < 0)
    return std::nullopt;
  extract_insn(insn);
  if (recog_data.n_alternatives == 0)
    return -1;
  if (!constrain_operands(1, get_enabled_alternatives(insn)))
    return std::nullopt;
  return which_alternative;
}

int placed_bytes(rtx_insn *insn) {
  constexpr int typical_asm_bytes = 8;
  if (GET_CODE(PATTERN(insn)) == USE || GET_CODE(PATTERN(insn)) == CLOBBER)
    return 0;
  if (const std::optional<int> bytes = bytes_if_valid(insn))
    return *bytes;
  return stated_bytes(PATTERN(insn)).value_or(typical_asm_bytes);
}

rtx recognised(rtx pattern) {
  rtx_insn *insn = make_probe(pattern);
  return recog_memoized(insn) >= 0 && (!reload_completed || alternative_of(insn)) ? pattern
                                                                                  : nullptr;
}

rtx completed(rtx pattern) {
  rtx_insn *insn = make_probe(pattern);
  int clobbers = 0;
  const int code = recog(pattern, insn, &clobbers);
  if (code < 0)
    return nullptr;
  if (clobbers > 0) {
    const bool is_parallel = GET_CODE(pattern) == PARALLEL;
    const int parts = is_parallel ? XVECLEN(pattern, 0) : 1;
    rtx whole = gen_rtx_PARALLEL(VOIDmode, rtvec_alloc(parts + clobbers));
    for (int i = 0; i < parts; i++)
      XVECEXP(whole, 0, i) = is_parallel ? XVECEXP(pattern, 0, i) : pattern;
    add_clobbers(whole, code);
    PATTERN(insn) = whole;
  }
  INSN_CODE(insn) = code;
  return !reload_completed || alternative_of(insn) ? PATTERN(insn) : nullptr;
}

int pattern_bytes(rtx pattern) { return placed_bytes(make_probe(pattern)); }

std::optional<int> likely_bytes(rtx pattern, const std::function<bool(const_rtx)> &dies) {
  rtx placed = copy_rtx(pattern);
  rtx_insn *original = make_probe(pattern);
  if (recog_memoized(original) < 0 || !place_typically(&placed, GENERAL_REGS))
    return std::nullopt;
  rtx_insn *insn = make_probe(placed);
  int bytes = 0;
  std::optional<int> alternative = alternative_of(insn);
  if (!alternative && INSN_CODE(insn) >= 0) {
    const int last = recog_data.n_operands - 1;
    rtx constant = recog_data.operand[last];
    if (!CONST_INT_P(constant) || recog_data.operand_mode[last] != SImode)
      return std::nullopt;
    *recog_data.operand_loc[last] = typical_register(GENERAL_REGS, SImode);
    INSN_CODE(insn) = -1;
    bytes += move_bytes(constant);
    alternative = alternative_of(insn);
  }
  if (!alternative)
    return std::nullopt;
  bytes += insn_bytes(insn, *alternative);
  if (INSN_CODE(insn) == INSN_CODE(original) && needs_copy(original, *alternative, dies))
    bytes += move_bytes(
        typical_register(base_reg_class(SImode, ADDR_SPACE_GENERIC, MEM, SCRATCH), SImode));
  return bytes;
}

} // namespace ra2ise::selection
