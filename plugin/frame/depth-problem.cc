#include "model/union-find.h"

#include "frame/depth-problem.h"

#include "gcc/options.h"

#include "cgraph.h"

namespace ra2ise {
namespace {

using Kind = StackEffect::Kind;

// Larger shifts seldom pay, and the solver's time is cubic in their number.
constexpr int64_t widest_shift_words = 12;

// The alignment that CALL's target relies on. GCC records a smaller one for functions that it has
// already compiled and that cannot be replaced at link time.
int64_t call_alignment(const rtx_insn *call) {
  unsigned bits = MAX(PREFERRED_STACK_BOUNDARY, crtl->preferred_stack_boundary);
  const_rtx target = XEXP(XEXP(get_call_rtx_from(call), 0), 0);
  if (tree callee = SYMBOL_REF_P(target) ? SYMBOL_REF_DECL(target) : NULL_TREE)
    if (const cgraph_rtl_info *info =
            TREE_CODE(callee) == FUNCTION_DECL ? cgraph_node::rtl_info(callee) : nullptr)
      if (info->preferred_incoming_stack_boundary)
        bits = std::min(bits, info->preferred_incoming_stack_boundary);
  return bits / BITS_PER_UNIT;
}

// Whether INSN says anything to the unwinder beyond how far the stack pointer moves.
bool restores_or_redefines(const rtx_insn *insn) {
  return find_reg_note(insn, REG_CFA_RESTORE, NULL_RTX) ||
         find_reg_note(insn, REG_CFA_DEF_CFA, NULL_RTX);
}

Absorber absorber(rtx_insn *insn) {
  return {insn, lever_enabled(Lever::saves) ? spare_words(insn) : 0};
}

class Builder {
public:
  Builder(const StackMap &map, int64_t extra_bytes)
      : m_map(map), m_extra_bytes(extra_bytes), m_leeways(get_max_uid()) {}

  DepthProblem build() {
    // The stretch of a block's entry has the block's index.
    for (int index = 0; index < last_basic_block_for_fn(cfun); ++index)
      add_stretch();
    pin(single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun))->index);
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun) {
      find_leeways(block);
      add_block(block);
    }
    merge_stretches();
    return std::move(m_problem);
  }

