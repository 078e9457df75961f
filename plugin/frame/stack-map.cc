#include "frame/stack-map.h"

namespace ra2ise {
namespace {

using Kind = StackEffect::Kind;

// Well below any guard page, so that GCC needed no probes and a little more needs none either.
constexpr int64_t unprobed_depth = 1024;

std::optional<int64_t> least(std::optional<int64_t> first, std::optional<int64_t> second) {
  return first && second ? std::min(first, second) : first ? first : second;
}

// The bytes of stack that CALL reads, with the padding above them.
int64_t argument_bytes(const rtx_insn *call) {
  const_rtx bytes = XEXP(get_call_rtx_from(call), 1);
  return CONST_INT_P(bytes) ? INTVAL(bytes) : 0;
}

} // namespace

const char *unusual_stack() {
  if (cfun->calls_alloca || cfun->calls_setjmp || cfun->has_nonlocal_label ||
      crtl->has_nonlocal_goto || crtl->calls_eh_return || crtl->accesses_prior_frames)
    return "the function handles the stack pointer itself";
  if (crtl->profile || crtl->limit_stack || flag_stack_check || flag_split_stack)
    return "the stack is instrumented";
  return nullptr;
}

std::optional<StackMap> StackMap::build(const char *&reason) {
  reason = unusual_stack();
  if (reason)
    return {};
  const std::optional<FrameDepths> frame = frame_depths();
  reason = "the frame has a special layout";
  if (!frame)
    return {};
  StackMap map;
  map.m_frame = *frame;
  map.find_frame_pointer();
  reason = map.find_effects();
  if (reason)
    return {};
  map.propagate();
  map.find_where_depth_matters();
  if (!map.joins_agree())
    reason = "paths meet at different depths";
  else if (flag_stack_clash_protection && map.m_peak > unprobed_depth)
    reason = "the stack is probed";
  return reason ? std::nullopt : std::optional(std::move(map));
}

bool StackMap::opens_frame(const StackPoint &point) const {
  return point.before < m_floor && point.after >= m_floor;
}

bool StackMap::closes_frame(const StackPoint &point) const {
  return point.before >= m_floor && point.after < m_floor;
}

// Arguments are stored to directly. Any other address beyond the slots, such as that of the element
// before an array, was derived from a slot's.
std::optional<int64_t> StackMap::argument_at(const StackPoint &point,
                                             const StackAddress &address) const {
  const int64_t end = point.before - address.displacement;
  if (address.indexed || address.access_bytes == 0 || end <= m_frame.slots)
    return {};
  return ROUND_DOWN(end - address.access_bytes, PARM_BOUNDARY / BITS_PER_UNIT);
}

int StackMap::rebasing_gain(const StackAddress &address, int64_t depth) const {
  return std::max(0, frame_displacement_bytes(address.displacement, address.indexed) -
                         displacement_bytes(from_stack_pointer(address, depth), address.indexed));
}

void StackMap::find_far_addresses(rtx_insn *insn) {
  StackPoint &point = m_points[INSN_UID(insn)];
  if (!frame_pointer_needed || point.effect.rigid || prologue_epilogue_contains(insn) ||
      (point.effect.kind != Kind::none && point.effect.kind != Kind::use) ||
      !reg_mentioned_p(hard_frame_pointer_rtx, PATTERN(insn)))
    return;
  rewrite_addresses(PATTERN(insn), HARD_FRAME_POINTER_REGNUM,
                    [&](rtx sum, const StackAddress &address) {
                      if (rebasing_gain(address, m_frame.slots) > 0)
                        point.far_addresses.push_back(address);
                      return sum;
                    });
  if (!point.far_addresses.empty())
    point.effect.kind = Kind::use;
}

const char *StackMap::find_effects() {
  m_points.resize(get_max_uid());
  bool has_landing_pads = false;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    has_landing_pads |= bb_has_eh_pred(block);
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS (block, insn) {
      if (!NONDEBUG_INSN_P(insn))
        continue;
      StackEffect &effect = m_points[INSN_UID(insn)].effect;
      effect = stack_effect(insn);
      // Realigning the stack comes before the frame, and undoing that comes after it.
      const bool realigns = crtl->stack_realign_needed && prologue_epilogue_contains(insn);
      if (effect.kind == Kind::opaque && !realigns)
        return "an insn moves the stack pointer by an unknown amount";
      find_far_addresses(insn);
    }
  }
  m_floor = has_landing_pads ? m_frame.padded : m_frame.slots;
  return nullptr;
}

