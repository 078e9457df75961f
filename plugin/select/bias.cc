#include "select/pointers.h"

#include "select/effects.h"
#include "select/fact.h"
#include "select/price.h"

#include "cfgbuild.h"

namespace ra2ise::selection {
namespace {

// An estimate can be wrong by about this much, since the pointer may end up in memory.
constexpr int margin = 6;
constexpr size_t most_candidates = 4;

bool is_step(const_rtx x, const_rtx pointer) {
  return GET_CODE(x) == PLUS && XEXP(x, 0) == pointer && CONST_INT_P(XEXP(x, 1));
}

int bytes_of(rtx pattern) {
  rtx whole = completed(pattern);
  return whole ? likely_bytes(whole, [](const_rtx) { return true; }).value_or(0) : 0;
}

// Whether an addition just before START would destroy flags that are still to be read.
bool flags_are_live(rtx_insn *start, basic_block bb) {
  return targetm.flags_regnum != INVALID_REGNUM && is_live_before(start, bb, targetm.flags_regnum);
}

// Rewrites the insns that mention POINTER in terms of BIASED, which is BIAS bytes beyond it.
class Biaser {
public:
  Biaser(rtx pointer, Word bias) : m_pointer(pointer), m_bias(bias) {}

  // The bytes that the change would save in INSNS.
  [[nodiscard]] int gain(const std::vector<rtx_insn *> &insns) const {
    auto addition = [&](Word n) {
      return bytes_of(gen_rtx_SET(m_pointer, plus_constant(Pmode, m_pointer, n)));
    };
    const int step_bytes = std::max(addition(m_bias), addition(-m_bias));
    if (addition(m_bias) == 0 || addition(-m_bias) == 0)
      return 0;
    int total = 0;
    for (rtx_insn *insn : insns) {
      if (steps_in_place(insn))
        continue;
      if (rtx folded = fold(insn, m_pointer))
        total += bytes_of(PATTERN(insn)) - bytes_of(folded);
      else if (Effects(insn).reads(REGNO(m_pointer)))
        total -= step_bytes;
      if (reg_set_p(m_pointer, insn))
        total -= step_bytes;
    }
    return total;
  }

  // Whether the additions that INSN needs can go before and after it.
  [[nodiscard]] bool has_room(rtx_insn *insn) const {
    basic_block bb = BLOCK_FOR_INSN(insn);
    const_rtx set = lone_set(PATTERN(insn));
    if (steps_in_place(insn))
      return true;
    if (reg_set_p(m_pointer, insn) &&
        (!set || SET_DEST(set) != m_pointer || control_flow_insn_p(insn) ||
         flags_are_live(NEXT_INSN(insn), bb)))
      return false;
    return fold(insn, m_pointer) || !flags_are_live(insn, bb);
  }

  // POINTER lives on as a temporary, between each insn that cannot do without it and an addition.
  void apply(const std::vector<rtx_insn *> &insns) const {
    rtx biased = gen_reg_rtx(Pmode);
    rtx original = plus_constant(Pmode, biased, -m_bias);
    remove_reg_equal_equiv_notes_for_regno(REGNO(m_pointer));
    for (rtx_insn *debug : users(true)) {
      INSN_VAR_LOCATION_LOC(debug) =
          simplify_replace_rtx(INSN_VAR_LOCATION_LOC(debug), m_pointer, original);
      df_insn_rescan(debug);
    }
    for (rtx_insn *insn : insns) {
      const bool is_step = steps_in_place(insn);
      const bool defines = !is_step && reg_set_p(m_pointer, insn);
      if (rtx pattern = is_step ? replace_rtx(copy_insn(PATTERN(insn)), m_pointer, biased)
                                : fold(insn, biased)) {
        PATTERN(insn) = pattern;
        INSN_CODE(insn) = -1;
        df_insn_rescan(insn);
      } else if (Effects(insn).reads(REGNO(m_pointer))) {
        emit_insn_before(completed(gen_rtx_SET(m_pointer, copy_rtx(original))), insn);
      }
      if (is_step || defines)
        remove_reg_equal_equiv_notes(insn);
      if (defines)
        emit_insn_after(completed(gen_rtx_SET(biased, plus_constant(Pmode, m_pointer, m_bias))),
                        insn);
    }
  }

  // The debug insns, or the others, that mention POINTER.
  [[nodiscard]] std::vector<rtx_insn *> users(bool debug) const {
    std::map<int, rtx_insn *> found;
    for (df_ref chain : {DF_REG_USE_CHAIN(REGNO(m_pointer)), DF_REG_DEF_CHAIN(REGNO(m_pointer))})
      for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG(ref))
        if (!DF_REF_IS_ARTIFICIAL(ref) && DEBUG_INSN_P(DF_REF_INSN(ref)) == debug)
          found.emplace(DF_REF_INSN_UID(ref), DF_REF_INSN(ref));
    std::vector<rtx_insn *> insns;
    for (const auto &[uid, insn] : found)
      insns.push_back(insn);
    return insns;
  }

private:
  [[nodiscard]] bool steps_in_place(const rtx_insn *insn) const {
    const_rtx set = lone_set(PATTERN(insn));
    return set && SET_DEST(set) == m_pointer && is_step(SET_SRC(set), m_pointer);
  }

