#include "allocate/prepare.h"

#include "allocate/kinds.h"
#include "target/constraints.h"
#include "target/patterns.h"

#include "cfgbuild.h"
#include "reload.h"
#include "varasm.h"

namespace ra2ise {
namespace {

bool mentions_pseudo(const_rtx x) {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    if (*part && is_pseudo(*part))
      return true;
  return false;
}

// A move that uses the plain pattern if there is one, since expanders may undo the point of it.
rtx_insn *make_move(rtx destination, rtx source) {
  start_sequence();
  rtx pattern = gen_rtx_SET(copy_rtx(destination), copy_rtx(source));
  if (rtx_insn *probe = make_probe(pattern); recog(pattern, probe, nullptr) >= 0)
    emit_insn(pattern);
  else
    emit_move_insn(SET_DEST(pattern), force_operand(SET_SRC(pattern), nullptr));
  rtx_insn *insns = get_insns();
  end_sequence();
  return insns;
}

bool steps_afterwards(const_rtx address) {
  return GET_CODE(address) == POST_INC || GET_CODE(address) == POST_DEC ||
         GET_CODE(address) == POST_MODIFY;
}

// Mends the operands of one instruction.
class OperandMender {
public:
  explicit OperandMender(rtx_insn *insn)
      : m_insn(insn), m_constraints(insn, BLOCK_FOR_INSN(insn)) {}

  // Returns whether the instruction changed.
  bool run() {
    mend_frame_addresses();
    mend_narrow_addresses();
    mend_stack_restore();
    if (!m_changed)
      mend_for_best_choice();
    for (int i = 0; i < m_constraints.operand_count(); i++)
      if (rtx x = *m_constraints.loc(i); GET_CODE(x) == SCRATCH && GET_MODE(x) != VOIDmode &&
                                         GET_MODE(x) != BLKmode && INSN_CODE(m_insn) >= 0)
        replace(i, gen_reg_rtx(GET_MODE(x)));
    return m_changed;
  }

private:
  using Choice = Constraints::Choice;
  using OperandSet = uint32_t;

  void replace(int operand, rtx x) {
    *m_constraints.loc(operand) = x;
    for (auto [dup, original] : m_constraints.dups())
      if (original == operand)
        *dup = copy_rtx(x);
    df_insn_rescan(m_insn);
  }

  // Computes *LOC into a new pseudo before the instruction.
  rtx hoist(rtx x, machine_mode mode) {
    rtx temporary = gen_reg_rtx(mode);
    emit_insn_before_setloc(make_move(temporary, x), m_insn, INSN_LOCATION(m_insn));
    m_changed = true;
    return temporary;
  }

  static bool survives_elimination(rtx address, machine_mode mode) {
    rtx copy = copy_rtx(address);
    return !eliminate(&copy) || memory_address_p(mode, copy);
  }

  // Takes the frame register, with any offset that it has to itself, out of the address at LOC.
  void mend_address(rtx *loc, machine_mode mode) {
    if (is_frame_address(*loc) || survives_elimination(*loc, mode))
      return;
    rtx offset = const0_rtx;
    rtx sum = *loc;
    if (GET_CODE(sum) == PLUS && CONST_INT_P(XEXP(sum, 1))) {
      offset = XEXP(sum, 1);
      sum = XEXP(sum, 0);
    }
    for (int i : {0, 1})
      if (GET_CODE(sum) == PLUS && is_frame_register(XEXP(sum, i))) {
        rtx base = hoist(plus_constant(Pmode, XEXP(sum, i), INTVAL(offset)), Pmode);
        REG_POINTER(base) = 1;
        *loc = simplify_gen_binary(PLUS, Pmode, base, XEXP(sum, 1 - i));
        return;
      }
  }

  // Elimination turns a frame register into a sum, which few places other than addresses can hold.
  void mend_frame_addresses() {
    if (!reg_mentioned_p(frame_pointer_rtx, PATTERN(m_insn)) &&
        !reg_mentioned_p(arg_pointer_rtx, PATTERN(m_insn)))
      return;
    if (rtx set = single_set(m_insn);
        set && is_frame_address(SET_SRC(set)) && is_pseudo(SET_DEST(set)))
      return;
    for (int i = 0; i < m_constraints.operand_count(); i++) {
      rtx x = *m_constraints.loc(i);
      rtx *inner = constrained_part(m_constraints.loc(i));
      const bool has_dups =
          std::ranges::count(m_constraints.dups(), i, &std::pair<rtx *, int>::second);
      if (MEM_P(*inner) && !has_dups && GET_MODE(*inner) != BLKmode) {
        rtx address = XEXP(*inner, 0);
        mend_address(&address, GET_MODE(*inner));
        if (address != XEXP(*inner, 0))
          replace_everywhere(*inner, replace_equiv_address_nv(*inner, address));
      } else if (is_frame_register(strip_subreg(x)) && m_constraints.type(i) == OP_IN &&
                 !is_offset_already(i)) {
        rtx temporary = hoist(strip_subreg(x), Pmode);
        replace(i,
                SUBREG_P(x) ? gen_rtx_SUBREG(GET_MODE(x), temporary, SUBREG_BYTE(x)) : temporary);
      }
    }
  }

