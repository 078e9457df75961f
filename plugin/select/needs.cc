#include "select/needs.h"

#include "cfganal.h"

namespace ra2ise::selection {
namespace {

constexpr Bits everything = ~Bits{0};

// Turns the needs after an insn into those before it. MASKS gives a reference to a register's mask.
template <class Masks> class Transfer {
public:
  explicit Transfer(Masks &masks) : m_masks(masks) {}

  void apply(const Effects &effects) {
    const bool exact = effects.set && reload_completed;
    const Bits result = exact ? result_needs(SET_DEST(effects.set)) : everything;
    df_ref ref = nullptr;
    FOR_EACH_INSN_DEF (ref, effects.insn) {
      if (!DF_REF_FLAGS_IS_SET(ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL))
        m_masks[DF_REF_REGNO(ref)] = 0;
    }
    if (exact) {
      apply_set(effects.set, result);
      return;
    }
    FOR_EACH_INSN_USE (ref, effects.insn) {
      m_masks[DF_REF_REGNO(ref)] = everything;
    }
  }

private:
  static bool is_plain(const_rtx x) {
    return REG_P(x) && REG_NREGS(x) == 1 && GET_MODE_CLASS(GET_MODE(x)) == MODE_INT &&
           tracked_width(GET_MODE(x)) != 0 && is_ordinary(x);
  }

  Bits result_needs(const_rtx dest) {
    const_rtx reg = GET_CODE(dest) == STRICT_LOW_PART ? XEXP(dest, 0) : dest;
    return is_plain(reg) ? m_masks[REGNO(reg)] : everything;
  }

  void apply_set(const_rtx set, Bits result) {
    const_rtx dest = SET_DEST(set);
    if (GET_CODE(dest) == STRICT_LOW_PART && is_plain(XEXP(dest, 0)))
      m_masks[REGNO(XEXP(dest, 0))] = result & ~GET_MODE_MASK(GET_MODE(XEXP(dest, 0)));
    else if (!REG_P(dest))
      demand_all(dest);
    demand(SET_SRC(set), result);
  }

  void demand_all(const_rtx x) {
    for_each_register(x, [&](unsigned regno) { m_masks[regno] = everything; });
  }

  // Demands of each operand of X the bits of its mode.
  void demand_operands(const_rtx x) {
    for (int i = 0; i < GET_RTX_LENGTH(GET_CODE(x)); i++)
      demand(XEXP(x, i), everything);
  }

  void demand_shifted(const_rtx x, Bits mask) {
    const int width = tracked_width(GET_MODE(x));
    if (!CONST_INT_P(XEXP(x, 1)) || !IN_RANGE(INTVAL(XEXP(x, 1)), 0, width - 1)) {
      demand_operands(x);
      return;
    }
    const Word count = INTVAL(XEXP(x, 1));
    const bool copies_sign = GET_CODE(x) == ASHIFTRT && (mask & ~low_bits(width - count)) != 0;
    const Bits sign = copies_sign ? Bits{1} << (width - 1) : 0;
    demand(XEXP(x, 0), GET_CODE(x) == ASHIFT ? mask >> count : mask << count | sign);
  }

  void demand_arithmetic(const_rtx x, Bits mask) {
    const_rtx first = XEXP(x, 0);
    const Bits sign = (GET_MODE_MASK(GET_MODE(first)) >> 1) + 1;
    switch (GET_CODE(x)) {
    case AND:
      demand(first, CONST_INT_P(XEXP(x, 1)) ? mask & UINTVAL(XEXP(x, 1)) : mask);
      return demand(XEXP(x, 1), mask);
    case IOR:
    case XOR:
      demand(first, mask);
      return demand(XEXP(x, 1), mask);
    case NOT:
    case ZERO_EXTEND:
    case TRUNCATE:
      return demand(first, mask);
    case SIGN_EXTEND:
      return demand(first, mask >= sign ? mask | sign : mask);
    case PLUS:
    case MINUS:
    case MULT:
      demand(XEXP(x, 1), low_bits(static_cast<Word>(std::bit_width(mask))));
      [[fallthrough]];
    case NEG:
      return demand(first, low_bits(static_cast<Word>(std::bit_width(mask))));
    case ASHIFT:
    case LSHIFTRT:
    case ASHIFTRT:
      return demand_shifted(x, mask);
    default:
      return demand_operands(x);
    }
  }

  // Notes what the bits MASK of X depend on. Whatever can trap needs all of its operands.
  void demand(const_rtx x, Bits mask) {
    const bool is_integer =
        GET_MODE_CLASS(GET_MODE(x)) == MODE_INT && tracked_width(GET_MODE(x)) != 0;
    if (is_integer)
      mask &= GET_MODE_MASK(GET_MODE(x));
    if (is_plain(x))
      m_masks[REGNO(x)] |= mask;
    else if (is_integer && (UNARY_P(x) || ARITHMETIC_P(x)))
      demand_arithmetic(x, mask);
    else if (GET_CODE(x) == COMPARE || COMPARISON_P(x) || GET_CODE(x) == IF_THEN_ELSE)
      demand_operands(x);
    else
      demand_all(x);
  }

  Masks &m_masks;
};

// The masks of one block, of which only those that its insns touch are stored.
class SparseMasks {
public:
  SparseMasks(const Needs &needs, basic_block bb) : m_needs(needs), m_bb(bb) {}

