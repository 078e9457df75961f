#include "allocate/rewrite.h"

#include "model/slots.h"
#include "target/patterns.h"

#include "cfgbuild.h"
#include "rtl-error.h"

namespace ra2ise {
namespace {

class Rewriter {
public:
  Rewriter(const Body &body, const Network &network, const Solution &solution)
      : m_body(body), m_network(network), m_solution(solution), m_memory(body.values.size()),
        m_pseudos(body.values.size()) {}

  Rewrite run(const std::vector<Edit> &edits) {
    make_memory(edits);
    keep_pic_register();
    auto edit = edits.begin();
    for (InstrId id = 0; id < std::ssize(m_body.statements); id++) {
      start_sequence();
      for (; edit != edits.end() && edit->before == id; ++edit)
        add_edit(*edit);
      rtx_insn *stores = m_body.statements[id].insn ? rewrite_statement(id) : nullptr;
      rtx_insn *before = get_insns();
      end_sequence();
      insert(id, before, stores);
    }
    rewrite_debug_uses();
    return std::move(m_rewrite);
  }

private:
  machine_mode mode_of(ValueId id) const { return GET_MODE(m_body.values[id].reg); }

  // Whether an offset from the frame pointer can address all of SLOTS.
  static bool are_within_reach(const std::vector<Slot> &slots) {
    int64_t reach = get_frame_size();
    for (const Slot &slot : slots)
      reach += int64_t{2} * slot.bytes;
    reach = ROUND_UP(reach + 64, 16);
    return memory_address_p(
        SImode, plus_constant(Pmode, frame_pointer_rtx, FRAME_GROWS_DOWNWARD ? -reach : reach));
  }

  void make_memory(const std::vector<Edit> &edits) {
    for (ValueId id = 0; id < std::ssize(m_body.values); id++)
      if (m_body.values[id].backing != Value::slot)
        m_memory[id] = typical_memory(m_body.values[id], 0);
    // After a second return from setjmp, a slot must still hold the value that it held before.
    const bool share = !cfun->calls_setjmp && flag_ira_share_spill_slots;
    std::vector<Slot> slots = assign_slots(m_network, m_solution, edits, share);
    if (!frame_pointer_needed && FRAME_GROWS_DOWNWARD)
      std::ranges::reverse(slots);
    if (!are_within_reach(slots)) {
      // Reload makes the slots of pseudos that have no register, and their addresses too.
      for (const Slot &slot : slots)
        for (ValueId id : slot.values)
          m_memory[id] = make_pseudo(id, in_memory);
      return;
    }
    for (const Slot &slot : slots) {
      unsigned alignment = BITS_PER_UNIT;
      for (ValueId id : slot.values)
        alignment = std::max(alignment, spill_slot_alignment(mode_of(id)));
      rtx whole = assign_stack_local(BLKmode, slot.bytes, static_cast<int>(alignment));
      for (ValueId id : slot.values) {
        m_memory[id] = adjust_address_nv(copy_rtx(whole), mode_of(id), 0);
        set_mem_attrs_for_spill(m_memory[id]);
      }
    }
  }

  // Reload may add uses of the PIC pseudo, so that pseudo itself must be defined. LRA notices if
  // it then lives too long for its register.
  void keep_pic_register() {
    for (ValueId id = 0; id < std::ssize(m_body.values); id++)
      if (m_body.values[id].reg == pic_offset_table_rtx)
        for (NodeId node : m_network.nodes_of(id))
          if (m_network.node(node).role == Node::def && m_solution[node].in_register())
            return adopt(id, m_solution[node].place, pic_offset_table_rtx);
  }

  void adopt(ValueId id, Place lane, rtx pseudo) {
    m_pseudos[id].emplace_back(lane, pseudo);
    m_rewrite.registers.emplace_back(
        pseudo, lane == in_memory ? none : m_network.problem().kind_of(id).lanes()[lane].reg);
  }

  rtx make_pseudo(ValueId id, Place lane) {
    rtx model = m_body.values[id].reg;
    rtx pseudo = gen_reg_rtx(GET_MODE(model));
    ORIGINAL_REGNO(pseudo) = ORIGINAL_REGNO(model);
    REG_USERVAR_P(pseudo) = REG_USERVAR_P(model);
    REG_POINTER(pseudo) = REG_POINTER(model);
    REG_ATTRS(pseudo) = REG_ATTRS(model);
    adopt(id, lane, pseudo);
    return pseudo;
  }

