#include "select/pointers.h"

#include "select/cursor.h"
#include "select/price.h"

#include "cfgbuild.h"

namespace ra2ise::selection {
namespace {

constexpr size_t longest_run = 24;

// An insn's only reference to memory through the run's base, or a step of that base.
struct Use {
  int position;
  Word offset; // From where the base pointed at the start of the run. Of a step, where it then
               // points.
  int size;    // 0 for a step.
};

// New patterns for a run of insns, which read the register POINTER instead of their base.
struct Plan {
  rtx pointer = nullptr;
  rtx setup = nullptr; // Null if the pointer is the base itself, as it stands.
  std::vector<std::pair<int, rtx>> patterns; // By position. A null pattern deletes a step.
  rtx finish = nullptr;                      // Brings the base to where later insns expect it.
  int gain = 0;
};

std::vector<rtx *> references(rtx *pattern) {
  std::vector<rtx *> found;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (iter, array, pattern, NONCONST) {
    if (MEM_P(**iter))
      found.push_back(*iter);
  }
  return found;
}

class Rebaser {
public:
  Rebaser(Cursor &cursor, std::span<const rtx> pointers) : m_cursor(cursor), m_pointers(pointers) {}

  // The best plan for a run that starts at FIRST.
  Plan best_plan(int first) {
    Plan best;
    rtx pattern = PATTERN(m_cursor.at(first).insn);
    std::vector<rtx> bases;
    for (const rtx *mem : references(&pattern))
      if (const std::optional<Access> access = access_of(*mem))
        bases.push_back(access->base);
    m_base = m_cursor.at(first).set ? SET_DEST(m_cursor.at(first).set) : pc_rtx;
    if (REG_P(m_base) && GET_MODE(m_base) == Pmode && step_at(first))
      bases.push_back(m_base);
    for (rtx base : bases) {
      m_base = base;
      for (rtx pointer : m_pointers)
        if (Plan plan = plan_with(pointer, first); plan.gain > best.gain)
          best = std::move(plan);
    }
    return best;
  }

private:
  [[nodiscard]] bool goes_through_base(const_rtx mem) const {
    const std::optional<Access> access = access_of(mem);
    return access && REGNO(access->base) == REGNO(m_base);
  }

  // The use of the base by the insn at POSITION, if every mention of it there is that one access.
  [[nodiscard]] std::optional<Use> use_at(int position) const {
    const Effects &effects = m_cursor.at(position);
    if (!effects.set || effects.barrier || !effects.reads(REGNO(m_base)))
      return std::nullopt;
    rtx pattern = effects.set;
    const_rtx first = nullptr;
    int mentions = 0;
    for_each_register(pattern, [&](unsigned regno) { mentions += regno == REGNO(m_base) ? 1 : 0; });
    for (const rtx *mem : references(&pattern))
      if (goes_through_base(*mem) && (!first || rtx_equal_p(first, *mem))) {
        first = *mem;
        mentions--;
      }
    if (!first || mentions != 0)
      return std::nullopt;
    return Use{position, access_of(first)->offset, GET_MODE_SIZE(GET_MODE(first))};
  }

  // The constant that the insn at POSITION adds to the base, if that is all it does.
  [[nodiscard]] std::optional<Word> step_at(int position) const {
    const_rtx set = m_cursor.at(position).set;
    const_rtx sum = set ? SET_SRC(set) : nullptr;
    const bool is_step = sum && GET_CODE(sum) == PLUS && CONST_INT_P(XEXP(sum, 1)) &&
                         rtx_equal_p(SET_DEST(set), m_base) && rtx_equal_p(XEXP(sum, 0), m_base);
    return is_step ? std::optional(INTVAL(XEXP(sum, 1))) : std::nullopt;
  }

