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

std::optional<int64_t> frame_offset_of(const_rtx mem) {
  poly_int64 offset;
  if (strip_offset(XEXP(mem, 0), &offset) != frame_pointer_rtx)
    return {};
  return offset;
}

struct SpillAccess {
  rtx_insn *insn;
  rtx *mem;
  int64_t offset;
};

std::vector<SpillAccess> find_spill_accesses() {
  std::vector<SpillAccess> accesses;
  const_tree spill_decl = get_spill_slot_decl(false);
  subrtx_ptr_iterator::array_type array;
  for (rtx_insn *insn = get_insns(); insn && spill_decl; insn = NEXT_INSN(insn)) {
    if (!INSN_P(insn))
      continue;
    for (rtx *root : {&PATTERN(insn), &REG_NOTES(insn)})
      FOR_EACH_SUBRTX_PTR(it, array, root, NONCONST) {
        if (!**it || !MEM_P(**it) || MEM_EXPR(**it) != spill_decl)
          continue;
        if (const std::optional<int64_t> offset = frame_offset_of(**it);
            offset && *offset < locals_edge)
          accesses.push_back({insn, *it, *offset});
      }
  }
  return accesses;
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
    if (const std::optional<int64_t> offset = frame_offset_of(slot);
        offset && *offset < locals_edge) {
      alignment = std::max<int64_t>(alignment, MEM_ALIGN(slot) / BITS_PER_UNIT);
      if (*offset >= locals_edge - reach)
        cut = std::min(cut, *offset);
    }
  const int64_t lift = -ROUND_DOWN(cut, alignment);
  if (cut == locals_edge || !reserve_above_locals(ROUND_UP(locals_edge + lift, UNITS_PER_WORD)))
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