  Bits &operator[](unsigned regno) {
    const auto [entry, is_new] = m_masks.try_emplace(regno);
    if (is_new)
      entry->second = m_needs.at_end(m_bb, regno);
    m_touched.emplace_back(regno, entry->second);
    return entry->second;
  }

  // Calls VISIT with each register whose mask changed since the last call, and its new mask.
  template <class Visitor> void flush(Visitor visit) {
    for (const auto &[regno, old] : m_touched)
      if (const Bits mask = m_masks[regno]; mask != old)
        visit(regno, mask);
    m_touched.clear();
  }

private:
  const Needs &m_needs;
  basic_block m_bb;
  std::map<unsigned, Bits> m_masks;
  std::vector<std::pair<unsigned, Bits>> m_touched;
};

} // namespace

Needs::Needs() {
  if (!reload_completed)
    return;
  m_start.resize(last_basic_block_for_fn(cfun));
  m_end.resize(m_start.size());
  std::vector<int> order(m_start.size());
  order.resize(post_order_compute(order.data(), true, false));
  std::vector<bool> stale(m_start.size(), true);
  for (bool changed = true; changed;) {
    changed = false;
    for (const int index : order) {
      basic_block bb = BASIC_BLOCK_FOR_FN(cfun, index);
      if (!stale[index])
        continue;
      stale[index] = false;
      if (!update(bb))
        continue;
      changed = true;
      for (const_edge in : bb->preds)
        stale[in->src->index] = true;
    }
  }
}

// Returns whether the needs at the start of BB changed.
bool Needs::update(basic_block bb) {
  Masks masks = {};
  for (const_edge out : bb->succs)
    std::ranges::transform(masks, m_start[out->dest->index], masks.begin(), std::bit_or());
  df_ref use = nullptr;
  FOR_EACH_ARTIFICIAL_USE (use, bb->index) {
    masks[DF_REF_REGNO(use)] = everything;
  }
  m_end[bb->index] = masks;
  if (bb->index >= NUM_FIXED_BLOCKS) {
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS_REVERSE (bb, insn) {
      if (NONDEBUG_INSN_P(insn))
        Transfer(masks).apply(Effects(insn));
    }
  }
  return std::exchange(m_start[bb->index], masks) != masks;
}

Bits Needs::at_start(basic_block bb, unsigned regno) const {
  if (!m_start.empty())
    return m_start[bb->index][regno];
  return REGNO_REG_SET_P(DF_LR_IN(bb), regno) ? everything : 0;
}

Bits Needs::at_end(basic_block bb, unsigned regno) const {
  if (!m_end.empty())
    return m_end[bb->index][regno];
  return REGNO_REG_SET_P(DF_LR_OUT(bb), regno) ? everything : 0;
}

BlockNeeds::BlockNeeds(const Needs &needs, basic_block bb, std::span<const Effects> insns)
    : m_needs(needs), m_bb(bb) {
  SparseMasks masks(needs, bb);
  for (size_t after = 1; after <= insns.size(); after++) {
    Transfer(masks).apply(insns[insns.size() - after]);
    masks.flush([&](unsigned regno, Bits mask) { m_changes[regno].push_back({after, mask}); });
  }
}

Bits BlockNeeds::of(unsigned regno, size_t insns_after) const {
  if (const auto entry = m_changes.find(regno); entry != m_changes.end()) {
    const auto next =
        std::ranges::upper_bound(entry->second, insns_after, {}, &Change::insns_after);
    if (next != entry->second.begin())
      return std::prev(next)->needed;
  }
  return m_needs.at_end(m_bb, regno);
}

} // namespace ra2ise::selection