  // One pseudo stands for a value in one lane throughout the function.
  rtx locate(ValueId id, Place place) {
    if (place == in_memory)
      return copy_rtx(m_memory[id]);
    if (m_body.values[id].backing == Value::scratch) {
      // Reload tells the prologue of the registers of pseudos only.
      const RegSet regs = m_network.problem().kind_of(id).regs(place);
      for (int reg : regs)
        df_set_regs_ever_live(reg, true);
      return gen_rtx_REG(mode_of(id), *regs);
    }
    for (auto [lane, pseudo] : m_pseudos[id])
      if (lane == place)
        return pseudo;
    return make_pseudo(id, place);
  }

  void add_edit(const Edit &edit) {
    if (edit.to != in_memory || m_body.values[edit.value].backing != Value::invariant)
      emit_insn(gen_rtx_SET(locate(edit.value, edit.to), locate(edit.value, edit.from)));
  }

  // Rewrites statement ID. If it has no legal form, its operands in memory go through pseudos
  // that reload will place: their loads join the current sequence, and their stores are returned.
  rtx_insn *rewrite_statement(InstrId id) {
    const Statement &statement = m_body.statements[id];
    const std::vector<Operand> &operands = m_network.problem().instructions[id].operands;
    rtx_insn *insn = statement.insn;
    std::vector<Place> places;
    for (NodeId node : m_network.operand_nodes(id))
      places.push_back(m_solution[node].place);
    const bool deleted =
        statement.vanishes || (!is_real_insn(insn) && !places.empty() && places[0] == in_memory);
    m_rewrite.originals[INSN_UID(insn)] = {PATTERN(insn), deleted};
    if (deleted || operands.empty())
      return nullptr;

    const bool is_legal = chosen_form(m_network, m_solution, id) != nullptr;
    std::vector<rtx> located;
    std::vector<rtx> stores;
    for (size_t k = 0; k < operands.size(); k++) {
      const auto [value, is_def, hint] = operands[k];
      const size_t first = std::ranges::find(operands, value, &Operand::value) - operands.begin();
      rtx x = locate(value, places[k]);
      if (!is_legal && GET_CODE(x) != SCRATCH &&
          (places[k] == in_memory || is_rewritten(id, value))) {
        rtx stand_in = first < k ? located[first] : make_pseudo(value, in_memory);
        if (is_def)
          stores.push_back(gen_rtx_SET(x, stand_in));
        else
          emit_insn(gen_rtx_SET(stand_in, x));
        x = stand_in;
      }
      located.push_back(x);
    }
    PATTERN(insn) = substitute(&PATTERN(insn), [&](rtx *loc) {
      const auto reference = std::ranges::find(statement.references, loc, &Reference::loc);
      const auto operand = std::ranges::find_if(operands, [&](const Operand &candidate) {
        return candidate.value == reference->value && candidate.is_def == reference->is_def;
      });
      return copy_rtx(located[operand - operands.begin()]);
    });
    start_sequence();
    for (rtx store : stores)
      emit_insn(store);
    rtx_insn *sequence = get_insns();
    end_sequence();
    return sequence;
  }

  bool is_rewritten(InstrId id, ValueId value) const {
    return std::ranges::count(m_network.problem().instructions[id].operands, value,
                              &Operand::value) > 1;
  }

  void insert(InstrId id, rtx_insn *before, rtx_insn *after) const {
    const Statement &statement = m_body.statements[id];
    if (!statement.insn) {
      const rtx_insn *previous = id > 0 ? m_body.statements[id - 1].insn : nullptr;
      if (before)
        emit_insn_after_setloc(before, BB_END(statement.block),
                               previous ? INSN_LOCATION(previous) : UNKNOWN_LOCATION);
      return;
    }
    if (before)
      emit_insn_before_setloc(before, statement.insn, INSN_LOCATION(statement.insn));
    if (after && control_flow_insn_p(statement.insn))
      error_for_asm(statement.insn, "ra2ise: no registers are left for the outputs of a jump");
    else if (after)
      emit_insn_after_setloc(after, statement.insn, INSN_LOCATION(statement.insn));
  }