  // The longest run from FIRST that can go through POINTER, with nothing else touching it.
  [[nodiscard]] std::vector<Use> run_for(const_rtx pointer, int first) const {
    const bool in_place = REGNO(pointer) == REGNO(m_base);
    std::vector<Use> run;
    Word moved = 0;
    int end = first + 1;
    for (int position = first;
         position < std::min(end, m_cursor.size()) && run.size() < longest_run; position++) {
      const Effects &effects = m_cursor.at(position);
      const std::optional<Use> use = use_at(position);
      if (const std::optional<Word> step = in_place ? step_at(position) : std::nullopt)
        run.push_back({position, moved += *step, 0});
      else if ((effects.touches(REGNO(pointer)) && !(in_place && use)) ||
               effects.writes(REGNO(m_base)) || effects.barrier)
        break;
      else if (use)
        run.push_back({position, moved + use->offset, use->size});
      end = run.empty() ? end : run.back().position + Cursor::window;
    }
    while (!in_place && !run.empty() && is_needed_after(run.back(), pointer))
      run.pop_back();
    return run;
  }

  [[nodiscard]] bool is_needed_after(const Use &use, const_rtx reg) const {
    return m_cursor.needed_after(use.position, REGNO(reg)) != 0;
  }

  // An insn that keeps the flags and sets POINTER to FROM plus DISTANCE, or null.
  static rtx addition(rtx pointer, rtx from, Word distance) {
    return recognised(gen_rtx_SET(pointer, plus_constant(Pmode, from, distance)));
  }

  [[nodiscard]] rtx readdressed(const Use &use, rtx address) const {
    rtx pattern = copy_insn(PATTERN(m_cursor.at(use.position).insn));
    const std::vector<rtx *> mems = references(&pattern);
    int changed = 0;
    for (rtx *mem : mems)
      if (goes_through_base(*mem)) {
        *mem = replace_equiv_address_nv(*mem, copy_rtx(address));
        changed++;
      }
    // An insn that both reads and writes the memory would seem to move the pointer twice.
    return changed > 1 && side_effects_p(address) ? nullptr : recognised(pattern);
  }

  // The insn of USE through POINTER, which is at the offset AT. Unless it should STAY, it walks on.
  [[nodiscard]] rtx access_from(rtx pointer, Word &at, const Use &use, bool stay) const {
    if (HAVE_POST_INCREMENT && use.offset == at && !stay)
      if (rtx pattern = readdressed(use, gen_rtx_POST_INC(Pmode, pointer))) {
        at += use.size;
        return pattern;
      }
    if (HAVE_PRE_DECREMENT && use.offset == at - use.size)
      if (rtx pattern = readdressed(use, gen_rtx_PRE_DEC(Pmode, pointer))) {
        at -= use.size;
        return pattern;
      }
    return readdressed(use, plus_constant(Pmode, pointer, use.offset - at));
  }

  // PLAN, ending at LAST, with the base put right if it is still needed and is DISTANCE short.
  [[nodiscard]] Plan finished(Plan plan, const Use &last, Word distance) const {
    if (REGNO(plan.pointer) != REGNO(m_base) || distance == 0 || !is_needed_after(last, m_base))
      return plan;
    plan.finish = addition(m_base, m_base, distance);
    if (!plan.finish || control_flow_insn_p(m_cursor.at(last.position).insn))
      return {};
    plan.gain -= pattern_bytes(plan.finish);
    return plan;
  }

  // The plan in which POINTER starts at the offset START. It stops where it has gained most.
  Plan plan_from(rtx pointer, std::span<const Use> run, Word start) {
    Plan plan = {pointer, nullptr, {}, nullptr, 0};
    if (REGNO(pointer) != REGNO(m_base) || start != 0) {
      plan.setup = addition(pointer, m_base, start);
      if (!plan.setup)
        return {};
      plan.gain = -pattern_bytes(plan.setup);
    }
    Plan best;
    Word at = start;
    Word base_at = 0;
    for (size_t i = 0; i < run.size(); i++) {
      const Use &use = run[i];
      const bool stay = i + 1 < run.size() ? run[i + 1].offset == at : base_at <= at;
      rtx pattern = use.size == 0 ? nullptr : access_from(pointer, at, use, stay);
      if (use.size != 0 && !pattern)
        break;
      base_at = use.size == 0 ? use.offset : base_at;
      plan.patterns.emplace_back(use.position, pattern);
      plan.gain += m_cursor.bytes(use.position) - (pattern ? pattern_bytes(pattern) : 0);
      if (plan.gain > best.gain)
        if (Plan whole = finished(plan, use, base_at - at); whole.gain > best.gain)
          best = std::move(whole);
    }
    return best;
  }

