// An address that is built from a high and a low half costs two insns before any offset is added
// to it. Where few offsets are ever used, each is cheaper as part of a symbol of its own.
#include "select/pointers.h"

#include "dumpfile.h"

namespace ra2ise::selection {
namespace {

// The sum at LOC in INSN, which is the symbol plus OFFSET.
struct Use {
  rtx_insn *insn;
  rtx *loc;
  HOST_WIDE_INT offset;
};

// The insn that is the only one to define REG, if it does nothing else and its source has CODE.
rtx_insn *sole_definition(const_rtx reg, rtx_code code) {
  if (!REG_P(reg) || HARD_REGISTER_P(reg) || DF_REG_DEF_COUNT(REGNO(reg)) != 1)
    return nullptr;
  rtx_insn *insn = DF_REF_INSN(DF_REG_DEF_CHAIN(REGNO(reg)));
  const_rtx set = PATTERN(insn);
  return GET_CODE(set) == SET && SET_DEST(set) == reg && GET_CODE(SET_SRC(set)) == code ? insn
                                                                                        : nullptr;
}

// The address or the source in the insn of USE that has it as its first operand or is nothing else.
rtx *sum_around(df_ref use) {
  rtx set = single_set(DF_REF_INSN(use));
  auto is_it = [&](rtx *loc) {
    return loc == DF_REF_LOC(use) ||
           (GET_CODE(*loc) == LO_SUM && &XEXP(*loc, 0) == DF_REF_LOC(use)) ||
           (GET_CODE(*loc) == PLUS && &XEXP(*loc, 0) == DF_REF_LOC(use) &&
            CONST_INT_P(XEXP(*loc, 1)));
  };
  if (!set || is_it(&SET_SRC(set)))
    return set ? &SET_SRC(set) : nullptr;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &PATTERN(DF_REF_INSN(use)), NONCONST)
    if (**part && MEM_P(**part) && is_it(&XEXP(**part, 0)))
      return &XEXP(**part, 0);
  return nullptr;
}

// All that depends on one high half.
class Family {
public:
  explicit Family(rtx_insn *high) : m_high(high), m_symbol(XEXP(SET_SRC(PATTERN(high)), 0)) {}

  void fold() {
    if (!collect(SET_DEST(PATTERN(m_high))))
      return;
    std::map<HOST_WIDE_INT, rtx> halves;
    for (const Use &use : m_uses)
      halves.emplace(use.offset, nullptr);
    if (halves.size() > m_wholes.size())
      return;
    for (auto &[offset, half] : halves)
      half = gen_reg_rtx(Pmode);
    for (const Use &use : m_uses)
      validate_change(use.insn, use.loc, gen_rtx_LO_SUM(Pmode, halves[use.offset], at(use.offset)),
                      true);
    if (!apply_change_group())
      return;
    if (dump_enabled_p())
      dump_printf_loc(MSG_NOTE, m_high, "offsets folded into the halves of a symbol\n");
    for (const auto &[offset, half] : halves)
      emit_insn_before(gen_rtx_SET(half, gen_rtx_HIGH(Pmode, at(offset))), m_high);
    m_wholes.push_back(m_high);
    for (rtx_insn *insn : m_wholes)
      remove(insn);
  }

private:
  [[nodiscard]] rtx at(HOST_WIDE_INT offset) const {
    return plus_constant(Pmode, copy_rtx(m_symbol), offset);
  }

  // Follows the uses of REG, the high half or the whole. Returns false if one is of another kind.
  bool collect(const_rtx reg) {
    const bool is_half = reg == SET_DEST(PATTERN(m_high));
    for (df_ref use = DF_REG_USE_CHAIN(REGNO(reg)); use; use = DF_REF_NEXT_REG(use)) {
      rtx_insn *insn = DF_REF_INSN(use);
      if (DEBUG_INSN_P(insn))
        continue;
      rtx *sum = sum_around(use);
      if (!sum || (GET_CODE(*sum) == LO_SUM) != is_half ||
          (is_half && !rtx_equal_p(XEXP(*sum, 1), m_symbol)))
        return false;
      rtx dest = SET_DEST(single_set(insn));
      if (is_half && sole_definition(dest, LO_SUM) == insn) {
        m_wholes.push_back(insn);
        if (!collect(dest))
          return false;
      } else {
        m_uses.push_back({insn, sum, GET_CODE(*sum) == PLUS ? INTVAL(XEXP(*sum, 1)) : 0});
      }
    }
    return true;
  }

  void remove(rtx_insn *definition) const {
    rtx reg = SET_DEST(PATTERN(definition));
    remove_reg_equal_equiv_notes_for_regno(REGNO(reg));
    while (df_ref use = DF_REG_USE_CHAIN(REGNO(reg))) {
      rtx_insn *debug = DF_REF_INSN(use);
      INSN_VAR_LOCATION_LOC(debug) =
          definition == m_high ? gen_rtx_UNKNOWN_VAR_LOC()
                               : simplify_replace_rtx(INSN_VAR_LOCATION_LOC(debug), reg, at(0));
      df_insn_rescan(debug);
    }
    delete_insn(definition);
  }

  rtx_insn *m_high;
  rtx m_symbol;
  std::vector<rtx_insn *> m_wholes; // They complete the address in a register.
  std::vector<Use> m_uses;
};

} // namespace

void fold_offsets() {
  for (int regno = max_reg_num(); HAVE_lo_sum && !flag_pic && regno-- > LAST_VIRTUAL_REGISTER + 1;)
    if (rtx_insn *high = regno_reg_rtx[regno] && static_cast<unsigned>(regno) < DF_REG_SIZE(df)
                             ? sole_definition(regno_reg_rtx[regno], HIGH)
                             : nullptr;
        high && SYMBOL_REF_P(XEXP(SET_SRC(PATTERN(high)), 0)))
      Family(high).fold();
}

} // namespace ra2ise::selection
