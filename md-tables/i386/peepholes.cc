// Two peepholes save a copy before a conditional move by doing the arithmetic in the copy's source.
// They overlook that a second copy may read that same source, which IRA and LRA seldom leave.
#include "md-tables/i386/peepholes.h"

#include "gcc/pass.h"

namespace ra2ise {
namespace {

// Whether the insns that those peepholes would take along with INSN copy one register twice.
bool follows_twin_copies(rtx_insn *insn) {
  constexpr int reach = 3;
  std::set<unsigned> sources;
  for (int i = 0; i < reach && (insn = prev_nonnote_nondebug_insn_bb(insn)); i++)
    if (const_rtx set = NONJUMP_INSN_P(insn) ? PATTERN(insn) : pc_rtx;
        GET_CODE(set) == SET && REG_P(SET_DEST(set)) && !CONSTANT_P(SET_SRC(set))) {
      subrtx_iterator::array_type array;
      FOR_EACH_SUBRTX (part, array, SET_SRC(set), NONCONST)
        if (*part && REG_P(*part) && !fixed_regs[REGNO(*part)] &&
            !sources.insert(REGNO(*part)).second)
          return true;
    }
  return false;
}

// A USE takes no bytes, and no peephole matches across it.
void guard_conditional_moves() {
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (const_rtx set = NONJUMP_INSN_P(insn) ? single_set(insn) : nullptr;
        set && GET_CODE(SET_SRC(set)) == IF_THEN_ELSE && follows_twin_copies(insn))
      emit_insn_before(gen_rtx_USE(VOIDmode, stack_pointer_rtx), insn);
}

} // namespace

void register_peephole_guard() {
  add_pass({"ra2ise_peepholes", guard_conditional_moves, PASS_POS_INSERT_BEFORE, "peephole2"});
}

} // namespace ra2ise