  // The stack pointer must take its new value in one step, and a long sum may be split in two.
  void mend_stack_restore() {
    rtx set = PATTERN(m_insn);
    if (GET_CODE(set) != SET || SET_DEST(set) != stack_pointer_rtx)
      return;
    rtx sum = SET_SRC(set);
    if (GET_CODE(sum) == PLUS && is_pseudo(XEXP(sum, 0)) && CONST_INT_P(XEXP(sum, 1)) &&
        !IN_RANGE(INTVAL(XEXP(sum, 1)), INT16_MIN, INT16_MAX))
      validate_change(m_insn, &SET_SRC(set), hoist(sum, GET_MODE(sum)), false);
  }

  // Whether operand I, a frame register, only has a constant added to it.
  bool is_offset_already(int i) const {
    rtx set = single_set(m_insn);
    return set && GET_CODE(SET_SRC(set)) == PLUS && is_frame_address(SET_SRC(set)) &&
           m_constraints.loc(i) == &XEXP(SET_SRC(set), 0) &&
           (REG_P(SET_DEST(set)) || push_operand(SET_DEST(set), Pmode));
  }

  // Operands that matched before must go on matching.
  void replace_everywhere(rtx old_mem, rtx new_mem) {
    for (int i = 0; i < m_constraints.operand_count(); i++)
      if (rtx *inner = constrained_part(m_constraints.loc(i)); rtx_equal_p(*inner, old_mem))
        *inner = copy_rtx(new_mem);
    df_insn_rescan(m_insn);
  }

  // Whether some pseudo could be operand X, of MODE, under RULE. Null stands for a new one.
  static bool register_fits(const operand_alternative &rule, rtx x, machine_mode mode) {
    if (rule.cl == NO_REGS || mode == VOIDmode || mode == BLKmode)
      return false;
    const RegSet within = class_registers(rule.cl);
    if (!x || !SUBREG_P(x))
      return !allocatable_firsts(mode, within).empty();
    const machine_mode inner = GET_MODE(SUBREG_REG(x));
    return !firsts_within(x, allocatable_firsts(inner, natural_registers(inner) | within), within)
                .empty();
  }

  static bool admits_slot(const operand_alternative &rule, machine_mode mode) {
    rtx slot = typical_slot(mode, 0);
    eliminate(&slot);
    return admits(rule, slot);
  }

  // Whether X can stay as it is under RULE, leaving a match aside.
  bool fits(const operand_alternative &rule, rtx x) const {
    if (rule.anything_ok && !paradoxical_subreg_p(x))
      return true;
    if (GET_CODE(x) == SCRATCH)
      return rule.cl != NO_REGS || rule.matches >= 0;
    if (!is_pseudo(strip_subreg(x))) {
      rtx eliminated = copy_rtx(x);
      if (is_frame_register(x))
        return rule.cl != NO_REGS;
      eliminate(&eliminated);
      return admits(rule, eliminated) ||
             (MEM_P(x) && is_frame_address(XEXP(x, 0)) && admits(rule, x));
    }
    return register_fits(rule, x, GET_MODE(x)) ||
           (!paradoxical_subreg_p(x) && admits_slot(rule, GET_MODE(x)));
  }

  // Whether the pseudo that is operand POSITION is also read elsewhere, in a way that no one
  // register satisfies under CHOICE.
  bool is_torn(Choice choice, int position, const operand_alternative &rule, bool is_early) const {
    const_rtx reg = strip_subreg(*m_constraints.loc(m_constraints.source(choice, position)));
    for (int i = 0; i < m_constraints.operand_count(); i++) {
      rtx x = *m_constraints.loc(m_constraints.source(choice, i));
      const operand_alternative &other = m_constraints.rule(choice, i);
      if (i == position || !*other.constraint || !reg_mentioned_p(reg, x) ||
          (m_constraints.type(i) == OP_OUT && !MEM_P(x)))
        continue;
      const int match = m_constraints.rule(choice, position).matches;
      const reg_class needed = MEM_P(x)
                                   ? base_reg_class(GET_MODE(x), ADDR_SPACE_GENERIC, MEM, SCRATCH)
                               : other.matches >= 0 ? m_constraints.rule(choice, other.matches).cl
                                                    : other.cl;
      if (is_early || (match >= 0 && other.matches >= 0 && other.matches != match) ||
          (needed != NO_REGS && rule.cl != NO_REGS && !reg_classes_intersect_p(needed, rule.cl)))
        return true;
    }
    return false;
  }

