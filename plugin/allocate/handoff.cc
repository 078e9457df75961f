#include "allocate/handoff.h"

#include "target/patterns.h"

#include "ira.h"
#include "ira-int.h"
#include "lra.h"
#include "print-rtl.h"
#include "reload.h"

namespace ra2ise {
namespace {

// The state of the function when reload took over.
int first_repair_uid;
std::vector<std::pair<unsigned, int>> imposed;

// The number of registers that IRA has allocnos for.
int regs_known_to_ira;

// Old reload consults IRA's conflicts, which are of no use now.
void detach_reload_from_ira() {
  if (ira_conflicts_p) {
    ira_free(ira_spilled_reg_stack_slots);
    ira_finish_assign();
    ira_conflicts_p = false;
  }
  // ira_bad_reload_regno reads an allocno for any pseudo, without looking whether there is one.
  static ira_allocno blank;
  auto *map = static_cast<ira_allocno_t *>(ira_allocate(max_regno * sizeof(ira_allocno_t)));
  for (int regno = 0; regno < max_regno; regno++) {
    ira_allocno_t known = regno < regs_known_to_ira ? ira_regno_allocno_map[regno] : nullptr;
    map[regno] = known ? known : &blank;
  }
  ira_free(ira_regno_allocno_map);
  ira_regno_allocno_map = map;
}

// Within this, a displacement needs no reloading.
constexpr int max_disguised_frame = 16384;

// Old reload gives up eliminating the frame pointer when a push takes the address of a local, but
// not when it takes its contents. So each such push passes through reload as one of the contents.
std::vector<rtx_insn *> disguised_pushes;

// Volatile, or else reload might push a register that is known to hold the same.
rtx opaque_contents(rtx address) {
  rtx mem = gen_rtx_MEM(Pmode, address);
  MEM_VOLATILE_P(mem) = 1;
  return mem;
}

void disguise_frame_pushes() {
  disguised_pushes.clear();
  for (rtx_insn *insn = get_insns(); insn && !frame_pointer_needed; insn = NEXT_INSN(insn)) {
    rtx set = NONJUMP_INSN_P(insn) ? PATTERN(insn) : nullptr;
    if (set && GET_CODE(set) == SET && push_operand(SET_DEST(set), Pmode) && !MEM_P(SET_SRC(set)) &&
        (reg_mentioned_p(frame_pointer_rtx, SET_SRC(set)) ||
         reg_mentioned_p(arg_pointer_rtx, SET_SRC(set))) &&
        get_frame_size() < max_disguised_frame &&
        validate_change(insn, &SET_SRC(set), opaque_contents(SET_SRC(set)), false))
      disguised_pushes.push_back(insn);
  }
}

// The prologue saves only the registers that df believes to be in use.
void require_saves() {
  const RegSet preserved = RegSet::range(0, FIRST_PSEUDO_REGISTER) - to_reg_set(fixed_reg_set) -
                           to_reg_set(crtl->abi->full_reg_clobbers());
  for (int reg : preserved)
    for (df_ref def = DF_REG_DEF_CHAIN(reg); def && !df_regs_ever_live_p(reg);
         def = DF_REF_NEXT_REG(def))
      if (!DF_REF_IS_ARTIFICIAL(def) && !CALL_P(DF_REF_INSN(def)))
        fatal_error(DECL_SOURCE_LOCATION(current_function_decl),
                    "ra2ise: cannot allocate %qs: %s would not be saved", current_function_name(),
                    reg_names[reg]);
}

reg_class class_for(machine_mode mode, int reg) {
  if (reg == none)
    return SCALAR_INT_MODE_P(mode) ? GENERAL_REGS : ALL_REGS;
  const reg_class own = REGNO_REG_CLASS(reg);
  const reg_class wide = ira_allocno_class_translate[own];
  return wide == NO_REGS ? own : wide;
}

} // namespace

void forget_equivalences() {
  regs_known_to_ira = max_reg_num();
  std::fill_n(ira_reg_equiv, ira_reg_equiv_len, ira_reg_equiv_s{});
  for (unsigned regno = 0; regno < vec_safe_length(reg_equivs); regno++)
    (*reg_equivs)[regno] = {};
}

void impose(const Rewrite &rewrite) {
  if (!ira_use_lra_p)
    disguise_frame_pushes();
  df_note_add_problem();
  df_analyze();
  max_regno = max_reg_num();
  resize_reg_info();
  regstat_free_n_sets_and_refs();
  regstat_free_ri();
  regstat_init_n_sets_and_refs();
  regstat_compute_ri();
  ira_expand_reg_equiv();
  grow_reg_equivs();

  std::fill(reg_renumber + FIRST_PSEUDO_REGISTER, reg_renumber + max_regno, -1);
  imposed.clear();
  for (auto [pseudo, reg] : rewrite.registers) {
    const reg_class within = class_for(GET_MODE(pseudo), reg);
    setup_reg_classes(static_cast<int>(REGNO(pseudo)), within, NO_REGS, within);
    reg_renumber[REGNO(pseudo)] = static_cast<short>(reg);
    imposed.emplace_back(REGNO(pseudo), reg);
  }
  caller_save_needed = 0;
  if (ira_use_lra_p)
    lra_simple_p = true; // There are no reloads to inherit from or to rematerialise.
  else
    detach_reload_from_ira();
  first_repair_uid = get_max_uid();
}

int take_back() {
  for (rtx_insn *push : std::exchange(disguised_pushes, {})) {
    if (push->deleted() || !INSN_P(push))
      continue;
    rtx *source = &SET_SRC(PATTERN(push));
    const bool restored = MEM_P(*source) && validate_change(push, source, XEXP(*source, 0), false);
    gcc_assert(restored);
  }

  require_saves();
  int repairs = 0;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (NONJUMP_INSN_P(insn) && is_real_insn(insn) && INSN_UID(insn) >= first_repair_uid) {
      repairs++;
      if (dump_file)
        dump_insn_slim(dump_file, insn);
    }
  for (auto [regno, reg] : imposed)
    if (reg_renumber[regno] != reg) {
      repairs++;
      if (dump_file)
        fprintf(dump_file, "r%u moved from %d to %d\n", regno, reg, reg_renumber[regno]);
    }
  return repairs;
}

} // namespace ra2ise
