#include "frame/spills.h"

#include "gcc/options.h"
#include "gcc/pass.h"

namespace ra2ise {
namespace {

// The bytes of slots that short displacements from the frame pointer are sure to reach.
constexpr int64_t reach = 96;

// With fewer locals than this, the spills that they displace are the idle ones.
constexpr int64_t few_locals = 32;

// The offset below which the allocator's slots lie.
int64_t locals_edge = 0;

// The offset of MEM, if it lies below the locals.
std::optional<int64_t> far_offset(const_rtx mem) {
  poly_int64 offset;
  if (strip_offset(XEXP(mem, 0), &offset) != frame_pointer_rtx || offset >= locals_edge)
    return {};
  return offset;
}

std::optional<int64_t> spill_offset(const_rtx x) {
  const bool is_spill = x && MEM_P(x) && MEM_EXPR(x) && MEM_EXPR(x) == get_spill_slot_decl(false);
  return is_spill ? far_offset(x) : std::nullopt;
}

struct SpillAccess {
  rtx_insn *insn;
  rtx *mem;
  int64_t offset;
};

std::vector<SpillAccess> find_spill_accesses() {
  std::vector<SpillAccess> accesses;

  subrtx_ptr_iterator::array_type array;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
    if (!INSN_P(insn))
      continue;
    for (rtx *root : {&PATTERN(insn), &REG_NOTES(insn)})
      FOR_EACH_SUBRTX_PTR (it, array, root, NONCONST) {

        if (const std::optional<int64_t> offset = spill_offset(**it))
          accesses.push_back({insn, *it, *offset});
      }
  }
  return accesses;
}

// Whether some insn reaches below the locals otherwise than by an access to a spill slot.
bool has_other_far_address() {
  subrtx_iterator::array_type array;
  for (const rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (NONDEBUG_INSN_P(insn))
      FOR_EACH_SUBRTX (it, array, PATTERN(insn), NONCONST) {
        if (spill_offset(*it))
          it.skip_subrtxes();
        else if (GET_CODE(*it) == PLUS && XEXP(*it, 0) == frame_pointer_rtx &&
                 CONST_INT_P(XEXP(*it, 1)) && INTVAL(XEXP(*it, 1)) < locals_edge)
          return true;
      }
  return false;
}

// Gives back the far end of the frame, from where every slot has moved up by BYTES.
void shrink_frame(int64_t bytes) {
  frame_offset += bytes;
  for (frame_space **link = &crtl->frame_space_list; *link;)
    if ((*link)->start < locals_edge)
      *link = (*link)->next;
    else
      link = &(*link)->next;
}

void lift_spills() {
  if (!lever_enabled(Lever::slot_layout) || !size_metric() || !frame_pointer_needed ||
      crtl->stack_protect_guard || flag_sanitize || -locals_edge < few_locals ||
      -frame_offset <= reach)
    return;
  // The slots were allocated busiest first, so those from CUT upward are the ones to lift.
  int64_t cut = locals_edge;
  int64_t alignment = UNITS_PER_WORD;
  for (const_rtx slot : stack_slot_list)
    if (const std::optional<int64_t> offset = far_offset(slot)) {
      alignment = std::max<int64_t>(alignment, MEM_ALIGN(slot) / BITS_PER_UNIT);
      if (*offset >= locals_edge - reach)
        cut = std::min(cut, *offset);
    }
  const int64_t lift = -ROUND_DOWN(cut, alignment);
  if (cut == locals_edge || has_other_far_address() ||
      !reserve_above_locals(ROUND_UP(locals_edge + lift, UNITS_PER_WORD)))
    return;

  const int64_t vacated = ROUND_DOWN(locals_edge - cut, alignment);
  for (const auto &[insn, mem, offset] : find_spill_accesses()) {
    const int64_t moved = offset + (offset >= cut ? lift : vacated);
    *mem = replace_equiv_address_nv(*mem, plus_constant(Pmode, frame_pointer_rtx, moved));
    set_mem_attrs_for_spill(*mem);
    df_insn_rescan(insn);
  }
  shrink_frame(vacated);
  if (dump_file)
    fprintf(dump_file, "Lifted %" PRId64 " bytes of spills above %" PRId64 " of locals.\n",
            locals_edge - cut, -locals_edge);
}

} // namespace

void register_spill_passes() {
  add_pass({"ra2ise_locals", [] { locals_edge = frame_offset; }, PASS_POS_INSERT_BEFORE, "ira"});
  // IRA's data must survive until reload.
  add_pass({"ra2ise_spills", lift_spills, PASS_POS_INSERT_BEFORE, "reload", RTL_PASS,
            TODO_do_not_ggc_collect});
}

} // namespace ra2ise