  // The operands that must be replaced for CHOICE to fit, or nothing if it cannot.
  std::optional<OperandSet> misfits(Choice choice) const {
    OperandSet result = 0;
    for (int i = 0; i < m_constraints.operand_count(); i++) {
      const int source = m_constraints.source(choice, i);
      const operand_alternative &own = m_constraints.rule(choice, i);
      rtx x = own.is_address ? *m_constraints.loc(source)
                             : *constrained_part(m_constraints.loc(source));
      const bool matches = own.matches >= 0 && (own.cl == NO_REGS || !fits(own, x));
      const operand_alternative &rule = matches ? m_constraints.rule(choice, own.matches) : own;
      bool ok = fits(rule, x);
      if (matches && GET_CODE(x) != SCRATCH) {
        const int partner = m_constraints.source(choice, own.matches);
        rtx y = *constrained_part(m_constraints.loc(partner));
        const bool equal = !(result >> partner & 1) && operands_match_p(x, y);
        ok = equal ? ok || is_pseudo(strip_subreg(x))
                   : is_pseudo(strip_subreg(x)) && register_fits(rule, x, GET_MODE(x));
        // The rest of a pseudo that is written in part keeps all of its registers taken.
        const bool is_free = REG_P(strip_subreg(y)) && !read_modify_subreg_p(y);
        if (!equal && !is_free && GET_CODE(y) != SCRATCH)
          result |= 1U << partner;
      }
      if (ok && is_pseudo(strip_subreg(x)) && m_constraints.type(source) == OP_IN)
        ok = !is_torn(choice, i, rule, matches && rule.earlyclobber);
      if (!ok || m_constraints.is_endangered(choice, i))
        result |= 1U << source;
    }
    for (int i = 0; i < m_constraints.operand_count(); i++) {
      const int source = m_constraints.source(choice, i);
      const operand_alternative &own = m_constraints.rule(choice, i);
      const operand_alternative &rule =
          own.matches >= 0 ? m_constraints.rule(choice, own.matches) : own;
      if ((result >> source & 1) &&
          !(can_replace(source) &&
            (rule.anything_ok || register_fits(rule, nullptr, m_constraints.mode(source)))))
        return std::nullopt;
    }
    return result;
  }

  bool can_replace(int operand) const {
    rtx x = *m_constraints.loc(operand);
    // A fault must still come from the insn that has the handler.
    if (cfun->can_throw_non_call_exceptions && find_reg_note(m_insn, REG_EH_REGION, nullptr) &&
        may_trap_p(x))
      return false;
    if (m_constraints.type(operand) == OP_IN)
      return !pop_operand(x, VOIDmode);
    return !control_flow_insn_p(m_insn) && x != stack_pointer_rtx && GET_CODE(x) != SCRATCH &&
           !(m_constraints.type(operand) == OP_INOUT && side_effects_p(x));
  }

  // A temporary for X, a subreg that is wider than its pseudo, and the part of it that is that.
  void mend_paradoxical(int operand) {
    rtx x = *m_constraints.loc(operand);
    rtx temporary = gen_reg_rtx(GET_MODE(x));
    rtx part = lowpart_subreg(GET_MODE(SUBREG_REG(x)), temporary, GET_MODE(x));
    if (m_constraints.type(operand) != OP_OUT) {
      emit_insn_before(gen_rtx_CLOBBER(VOIDmode, temporary), m_insn);
      emit_insn_before_setloc(make_move(part, SUBREG_REG(x)), m_insn, INSN_LOCATION(m_insn));
    }
    if (m_constraints.type(operand) != OP_IN)
      emit_insn_after_setloc(make_move(SUBREG_REG(x), part), m_insn, INSN_LOCATION(m_insn));
    replace(operand, temporary);
  }