  // The pattern of INSN with the bias folded into the constant at each use, if it is still valid.
  [[nodiscard]] rtx fold(rtx_insn *insn, rtx biased) const {
    if (!lone_set(PATTERN(insn)))
      return nullptr;
    rtx pattern = copy_insn(PATTERN(insn));
    rtx set = lone_set(pattern);
    subrtx_ptr_iterator::array_type array;
    FOR_EACH_SUBRTX_PTR (iter, array, &pattern, NONCONST) {
      rtx *place = *iter;
      const auto access = MEM_P(*place) ? access_of(*place) : std::nullopt;
      if (access && access->base == m_pointer) {
        *place =
            replace_equiv_address_nv(*place, plus_constant(Pmode, biased, access->offset - m_bias));
        iter.skip_subrtxes();
      } else if (place == &SET_SRC(set) && is_step(*place, m_pointer)) {
        *place = plus_constant(Pmode, biased, INTVAL(XEXP(*place, 1)) - m_bias);
        iter.skip_subrtxes();
      } else if (*place == m_pointer && place != &SET_DEST(set)) {
        return nullptr;
      }
    }
    return recognised(pattern);
  }

  rtx m_pointer;
  Word m_bias;
};

// The biases worth trying: those that bring a common offset to zero, or a far one just within a
// byte.
std::vector<Word> candidates(const std::vector<rtx_insn *> &insns, const_rtx pointer) {
  constexpr Word byte_reach = 128;
  constexpr int fewest_uses = 4;
  std::map<Word, int> uses;
  for (rtx_insn *insn : insns) {
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (iter, array, PATTERN(insn), NONCONST) {
      const auto access = MEM_P(*iter) ? access_of(*iter) : std::nullopt;
      if (access && access->base == pointer && access->offset > 0)
        uses[access->offset]++;
    }
  }
  std::vector<std::pair<int, Word>> ranked;
  for (const auto &[offset, count] : uses) {
    ranked.emplace_back(-count, offset);
    int within = 0;
    for (auto use = uses.lower_bound(std::max(offset, byte_reach));
         use != uses.end() && use->first < offset + 2 * byte_reach; ++use)
      within += use->second;
    ranked.emplace_back(-within, offset + byte_reach);
  }
  std::ranges::sort(ranked);
  std::vector<Word> best;
  for (const auto &[negated_count, bias] : ranked)
    if (-negated_count >= fewest_uses && best.size() < most_candidates)
      best.push_back(bias);
  if (!best.empty() && uses.rbegin()->first >= byte_reach)
    best.insert(best.end(), {byte_reach - 1, byte_reach});
  return best;
}

void try_biasing(rtx pointer) {
  const std::vector<rtx_insn *> insns = Biaser(pointer, 0).users(false);
  Word best = 0;
  int best_gain = margin;
  for (const Word bias : candidates(insns, pointer))
    if (const int gain = Biaser(pointer, bias).gain(insns); gain > best_gain) {
      best = bias;
      best_gain = gain;
    }
  const Biaser biaser(pointer, best);
  if (best == 0 ||
      !std::ranges::all_of(insns, [&](rtx_insn *insn) { return biaser.has_room(insn); }))
    return;
  if (dump_enabled_p())
    dump_printf_loc(MSG_NOTE, insns.front(), "early pointer bias of %wd saves %d bytes\n", best,
                    best_gain);
  biaser.apply(insns);
}

} // namespace

std::optional<Access> access_of(const_rtx mem) {
  rtx address = XEXP(mem, 0);
  const bool displaced = GET_CODE(address) == PLUS && CONST_INT_P(XEXP(address, 1));
  rtx base = displaced ? XEXP(address, 0) : address;
  if (!REG_P(base) || GET_MODE(base) != Pmode)
    return std::nullopt;
  return Access{base, displaced ? INTVAL(XEXP(address, 1)) : 0};
}

void bias_pointers() {
  df_analyze();
  df_grow_reg_info();
  const int count = max_reg_num();
  for (int regno = LAST_VIRTUAL_REGISTER + 1; regno < count; regno++) {
    rtx reg = regno_reg_rtx[regno];
    if (reg && GET_MODE(reg) == Pmode && reg != pic_offset_table_rtx && DF_REG_DEF_COUNT(regno) > 0)
      try_biasing(reg);
  }
}

} // namespace ra2ise::selection