  // Where VALUE is just after statement ID, or null.
  rtx locate_after(ValueId value, InstrId id) {
    auto [entry, is_new] = m_whereabouts.try_emplace(value);
    std::vector<std::pair<Span, Place>> &spans = entry->second;
    if (is_new) {
      for (NodeId node : m_network.nodes_of(value))
        for (const Span &span : m_network.spans(node))
          if (span.side != Span::input)
            spans.emplace_back(span, m_solution[node].place);
      std::ranges::sort(spans, {}, [](const auto &item) { return item.first.last; });
    }
    auto next =
        std::ranges::lower_bound(spans, id, {}, [](const auto &item) { return item.first.last; });
    if (next == spans.end() || next->first.first > id)
      return nullptr;
    // Debug insns must not bring a pseudo into being.
    for (auto [lane, pseudo] : m_pseudos[value])
      if (lane == next->second && lane != in_memory)
        return pseudo;
    return next->second == in_memory && m_body.values[value].backing != Value::scratch
               ? m_memory[value]
               : nullptr;
  }

  void rewrite_debug_uses() {
    for (const DebugUse &use : m_body.debug_uses) {
      bool is_known = true;
      std::function<rtx(rtx)> replace = [&](rtx x) -> rtx {
        if (!is_pseudo(x))
          return nullptr;
        auto entry = std::ranges::find(use.values, REGNO(x), &std::pair<unsigned, ValueId>::first);
        rtx place = entry == use.values.end() ? nullptr : locate_after(entry->second, use.after);
        is_known &= place != nullptr;
        return place ? copy_rtx(place) : x;
      };
      rtx location = simplify_replace_fn_rtx(
          INSN_VAR_LOCATION_LOC(use.insn), nullptr,
          [](rtx x, const_rtx, void *data) { return (*static_cast<decltype(replace) *>(data))(x); },
          &replace);
      INSN_VAR_LOCATION_LOC(use.insn) = is_known ? location : gen_rtx_UNKNOWN_VAR_LOC();
      df_insn_rescan(use.insn);
    }
  }

  const Body &m_body;
  const Network &m_network;
  const Solution &m_solution;
  Rewrite m_rewrite;
  std::vector<rtx> m_memory; // By value.
  std::vector<std::vector<std::pair<Place, rtx>>> m_pseudos;
  std::unordered_map<ValueId, std::vector<std::pair<Span, Place>>> m_whereabouts;
};

// Notes speak of the old pseudos, or promise reload what is no longer so.
void update_notes(rtx_insn *insn) {
  for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1)) {
    const reg_note kind = REG_NOTE_KIND(note);
    const_rtx set = kind == REG_EQUAL ? single_set(insn) : nullptr;
    if (kind == REG_EQUIV || kind == REG_INC || kind == REG_DEAD || kind == REG_UNUSED ||
        (kind == REG_EQUAL && !(set && REG_P(SET_DEST(set)) && CONSTANT_P(XEXP(note, 0)))))
      remove_note(insn, note);
  }
  if (AUTO_INC_DEC)
    add_auto_inc_notes(insn, PATTERN(insn));
}

} // namespace

Rewrite begin_rewrite(const Body &body, const Network &network, const Solution &solution,
                      const std::vector<Edit> &edits) {
  return Rewriter(body, network, solution).run(edits);
}

void finish_rewrite(const Rewrite &rewrite) {
  for (rtx_insn *next = get_insns(); next;) {
    rtx_insn *insn = std::exchange(next, NEXT_INSN(next));
    if (!NONDEBUG_INSN_P(insn))
      continue;
    auto entry = rewrite.originals.find(INSN_UID(insn));
    if (entry != rewrite.originals.end() && entry->second.pattern != PATTERN(insn)) {
      const bool folded = fold(entry->second.pattern, &PATTERN(insn));
      gcc_assert(folded);
      INSN_CODE(insn) = -1;
    }
    if ((entry != rewrite.originals.end() && entry->second.deleted) ||
        is_frame_self_copy(PATTERN(insn))) {
      delete_insn(insn);
      continue;
    }
    // Reload must find each insn recognised, since it first puts in registers that may not fit.
    const bool is_known = recog_memoized(insn) >= 0;
    // Not every mode has a move of its own.
    if (rtx set = PATTERN(insn); entry == rewrite.originals.end() && !is_known) {
      emit_insn_before_setloc(gen_move_insn(SET_DEST(set), SET_SRC(set)), insn,
                              INSN_LOCATION(insn));
      delete_insn(insn);
      continue;
    }
    update_notes(insn);
    df_insn_rescan(insn);
  }
}

} // namespace ra2ise