  void mend(int operand) {
    rtx x = *m_constraints.loc(operand);
    m_changed = true;
    if (paradoxical_subreg_p(x) && is_pseudo(SUBREG_REG(x)))
      return mend_paradoxical(operand);
    if (m_constraints.type(operand) == OP_IN) {
      rtx temporary = hoist(x, m_constraints.mode(operand));
      return replace(operand, temporary);
    }
    rtx temporary =
        m_constraints.type(operand) == OP_INOUT ? hoist(x, GET_MODE(x)) : gen_reg_rtx(GET_MODE(x));
    rtx_insn *store =
        emit_insn_after_setloc(make_move(x, temporary), m_insn, INSN_LOCATION(m_insn));
    if (rtx note = find_reg_note(m_insn, REG_ARGS_SIZE, nullptr); note && side_effects_p(x)) {
      add_args_size_note(store, get_args_size(note));
      remove_note(m_insn, note);
    }
    replace(operand, temporary);
    remove_reg_equal_equiv_notes(m_insn);
  }

  void mend_for_best_choice() {
    std::optional<OperandSet> best;
    int least = INT_MAX;
    for (Choice choice : m_constraints.choices()) {
      const std::optional<OperandSet> operands = misfits(choice);
      if (!operands)
        continue;
      if (*operands == 0)
        return;
      int cost = 0;
      for (int i = 0; i < m_constraints.operand_count(); i++) {
        cost += m_constraints.rule(choice, i).reject > 0;
        if (*operands >> i & 1)
          cost += m_constraints.type(i) == OP_IN ? 4 : m_constraints.type(i) == OP_OUT ? 6 : 10;
      }
      if (cost < least) {
        least = cost;
        best = operands;
      }
    }
    // A temporary is no help to a move that already involves a whole pseudo.
    if (rtx set = PATTERN(m_insn); GET_CODE(set) == SET && m_constraints.operand_count() == 2 &&
                                   m_constraints.loc(1) == &SET_SRC(set) &&
                                   is_pseudo(SET_DEST(set)) && !SUBREG_P(SET_SRC(set)))
      return move_through_memory(set);
    if (rtx set = PATTERN(m_insn);
        GET_CODE(set) == SET && is_pseudo(SET_SRC(set)) && !SUBREG_P(SET_DEST(set)))
      return;
    for (int i = 0; best && i < m_constraints.operand_count(); i++)
      if (*best >> i & 1)
        mend(i);
  }

  // A register that holds ADDRESS just before the instruction, which takes over any step in it.
  rtx plain_address(rtx address, machine_mode mode) {
    const rtx_code code = GET_CODE(address);
    if (code != PRE_INC && code != PRE_DEC && code != PRE_MODIFY)
      return hoist(address, Pmode);
    rtx base = XEXP(address, 0);
    const int size = GET_MODE_SIZE(mode);
    rtx sum = code == PRE_MODIFY ? XEXP(address, 1)
                                 : plus_constant(Pmode, base, code == PRE_INC ? size : -size);
    emit_insn_before_setloc(make_move(base, sum), m_insn, INSN_LOCATION(m_insn));
    m_changed = true;
    return base;
  }

  // Swapping bytes is free in an access, and dear in registers.
  bool swaps_bytes() const {
    const_rtx set = single_set(m_insn);
    return set && GET_CODE(SET_SRC(set)) == BSWAP;
  }

  // Computes the address of a slot or of a byte swap beforehand, if only a plain register will do.
  void mend_narrow_addresses() {
    for (int i = 0; i < m_constraints.operand_count(); i++) {
      rtx x = *m_constraints.loc(i);
      if (!MEM_P(x) || steps_afterwards(XEXP(x, 0)) ||
          !(is_frame_address(XEXP(x, 0)) || swaps_bytes()))
        continue;
      auto any_admits = [&](rtx mem) {
        return std::ranges::any_of(m_constraints.choices(), [&](Choice choice) {
          return fits(m_constraints.rule(choice, i), mem) ||
                 m_constraints.rule(choice, i).matches >= 0;
        });
      };
      if (!any_admits(x) && any_admits(replace_equiv_address_nv(x, stack_pointer_rtx)))
        replace(i, replace_equiv_address_nv(x, plain_address(XEXP(x, 0), GET_MODE(x))));
    }
  }

  // Loads a constant that no register can take directly from the constant pool.
  void move_through_memory(rtx set) {
    const machine_mode mode = GET_MODE(SET_DEST(set));
    rtx pooled = CONSTANT_P(SET_SRC(set)) ? force_const_mem(mode, SET_SRC(set)) : nullptr;
    if (!pooled)
      return;
    start_sequence();
    pooled = validize_mem(pooled);
    rtx_insn *address = get_insns();
    end_sequence();
    emit_insn_before(address, m_insn);
    m_changed = validate_change(m_insn, &SET_SRC(set), pooled, false);
  }

