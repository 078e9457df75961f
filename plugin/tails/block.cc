#include "tails/block.h"

#include "target/sizes.h"

namespace ra2ise::tails {
namespace {

// Longer tails are merged in several steps.
constexpr size_t longest_tail = 100;

rtx_insn *probe = nullptr;

bool contains(const std::vector<unsigned> &regnos, unsigned regno) {
  return std::ranges::find(regnos, regno) != regnos.end();
}

bool reg_p(const_rtx x) { return REG_P(x) || (SUBREG_P(x) && REG_P(SUBREG_REG(x))); }

bool move_p(const rtx_insn *insn) {
  const_rtx set = PATTERN(insn);
  return GET_CODE(set) == SET && REG_P(SET_DEST(set)) &&
         (REG_P(SET_SRC(set)) || CONSTANT_P(SET_SRC(set)));
}

// The allocator removes about half of all copies.
int expected_bytes(rtx_insn *insn) {
  const_rtx set = single_set(insn);
  const bool is_copy = set && reg_p(SET_DEST(set)) && reg_p(SET_SRC(set));
  return is_copy ? copy_bytes(GET_MODE(SET_DEST(set))) / 2 : insn_bytes(insn, -1);
}

// Whether MEMORY is part of a variable or of the heap, and therefore no outgoing argument.
bool object_p(const_rtx memory) {
  return MEM_EXPR(memory) && !reg_mentioned_p(stack_pointer_rtx, memory);
}

// Insns may share a reference to a constant address, and merging changes references in place.
void unshare_memory(rtx_insn *insn) {
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (iterator, array, &PATTERN(insn), NONCONST) {
    if (rtx *location = *iterator; MEM_P(*location) && CONSTANT_P(XEXP(*location, 0)))
      *location = shallow_copy_rtx(*location);
  }
}

bool forwarder_p(basic_block block) {
  return block != EXIT_BLOCK_PTR_FOR_FN(cfun) && single_succ_p(block) &&
         single_succ(block) != block && contains_no_active_insn_p(block) &&
         !(single_succ_edge(block)->flags & EDGE_COMPLEX);
}

} // namespace

Effects::Effects(rtx_insn *insn)
    : m_insn(insn), m_bytes(expected_bytes(insn)),
      m_is_barrier(!NONJUMP_INSN_P(insn) || recog_memoized(insn) < 0 ||
                   volatile_refs_p(PATTERN(insn))),
      m_is_move(move_p(insn)) {
  df_ref ref = nullptr;
  FOR_EACH_INSN_DEF (ref, insn)
    m_defs.push_back(DF_REF_REGNO(ref));
  FOR_EACH_INSN_USE (ref, insn)
    m_uses.push_back(DF_REF_REGNO(ref));

  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iterator, array, PATTERN(insn), NONCONST) {
    const_rtx x = *iterator;
    if (REG_P(x) && HARD_REGISTER_P(x) && !fixed_regs[REGNO(x)] && x != frame_pointer_rtx)
      m_names_hard_reg = true;
    m_is_barrier |= GET_CODE(x) == TRAP_IF;
    if (MEM_P(x))
      note_memory(x, false);
  }
  note_stores(
      insn,
      [](rtx dest, const_rtx, void *self) {
        if (MEM_P(dest))
          static_cast<Effects *>(self)->note_memory(dest, true);
      },
      this);
}

void Effects::note_memory(const_rtx memory, bool is_written) {
  if (push_operand(const_cast<rtx>(memory), GET_MODE(memory)))
    m_pushes = true;
  else if (is_written)
    m_stores = true;
  else if (!MEM_READONLY_P(memory))
    (object_p(memory) ? m_reads_objects : m_reads_arguments) = true;
}

// Whether this insn writes something that OTHER reads.
bool Effects::disturbs(const Effects &other) const {
  if (m_stores && (other.m_reads_objects || other.m_stores || other.m_pushes))
    return true;
  if ((m_stores || m_pushes) && other.m_reads_arguments)
    return true;
  return std::ranges::any_of(m_defs, [&](unsigned regno) { return contains(other.m_uses, regno); });
}

