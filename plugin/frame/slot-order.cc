#include "frame/slot-order.h"

#include "gcc/options.h"
#include "gcc/pass.h"

#include "gimple.h"
#include "gimple-iterator.h"
#include "gimple-walk.h"
#include "tree-dfa.h"
#include "ssa.h"
#include "varasm.h"

namespace ra2ise {
namespace {

// A displacement is short below this. Spills, saves and arguments take up to UNSURE bytes of that.
constexpr int64_t reach = 128;
constexpr int64_t unsure = 96;

// How many of the busiest slots are tried at every position in reach.
constexpr size_t slots_to_try = 8;

struct Variable {
  tree decl;
  int64_t alignment; // In bytes. GCC overwrites it with what the slot happens to have.
  std::vector<int64_t> references; // The offset of each within the variable.
};

// The variables that share one place in the frame.
struct Slot {
  std::vector<const Variable *> variables;
  std::vector<int64_t> references;
  int64_t size = 0;
  int64_t alignment = 1;
};

// The slots, starting with the one next to the register that they are reached through.
using Order = std::vector<const Slot *>;

// The locals of the function that is about to be expanded, by DECL_UID.
std::map<unsigned, Variable> variables;

rtx (*target_arg_pointer_hook)() = nullptr;

bool note_reference(gimple *, tree base, tree reference, void *) {
  if (!DECL_P(base) || !variables.contains(DECL_UID(base)))
    return false;
  poly_int64 offset = 0;
  if (!get_addr_base_and_unit_offset(
          TREE_CODE(reference) == ADDR_EXPR ? TREE_OPERAND(reference, 0) : reference, &offset))
    offset = 0;
  variables.at(DECL_UID(base)).references.push_back(offset);
  return false;
}

// Such a name gets a slot that no declaration shows.
bool has_name_in_memory() {
  unsigned version = 0;
  tree name = NULL_TREE;
  FOR_EACH_SSA_NAME (version, name, cfun) {
    if (!virtual_operand_p(name) && !use_register_for_decl(name))
      return true;
  }
  return false;
}

void survey_variables() {
  variables.clear();
  // The sanitizers order the frame for reasons of their own, as the stack protector does.
  if (!lever_enabled(Lever::slot_layout) || !size_metric() || flag_sanitize)
    return;
  for (tree decl : cfun->local_decls)
    if (VAR_P(decl) && !is_global_var(decl) && !DECL_HAS_VALUE_EXPR_P(decl) &&
        !is_gimple_reg(decl) && TREE_TYPE(decl) != error_mark_node)
      variables[DECL_UID(decl)] = {decl, LOCAL_DECL_ALIGNMENT(decl) / BITS_PER_UNIT, {}};
  if (variables.empty() || has_name_in_memory()) {
    variables.clear();
    return;
  }
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, cfun) {
    for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
      if (!gimple_clobber_p(gsi_stmt(at)))
        walk_stmt_load_store_addr_ops(gsi_stmt(at), nullptr, note_reference, note_reference,
                                      note_reference);
  }
}

// The slots that GCC has given out, from the far end of the frame. Returns nothing if the frame
// holds anything else.
std::vector<Slot> collect_slots() {
  if (crtl->stack_protect_guard || stack_slot_list)
    return {};

  std::map<int64_t, Slot> by_offset;
  for (const auto &[uid, variable] : variables) {
    rtx place = DECL_RTL_IF_SET(variable.decl);
    if (!place || !MEM_P(place))
      continue;
    poly_int64 offset;
    if (strip_offset(XEXP(place, 0), &offset) != virtual_stack_vars_rtx)
      return {};
    Slot &slot = by_offset[offset];
    slot.variables.push_back(&variable);
    std::ranges::copy(variable.references, std::back_inserter(slot.references));
    slot.size = std::max({slot.size, tree_to_shwi(DECL_SIZE_UNIT(variable.decl)), int64_t{1}});
    slot.alignment = std::max(slot.alignment, variable.alignment);
  }
  std::vector<Slot> slots;
  for (auto &[offset, slot] : by_offset)
    slots.push_back(std::move(slot));
  return slots;
}

// In proportion to the number of references that are likely to be short.
int64_t score(const Order &order, bool upward) {
  int64_t total = 0;
  int64_t start = 0;
  for (const Slot *slot : order) {
    if (start >= reach)
      break;
    for (const int64_t offset : slot->references) {
      const int64_t distance = start + (upward ? offset : slot->size - offset);
      total += std::clamp<int64_t>(reach - distance, 0, unsure);
    }
    start += slot->size;
  }
  return total;
}

// UPWARD says that addresses rise along the order.
Order best_order(const std::vector<Slot> &slots, bool upward) {
  Order order;
  for (const Slot &slot : slots)
    order.push_back(&slot);
  Order busiest = order;
  std::ranges::stable_sort(busiest, std::greater(),
                           [](const Slot *slot) { return slot->references.size(); });
  std::ranges::stable_sort(order, [](const Slot *first, const Slot *second) {
    return std::ssize(first->references) * second->size >
           std::ssize(second->references) * first->size;
  });

  // References per byte undervalue an array of which mostly the start is named.
  busiest.resize(std::min(busiest.size(), slots_to_try));
  for (const Slot *slot : busiest) {
    Order trial = order;
    std::erase(trial, slot);
    trial.insert(trial.begin(), slot);
    int64_t start = 0;
    for (size_t at = 0; at + 1 < trial.size() && start < reach; ++at) {
      if (score(trial, upward) > score(order, upward))
        order = trial;
      std::swap(trial[at], trial[at + 1]);
      start += trial[at]->size;
    }
  }
  return order;
}

// The offset of each of SLOTS, when they are given out from the top of the frame.
std::vector<int64_t> offsets_of(const Order &slots) {
  std::vector<int64_t> offsets;
  int64_t edge = 0;
  for (const Slot *slot : slots)
    offsets.push_back(edge = ROUND_DOWN(edge - slot->size, slot->alignment));
  return offsets;
}

void move_variable(tree decl, int64_t offset) {
  const unsigned bits = std::min<uint64_t>(DECL_ALIGN(decl), least_bit_hwi(offset) * BITS_PER_UNIT);
  rtx place = DECL_RTL(decl);
  XEXP(place, 0) = plus_constant(Pmode, virtual_stack_vars_rtx, offset);
  SET_DECL_ALIGN(decl, bits);
  set_mem_align(place, bits);
}

void order_slots() {
  const std::vector<Slot> slots = collect_slots();
  if (slots.empty())
    return;
  // Where the stack pointer moves by unknown amounts, only the frame pointer reaches the slots.
  const bool from_bottom = !cfun->calls_alloca && !cfun->calls_setjmp;
  Order order = best_order(slots, from_bottom);
  if (from_bottom)
    std::ranges::reverse(order);
  std::vector<int64_t> offsets = offsets_of(order);

  // A small frame is all in reach, and GCC's order wastes the least on alignment.
  if (-frame_offset <= reach - unsure || offsets.back() < frame_offset) {
    order.clear();
    for (auto slot = slots.rbegin(); slot != slots.rend(); ++slot)
      order.push_back(&*slot);
    offsets = offsets_of(order);
  }
  for (size_t index = 0; index < order.size(); ++index)
    for (const Variable *variable : order[index]->variables)
      move_variable(variable->decl, offsets[index]);
  // This also gives back the padding that GCC put below the last slot.
  frame_offset = ROUND_DOWN(offsets.back(), UNITS_PER_WORD);
  if (dump_file)
    fprintf(dump_file, "ra2ise: %zu slots ordered into %" PRId64 " bytes.\n", order.size(),
            -offsets.back());
}

// GCC offers no event between placing the locals and first using them, but it calls this hook
// there.
rtx order_slots_then_find_arguments() {
  if (currently_expanding_to_rtl && !variables.empty())
    order_slots();
  variables.clear();
  return target_arg_pointer_hook();
}

} // namespace

void register_slot_order() {
  add_pass({"ra2ise_survey", survey_variables, PASS_POS_INSERT_AFTER, "optimized", GIMPLE_PASS});
  target_arg_pointer_hook =
      std::exchange(targetm.calls.internal_arg_pointer, order_slots_then_find_arguments);
}

} // namespace ra2ise