private:
  int add_stretch() {
    const int64_t widest = widest_shift_words * UNITS_PER_WORD;
    m_problem.stretches.emplace_back();
    m_problem.stretches.back().lowest = -widest;
    m_problem.stretches.back().highest = widest;
    return m_shared.add();
  }

  void limit(int index, int64_t lowest, int64_t highest) {
    Stretch &stretch = m_problem.stretches[index];
    stretch.lowest = std::max(stretch.lowest, std::min<int64_t>(lowest, 0));
    stretch.highest = std::min(stretch.highest, std::max<int64_t>(highest, 0));
  }

  void pin(int stretch) { limit(stretch, 0, 0); }

  // Records that STRETCH includes a point that GCC has at DEPTH.
  void visit_depth(int stretch, int64_t depth) {
    if (depth < m_map.floor())
      pin(stretch);
    else
      limit(stretch, m_map.floor() - depth, m_map.peak() + m_extra_bytes - depth);
  }

  // Records the leeway after each insn of BLOCK, and after the note that starts it.
  void find_leeways(basic_block block) {
    auto_bitmap live;
    bitmap_copy(live, df_get_live_out(block));
    df_simulate_initialize_backwards(block, live);
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS_REVERSE (block, insn) {
      m_leeways[INSN_UID(insn)] = leeway_given(live);
      df_simulate_one_insn_backwards(block, insn, live);
    }
  }

  void offer_site(rtx_insn *after) {
    const Leeway &leeway = m_leeways[INSN_UID(after)];
    if (std::ranges::none_of(m_gap.sites,
                             [&](const Site &site) { return site.leeway.equivalent(leeway); }))
      m_gap.sites.push_back({after, leeway});
  }

  // Starts the gap that follows a station of STRETCH, which leaves the stack at DEPTH.
  void open_gap(int stretch, int64_t depth, rtx_insn *after) {
    visit_depth(stretch, depth);
    m_gap = {};
    m_gap.from = stretch;
    m_gap.depth = depth;
    m_after_access = false;
    if (!control_flow_insn_p(after))
      offer_site(after);
  }

  // Ends the gap at a new stretch, which starts at DEPTH.
  int close_gap(int64_t depth) {
    m_gap.to = add_stretch();
    m_gap.growth = depth - m_gap.depth;
    visit_depth(m_gap.to, depth);
    m_problem.gaps.push_back(m_gap);
    return m_gap.to;
  }

  // The slots may be reached through any register, so the frame must come and go where it did.
  void add_frame_boundary(rtx_insn *insn, const StackPoint &point) {
    if (m_map.closes_frame(point))
      open_gap(close_gap(point.before), point.before, insn);
    m_gap.sites.clear();
    offer_site(insn);
    open_gap(close_gap(point.after), point.after, insn);
  }

  bool is_replaceable(rtx_insn *insn, const StackPoint &point) const {
    return point.effect.kind == Kind::adjustment && !point.arguments &&
           !restores_or_redefines(insn) &&
           std::max(point.before, point.after) > m_map.frame().saves;
  }

  std::optional<FirstArgument> first_argument(rtx_insn *insn, const StackPoint &point) const {
    rtx set = PATTERN(insn);
    if (point.arguments || GET_CODE(set) != SET || !MEM_P(SET_DEST(set)) ||
        GET_MODE(SET_DEST(set)) != word_mode || point.after - UNITS_PER_WORD < m_map.floor() ||
        control_flow_insn_p(insn) || side_effects_p(SET_SRC(set)))
      return {};
    const bool at_top = XEXP(SET_DEST(set), 0) == stack_pointer_rtx || point.effect.pushes;
    const std::optional<int> penalty = store_penalty(SET_SRC(set));
    if (!at_top || !penalty)
      return {};
    rtx push = gen_rtx_MEM(word_mode, gen_rtx_PRE_DEC(Pmode, stack_pointer_rtx));
    for (rtx place : {push, gen_rtx_MEM(word_mode, stack_pointer_rtx)})
      if (!accepts_pattern(insn, gen_rtx_SET(place, shifted(SET_SRC(set), widest_shift()))))
        return {};
    return FirstArgument{insn, *penalty};
  }

  static int64_t widest_shift() { return (widest_shift_words + 1) * UNITS_PER_WORD; }

  void constrain(int index, rtx_insn *insn, const StackPoint &point) {
    const StackEffect &effect = point.effect;
    if (effect.rigid || RTX_FRAME_RELATED_P(insn) || prologue_epilogue_contains(insn))
      pin(index);
    Stretch &stretch = m_problem.stretches[index];
    if (CALL_P(insn)) {
      stretch.step = std::max(stretch.step, call_alignment(insn));
      ++stretch.calls;
      limit(index, stretch.lowest, m_extra_bytes);
    }
    for (const StackAddress &address : point.far_addresses)
      stretch.far_addresses.emplace_back(address, point.before);
    size_t arguments = 0;
    for (const StackAddress &address : effect.addresses)
      if (const std::optional<int64_t> start = m_map.argument_at(point, address)) {
        visit_depth(index, *start);
        ++arguments;
      } else {
        stretch.slot_addresses.push_back(address);
      }
    if (arguments == effect.addresses.size())
      return;
    m_problem.stations.emplace_back(insn, index);
    // A first argument is rebuilt, and has been tried. Other insns are shifted whole or not at all.
    const bool rebuilt =
        m_gap.to == index && m_gap.first_argument && m_gap.first_argument->insn == insn;
    if (!rebuilt && (arguments || !accepts_pattern(insn, shifted(PATTERN(insn), widest_shift()))))
      pin(index);
  }

  void add_station(rtx_insn *insn, const StackPoint &point) {
    const StackEffect &effect = point.effect;
    const bool is_access = effect.kind == Kind::use && !CALL_P(insn) && effect.growth == 0 &&
                           !effect.rigid &&
                           std::ranges::none_of(effect.addresses, [&](const StackAddress &address) {
                             return m_map.argument_at(point, address).has_value();
                           });
    int stretch = m_gap.from;
    if (effect.kind == Kind::reset) {
      stretch = add_stretch();
      pin(stretch);
    } else if (!point.arguments && !(is_access && m_after_access && point.before == m_gap.depth)) {
      m_gap.first_argument = first_argument(insn, point);
      if (effect.growth < 0 && point.before == m_map.floor() && epilogue_contains(insn))
        m_gap.restore = absorber(insn);
      stretch = close_gap(m_gap.first_argument ? point.after - UNITS_PER_WORD : point.before);
    }
    if (effect.kind == Kind::opaque || (effect.kind == Kind::adjustment && !point.arguments))
      pin(stretch);
    constrain(stretch, insn, point);
    open_gap(stretch, point.after, insn);
    m_after_access = is_access;
    if (effect.growth > 0 && point.after == m_map.floor() && prologue_contains(insn))
      m_gap.save = absorber(insn);
  }

  void add_block(basic_block block) {
    if (bb_has_eh_pred(block))
      pin(block->index);
    int64_t depth = m_map.entry_depth(block);
    bool matters = m_map.depth_matters(block);
    open_gap(block->index, depth, bb_note(block));
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS (block, insn) {
      if (!NONDEBUG_INSN_P(insn))
        continue;
      const StackPoint &point = m_map.at(insn);
      depth = point.after;
      if (is_replaceable(insn, point) || (!matters && point.effect.kind == Kind::adjustment)) {
        m_problem.adjustments.push_back(insn);
        if (m_map.opens_frame(point) || (matters && m_map.closes_frame(point)))
          add_frame_boundary(insn, point);
      } else if (point.effect.kind != Kind::none) {
        add_station(insn, point);
        matters = true;
      } else if (!control_flow_insn_p(insn)) {
        offer_site(insn);
      }
    }
    add_exit(block, depth);
  }

  void add_exit(basic_block block, int64_t depth) {
    std::optional<int> exit;
    for (edge out : block->succs) {
      if ((out->flags & EDGE_EH) || !m_map.depth_matters(out->dest))
        continue;
      if (!exit)
        exit =
            m_gap.sites.empty() || m_map.ends_with_arguments(block) ? m_gap.from : close_gap(depth);
      m_shared.unite(*exit, out->dest->index);
    }
  }

  // Folds the stretches that share a shift into the first of them, and leaves the others empty.
  void merge_stretches() {
    for (int index = 0; index < m_shared.size(); ++index) {
      if (m_shared.find(index) == index)
        continue;
      const Stretch part = std::exchange(m_problem.stretches[index], {});
      Stretch &whole = m_problem.stretches[m_shared.find(index)];
      limit(m_shared.find(index), part.lowest, part.highest);
      whole.step = std::max(whole.step, part.step);
      whole.calls += part.calls;
      std::ranges::copy(part.slot_addresses, std::back_inserter(whole.slot_addresses));
      std::ranges::copy(part.far_addresses, std::back_inserter(whole.far_addresses));
    }
    for (Gap &gap : m_problem.gaps) {
      gap.from = m_shared.find(gap.from);
      gap.to = m_shared.find(gap.to);
    }
    for (auto &station : m_problem.stations)
      station.second = m_shared.find(station.second);
  }

  const StackMap &m_map;
  int64_t m_extra_bytes;
  std::vector<Leeway> m_leeways;
  UnionFind m_shared; // The stretches that must have the same shift.
  DepthProblem m_problem;
  Gap m_gap = {};              // The gap that is open.
  bool m_after_access = false; // Whether a plain access to a slot opened it.
};

} // namespace

DepthProblem build_depth_problem(const StackMap &map, int64_t extra_bytes) {
  return Builder(map, extra_bytes).build();
}

} // namespace ra2ise