bool Effects::commutes_with(const Effects &later) const {
  if (m_is_barrier || later.m_is_barrier || disturbs(later) || later.disturbs(*this))
    return false;
  // A hard register that lives across anything but a move may be one that the insn needs.
  if ((m_names_hard_reg || later.m_names_hard_reg) && !(m_is_move && later.m_is_move))
    return false;
  return std::ranges::none_of(m_defs, [&](unsigned regno) {
    return contains(later.m_defs, regno) &&
           !(HARD_REGISTER_NUM_P(regno) && find_regno_note(m_insn, REG_UNUSED, regno) &&
             find_regno_note(later.m_insn, REG_UNUSED, regno));
  });
}

bool Effects::changes(const_rtx x) const {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iterator, array, x, NONCONST) {
    const_rtx part = *iterator;
    if (REG_P(part) && contains(m_defs, REGNO(part)))
      return true;
    if (!MEM_P(part))
      continue;
    // Even a constant must not be loaded ahead of the call or trap that guards its address.
    if (MEM_READONLY_P(part) ? m_is_barrier && may_trap_p(part)
                             : m_is_barrier || m_stores || (m_pushes && !object_p(part)))
      return true;
  }
  return false;
}

basic_block destination(edge e) {
  return forwarder_p(e->dest) && !(e->flags & EDGE_COMPLEX) ? single_succ(e->dest) : e->dest;
}

std::optional<Continuation> continuation_of(basic_block block) {
  rtx_insn *end = BB_END(block);
  Continuation result = {Continuation::Kind::plain, BB_PARTITION(block), {}};
  if (CALL_P(end) && control_flow_insn_p(end)) {
    // Where nothing follows, only the note says that the stack is equally deep on both paths.
    if (EDGE_COUNT(block->succs) == 0 && !ACCUMULATE_OUTGOING_ARGS &&
        !find_reg_note(end, REG_ARGS_SIZE, nullptr))
      return std::nullopt;
    result.kind = Continuation::Kind::call;
  } else if (JUMP_P(end) && any_condjump_p(end) && onlyjump_p(end) && EDGE_COUNT(block->succs) == 2)
    result.kind = Continuation::Kind::conditional;
  else if (!single_succ_p(block) || (single_succ_edge(block)->flags & EDGE_COMPLEX) ||
           single_succ(block) == EXIT_BLOCK_PTR_FOR_FN(cfun) ||
           (control_flow_insn_p(end) && !simplejump_p(end)))
    return std::nullopt;

  for (edge e : block->succs)
    result.successors.push_back(destination(e)->index);
  std::ranges::sort(result.successors);
  return result;
}

Block::Block(basic_block block) : bb(block) {
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS_REVERSE (block, insn) {
    if (!NONDEBUG_INSN_P(insn) || simplejump_p(insn))
      continue;
    unshare_memory(insn);
    stack_change += stack_change_of(insn);
    if (insns.size() < longest_tail)
      insns.emplace_back(insn);
    else
      is_complete = false;
  }
}

HOST_WIDE_INT stack_change_of(rtx_insn *insn) {
  const HOST_WIDE_INT change = find_args_size_adjust(insn);
  return change == HOST_WIDE_INT_MIN ? 0 : change;
}

rtx stand_in(machine_mode mode) { return gen_raw_REG(mode, max_reg_num()); }

std::optional<int> load_bytes(machine_mode mode, rtx value) {
  PATTERN(probe) = gen_rtx_SET(stand_in(mode), value);
  INSN_CODE(probe) = recog(PATTERN(probe), probe, nullptr);
  if (INSN_CODE(probe) < 0)
    return std::nullopt;
  return insn_bytes(probe, -1);
}

int copy_bytes(machine_mode mode) {
  return load_bytes(mode, gen_raw_REG(mode, max_reg_num() + 1)).value_or(jump_bytes());
}

void start_pricing() { probe = make_insn_raw(const0_rtx); }

} // namespace ra2ise::tails