  rtx_insn *m_insn;
  Constraints m_constraints;
  bool m_changed = false;
};

// The memory that a call reads or writes stays on record, but not by way of a pseudo.
void clean_call_usage(rtx_insn *call) {
  for (rtx *link = &CALL_INSN_FUNCTION_USAGE(call); *link;) {
    rtx entry = XEXP(*link, 0);
    if (!mentions_pseudo(entry)) {
      link = &XEXP(*link, 1);
      continue;
    }
    if (GET_CODE(entry) != SET && MEM_P(XEXP(entry, 0)))
      XEXP(entry, 0) = gen_rtx_MEM(BLKmode, gen_rtx_SCRATCH(Pmode));
    else
      *link = XEXP(*link, 1);
    df_insn_rescan(call);
  }
}

bool is_pointless(const rtx_insn *insn) {
  const_rtx pattern = PATTERN(insn);
  return !is_real_insn(insn) && mentions_pseudo(pattern) &&
         (GET_CODE(pattern) == USE || !REG_P(XEXP(pattern, 0)));
}

// Mends INSN, and the moves that this adds, at most DEPTH deep.
void mend_deeply(rtx_insn *insn, int depth) { // NOLINT(misc-no-recursion)
  if (!is_real_insn(insn) || depth == 0 ||
      (recog_memoized(insn) < 0 && asm_noperands(PATTERN(insn)) < 0))
    return;
  rtx_insn *before = PREV_INSN(insn);
  rtx_insn *after = NEXT_INSN(insn);
  if (!OperandMender(insn).run())
    return;
  for (rtx_insn *next = NEXT_INSN(before); next != after;)
    mend_deeply(std::exchange(next, NEXT_INSN(next)), depth - 1);
}

} // namespace

void prepare_operands() {
  constexpr int max_depth = 4;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    rtx_insn *insn = nullptr;
    rtx_insn *next = nullptr;
    FOR_BB_INSNS_SAFE (block, insn, next) {
      if (!NONDEBUG_INSN_P(insn))
        continue;
      if (CALL_P(insn))
        clean_call_usage(insn);
      if (is_pointless(insn))
        delete_insn(insn);
      else
        mend_deeply(insn, max_depth);
    }
  }
}

void define_uninitialised() {
  auto_bitmap uninitialised;
  bitmap_copy(uninitialised, DF_LR_IN(single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun))));
  bitmap_clear_range(uninitialised, 0, FIRST_PSEUDO_REGISTER);
  unsigned regno = 0;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (uninitialised, 0, regno, iterator) {
    // The blocks that name the pseudo, and those that control can enter after one of them.
    auto_bitmap naming;
    auto_bitmap reached;
    std::vector<basic_block> pending;
    for (df_ref chain : {DF_REG_DEF_CHAIN(regno), DF_REG_USE_CHAIN(regno)})
      for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG(ref))
        if (!DF_REF_IS_ARTIFICIAL(ref) && NONDEBUG_INSN_P(DF_REF_INSN(ref)) &&
            bitmap_set_bit(naming, DF_REF_BBNO(ref)))
          pending.push_back(DF_REF_BB(ref));
    while (!pending.empty()) {
      basic_block block = pending.back();
      pending.pop_back();
      for (edge successor : block->succs)
        if (bitmap_bit_p(DF_LR_IN(successor->dest), regno) &&
            bitmap_set_bit(reached, successor->dest->index))
          pending.push_back(successor->dest);
    }

    auto clobber = [&] { return gen_rtx_CLOBBER(VOIDmode, regno_reg_rtx[regno]); };
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun) {
      if (!bitmap_bit_p(DF_LR_IN(block), regno) || bitmap_bit_p(reached, block->index))
        continue;
      bool leads_to_reached = false;
      for (edge successor : block->succs)
        leads_to_reached |= bitmap_bit_p(reached, successor->dest->index);
      rtx_insn *at = nullptr;
      FOR_BB_INSNS (block, at)
        if (NONDEBUG_INSN_P(at) && (reg_mentioned_p(regno_reg_rtx[regno], PATTERN(at)) ||
                                    (leads_to_reached && control_flow_insn_p(at))))
          break;
      if (at && at != NEXT_INSN(BB_END(block)))
        emit_insn_before(clobber(), at);
      else if (leads_to_reached)
        emit_insn_after(clobber(), BB_END(block));
    }
  }
  if (!bitmap_empty_p(uninitialised))
    df_analyze();
}

} // namespace ra2ise