// Realignment pushes a copy of the return address before the frame pointer.
void StackMap::find_frame_pointer() {
  const int64_t copy = crtl->stack_realign_needed ? UNITS_PER_WORD : 0;
  m_frame_pointer_depth = copy + UNITS_PER_WORD;
  for (int64_t *depth : {&m_frame.saves, &m_frame.slots, &m_frame.padded})
    *depth += copy;
}

StackMap::Entry StackMap::cross(basic_block block) {
  Entry state = m_blocks[block->index];
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS (block, insn) {
    if (!INSN_P(insn))
      continue;
    StackPoint &point = m_points[INSN_UID(insn)];
    const StackEffect &effect = point.effect;
    point.before = state.depth;
    point.arguments = state.arguments;

    for (const StackAddress &address : effect.addresses)
      state.arguments = least(state.arguments, argument_at(point, address));
    if (effect.pushes && state.depth >= m_frame.slots)
      state.arguments = least(state.arguments, state.depth);
    if (CALL_P(insn) && !SIBLING_CALL_P(insn)) {
      const int64_t unwritten =
          state.arguments.value_or(state.depth) - (state.depth - argument_bytes(insn));
      m_reserves_for_callee |= unwritten * BITS_PER_UNIT >= PREFERRED_STACK_BOUNDARY;
      if (unwritten >= 0)
        state.arguments.reset();
    }

    if (effect.kind == Kind::reset)
      state.depth = m_frame_pointer_depth + effect.growth;
    else if (effect.kind == Kind::opaque)
      state.depth = 0;
    else
      state.depth += effect.growth;
    if (state.arguments >= state.depth)
      state.arguments.reset();
    point.after = state.depth;
    m_peak = std::max(m_peak, state.depth);
  }
  m_exits[block->index] = state;
  return state;
}

void StackMap::propagate() {
  m_blocks.resize(last_basic_block_for_fn(cfun));
  m_exits.resize(m_blocks.size());
  std::vector<basic_block> pending = {single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun))};
  m_blocks[pending[0]->index].reached = true;
  while (!pending.empty()) {
    basic_block block = pending.back();
    pending.pop_back();
    const Entry exit = cross(block);
    for (edge out : block->succs) {
      if (out->dest == EXIT_BLOCK_PTR_FOR_FN(cfun))
        continue;
      // The unwinder pops the arguments on the way to a landing pad.
      const Entry state = out->flags & EDGE_EH ? Entry{true, false, m_floor, {}} : exit;
      Entry &entry = m_blocks[out->dest->index];
      if (!entry.reached)
        entry = state;
      else if (least(entry.arguments, state.arguments) != entry.arguments)
        entry.arguments = state.arguments;
      else
        continue;
      pending.push_back(out->dest);
    }
  }
}

void StackMap::find_where_depth_matters() {
  // Without a frame pointer, unwinding needs the depth everywhere.
  std::vector<basic_block> pending;
  std::vector<bool> transparent(m_blocks.size(), true);
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    bool matters = !frame_pointer_needed;
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS (block, insn) {
      if (!NONDEBUG_INSN_P(insn))
        continue;
      const Kind kind = at(insn).effect.kind;
      if (kind == Kind::none || (kind == Kind::adjustment && !opens_frame(at(insn))))
        continue;
      matters |= kind != Kind::reset;
      transparent[block->index] = false;
      break;
    }
    m_blocks[block->index].matters = matters;
    if (matters)
      pending.push_back(block);
  }
  while (!pending.empty()) {
    block = pending.back();
    pending.pop_back();
    for (edge in : block->preds)
      if (transparent[in->src->index] && !std::exchange(m_blocks[in->src->index].matters, true))
        pending.push_back(in->src);
  }
}

bool StackMap::joins_agree() const {
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    if (!m_blocks[block->index].reached)
      return false;
    for (edge in : block->preds) {
      const int64_t depth = in->flags & EDGE_EH ? m_floor : m_exits[in->src->index].depth;
      if (depth_matters(block) && depth != entry_depth(block))
        return false;
      // Shrink-wrapping may have left both an insn that traps and its landing pad without a frame.
      if ((in->flags & EDGE_EH) && m_exits[in->src->index].depth < m_floor)
        return false;
    }
  }
  return true;
}

} // namespace ra2ise
