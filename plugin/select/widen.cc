#include "select/widen.h"

#include "select/effects.h"
#include "select/price.h"

#include "dumpfile.h"

namespace ra2ise::selection {
namespace {

// The insns that REFS stand in, in the order of their numbers.
std::map<int, rtx_insn *> insns_of(df_ref refs) {
  std::map<int, rtx_insn *> insns;
  for (df_ref ref = refs; ref; ref = DF_REF_NEXT_REG(ref))
    if (!DF_REF_IS_ARTIFICIAL(ref))
      insns.emplace(DF_REF_INSN_UID(ref), DF_REF_INSN(ref));
  return insns;
}

std::optional<int> bytes_of(rtx pattern) {
  return likely_bytes(pattern, [](const_rtx) { return false; });
}

class Widening {
public:
  Widening(rtx narrow, rtx_code code)
      : m_narrow(narrow), m_code(code), m_definitions(insns_of(DF_REG_DEF_CHAIN(REGNO(narrow)))),
        m_uses(insns_of(DF_REG_USE_CHAIN(REGNO(narrow)))) {}

  // The bytes that it saves, or 0 if it cannot be done.
  [[nodiscard]] int gain() const {
    int gain = 0;
    for (const auto &[uid, insn] : m_uses)
      gain += is_extension(insn) ? bytes_of(PATTERN(insn)).value_or(0) : 0;
    for (const auto &[uid, insn] : m_definitions) {
      rtx wide = gain > 0 ? definition(insn, gen_raw_REG(SImode, REGNO(m_narrow))) : nullptr;
      const std::optional<int> before = wide ? bytes_of(PATTERN(insn)) : std::nullopt;
      const std::optional<int> after = before ? bytes_of(wide) : std::nullopt;
      if (!after)
        return 0;
      // A copy may vanish, and an extension may not.
      gain -= *after - (is_copy(insn) ? 0 : *before);
    }
    return m_definitions.empty() ? 0 : gain;
  }

  void carry_out() const {
    rtx wide = gen_reg_rtx(SImode);
    auto low_part = [&] { return lowpart_subreg(GET_MODE(m_narrow), wide, SImode); };
    for (const auto &[uid, insn] : m_definitions)
      validate_change(insn, &PATTERN(insn), definition(insn, wide), true);
    for (const auto &[uid, insn] : m_uses)
      if (is_extension(insn))
        validate_change(insn, &PATTERN(insn), gen_rtx_SET(SET_DEST(single_set(insn)), wide), true);
      else if (NONDEBUG_INSN_P(insn))
        validate_replace_rtx_group(m_narrow, low_part(), insn);
    if (!apply_change_group())
      return;
    remove_reg_equal_equiv_notes_for_regno(REGNO(m_narrow));
    for (const auto &[uid, insn] : m_definitions)
      remove_reg_equal_equiv_notes(insn);
    for (const auto &[uid, insn] : m_uses)
      if (DEBUG_INSN_P(insn)) {
        INSN_VAR_LOCATION_LOC(insn) =
            simplify_replace_rtx(INSN_VAR_LOCATION_LOC(insn), m_narrow, low_part());
        df_insn_rescan(insn);
      }
    if (dump_enabled_p())
      dump_printf_loc(MSG_NOTE, m_definitions.begin()->second, "value extended where it is made\n");
  }

private:
  static bool is_copy(const rtx_insn *insn) {
    const_rtx source = SET_SRC(single_set(insn));
    return REG_P(source) || SUBREG_P(source);
  }

  [[nodiscard]] bool is_extension(rtx_insn *insn) const {
    const_rtx set = NONJUMP_INSN_P(insn) ? Effects(insn).set : nullptr;
    return set && REG_P(SET_DEST(set)) && GET_CODE(SET_SRC(set)) == m_code &&
           GET_MODE(SET_SRC(set)) == SImode && XEXP(SET_SRC(set), 0) == m_narrow;
  }

  // The pattern by which INSN would define WIDE instead, or null.
  rtx definition(rtx_insn *insn, rtx wide) const {
    const_rtx set = NONJUMP_INSN_P(insn) ? Effects(insn).set : nullptr;
    if (!set || SET_DEST(set) != m_narrow || reg_mentioned_p(m_narrow, SET_SRC(set)))
      return nullptr;
    rtx source = copy_rtx(SET_SRC(set));
    rtx extended = CONST_INT_P(source)
                       ? simplify_unary_operation(m_code, SImode, source, GET_MODE(m_narrow))
                       : gen_rtx_fmt_e(m_code, SImode, source);
    return recognised(gen_rtx_SET(wide, extended));
  }

  rtx m_narrow;
  rtx_code m_code;
  std::map<int, rtx_insn *> m_definitions;
  std::map<int, rtx_insn *> m_uses;
};

// Whether REG is read only as a whole, so that a part of a word can stand for it.
bool is_plainly_used(unsigned regno) {
  for (df_ref use = DF_REG_USE_CHAIN(regno); use; use = DF_REF_NEXT_REG(use))
    if (DF_REF_IS_ARTIFICIAL(use) ||
        (NONDEBUG_INSN_P(DF_REF_INSN(use)) && (DF_REF_FLAGS_IS_SET(use, DF_REF_READ_WRITE) ||
                                               asm_noperands(PATTERN(DF_REF_INSN(use))) >= 0)))
      return false;
  return true;
}

} // namespace

void widen_values() {

  for (unsigned regno = max_reg_num(); regno-- > LAST_VIRTUAL_REGISTER + 1;) {
    rtx reg = regno_reg_rtx[regno];
    if (!reg || !REG_P(reg) || (GET_MODE(reg) != QImode && GET_MODE(reg) != HImode) ||
        regno >= DF_REG_SIZE(df) || !is_plainly_used(regno))
      continue;
    const Widening by_zeros(reg, ZERO_EXTEND);
    const Widening by_sign(reg, SIGN_EXTEND);
    const int zeros_gain = by_zeros.gain();
    if (const int sign_gain = by_sign.gain(); std::max(zeros_gain, sign_gain) > 0)
      (zeros_gain >= sign_gain ? by_zeros : by_sign).carry_out();
  }
}

} // namespace ra2ise::selection