  Plan plan_with(rtx pointer, int first) {
    const bool in_place = REGNO(pointer) == REGNO(m_base);

    const std::vector<Use> run = run_for(pointer, first);
    // Any other register that allows the same run is as good as the first.
    if (run.size() < (in_place ? 2 : 3) ||
        (!in_place && !m_tried.emplace(first, REGNO(m_base), run.size()).second))
      return {};
    std::set<Word> starts = {run[0].offset};
    if (HAVE_PRE_DECREMENT && run[1].offset < run[0].offset)
      starts.insert(run[0].offset + run[0].size);
    if (std::ranges::count(run, 0, &Use::size) != 0)
      starts.insert(0);
    Plan best;
    for (const Word start : starts)
      if (Plan plan = plan_from(pointer, run, start); plan.gain > best.gain)
        best = std::move(plan);
    return best;
  }

  Cursor &m_cursor;
  std::span<const rtx> m_pointers;
  rtx m_base = nullptr;
  std::set<std::tuple<int, unsigned, size_t>> m_tried;
};

void carry_out(const Plan &plan, const Cursor &cursor) {
  rtx_insn *first = cursor.at(plan.patterns.front().first).insn;
  if (dump_enabled_p())
    dump_printf_loc(MSG_NOTE, first, "late pointer run of %d accesses saves %d bytes\n",
                    static_cast<int>(plan.patterns.size()), plan.gain);

  if (plan.setup)
    emit_insn_before_setloc(plan.setup, first, INSN_LOCATION(first));
  rtx_insn *last = cursor.at(plan.patterns.back().first).insn;
  if (plan.finish)
    emit_insn_after_setloc(plan.finish, last, INSN_LOCATION(last));
  for (const auto &[position, pattern] : plan.patterns) {
    rtx_insn *insn = cursor.at(position).insn;
    forget_debug_uses(insn, REGNO(plan.pointer));
    if (!pattern) {
      delete_insn(insn);
      continue;
    }
    PATTERN(insn) = pattern;
    INSN_CODE(insn) = -1;
    remove_reg_equal_equiv_notes(insn);
    df_insn_rescan(insn);
    if (Effects(insn).writes(REGNO(plan.pointer)))
      add_reg_note(insn, REG_INC, plan.pointer);
  }
}

// Returns whether it changed anything from FIRST on, and then leaves FIRST at the changed insn.
bool rebase_next_run(Cursor cursor, std::span<const rtx> pointers, int &first) {
  Rebaser rebaser(cursor, pointers);
  for (; first < cursor.size(); first++)
    if (const Plan plan = rebaser.best_plan(first); plan.gain > 0) {
      carry_out(plan, cursor);
      return true;
    }
  return false;
}

} // namespace

void rebase_runs() {
  const reg_class bases = base_reg_class(word_mode, ADDR_SPACE_GENERIC, MEM, SCRATCH);
  std::vector<rtx> pointers;
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (TEST_HARD_REG_BIT(reg_class_contents[bases], regno) && is_spare(regno, Pmode))
      pointers.push_back(gen_rtx_REG(Pmode, regno));
  walk_blocks(Scope::off, [&](basic_block bb, const Needs &needs, const Knowledge &knowledge) {
    for (int first = 0; rebase_next_run(Cursor(bb, needs, knowledge), pointers, first);)
      continue;
    return knowledge;
  });
}

} // namespace ra2ise::selection
