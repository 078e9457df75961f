#include "select/pointers.h"

#include "select/cursor.h"
#include "select/price.h"

namespace ra2ise {
namespace {

constexpr size_t longest_run = 24;

// An insn's only reference to memory through the run's base.
struct Use {
  int position;
  Word offset;
  int size;
};

// New patterns for a run of insns, which read the register POINTER instead of their base.
struct Plan {
  rtx pointer = nullptr;
  rtx setup = nullptr; // Null if the pointer is the base itself, as it stands.
  std::vector<std::pair<int, rtx>> patterns;
  int gain = 0;
};

std::vector<rtx *> references(rtx *pattern) {
  std::vector<rtx *> found;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR(iter, array, pattern, NONCONST) {
    if (MEM_P(**iter))
      found.push_back(*iter);
  }
  return found;
}

class Rebaser {
public:
  explicit Rebaser(Cursor &cursor) : m_cursor(cursor) {}

  // The best plan for a run that starts at FIRST.
  Plan best_plan(int first) {
    Plan best;
    rtx pattern = PATTERN(m_cursor.at(first).insn);
    for (const rtx *mem : references(&pattern)) {
      const std::optional<Access> access = access_of(*mem);
      if (!access)
        continue;
      m_base = access->base;
      for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++) {
        const Plan plan = is_pointer(regno) ? plan_with(gen_rtx_REG(Pmode, regno), first) : Plan{};
        if (plan.gain > best.gain)
          best = plan;
      }
    }
    return best;
  }

private:
  static bool is_pointer(unsigned regno) {
    const reg_class bases = base_reg_class(word_mode, ADDR_SPACE_GENERIC, MEM, SCRATCH);
    return TEST_HARD_REG_BIT(reg_class_contents[bases], regno) && is_spare(regno, Pmode);
  }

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

  // The longest run from FIRST that can go through POINTER, with nothing else touching it.
  [[nodiscard]] std::vector<Use> run_for(const_rtx pointer, int first) const {
    const bool in_place = REGNO(pointer) == REGNO(m_base);
    std::vector<Use> run;
    for (int position = first;
         position < m_cursor.size() && run.size() < longest_run &&
         position < (run.empty() ? first + 1 : run.back().position + Cursor::window);
         position++) {
      const Effects &effects = m_cursor.at(position);
      const std::optional<Use> use = use_at(position);
      if ((effects.touches(REGNO(pointer)) && !(in_place && use)) ||
          effects.writes(REGNO(m_base)) || effects.barrier)
        break;
      if (use)
        run.push_back(*use);
    }
    while (!run.empty() && m_cursor.needed_after(run.back().position, REGNO(pointer)) != 0)
      run.pop_back();
    return run;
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
    return changed > 1 && side_effects_p(address) ? nullptr : completed(pattern);
  }

  // The plan in which POINTER starts at the offset START. It stops where it has gained most.
  Plan plan_from(rtx pointer, std::span<const Use> run, Word start) {
    Plan plan = {pointer, nullptr, {}, 0};
    const bool in_place = REGNO(pointer) == REGNO(m_base);
    if (!in_place || start != 0) {
      plan.setup = completed(gen_rtx_SET(pointer, plus_constant(Pmode, m_base, start)));
      if (!plan.setup || !lone_set(plan.setup) || GET_CODE(plan.setup) == PARALLEL)
        return {};
      plan.gain = -pattern_bytes(plan.setup);
    }
    Plan best;
    Word at = start;
    for (size_t i = 0; i < run.size(); i++) {
      const Use &use = run[i];
      rtx pattern = nullptr;
      if (HAVE_POST_INCREMENT && use.offset == at && i + 1 < run.size() &&
          run[i + 1].offset != at && (pattern = readdressed(use, gen_rtx_POST_INC(Pmode, pointer))))
        at += use.size;
      else if (HAVE_POST_INCREMENT && use.offset == at - use.size &&
               (pattern = readdressed(use, gen_rtx_PRE_DEC(Pmode, pointer))))
        at -= use.size;
      else if (!(pattern = readdressed(use, plus_constant(Pmode, pointer, use.offset - at))))
        break;
      plan.patterns.emplace_back(use.position, pattern);
      plan.gain += m_cursor.bytes(use.position) - pattern_bytes(pattern);
      if (plan.gain > best.gain && (!in_place || i + 1 == run.size()))
        best = plan;
    }
    return best;
  }

  Plan plan_with(rtx pointer, int first) {
    const std::vector<Use> run = run_for(pointer, first);
    const size_t shortest = REGNO(pointer) == REGNO(m_base) ? 2 : 3;
    // Any other register that allows the same run is as good as the first.
    if (run.size() < shortest || (REGNO(pointer) != REGNO(m_base) &&
                                  !m_tried.emplace(first, REGNO(m_base), run.size()).second))
      return {};
    Plan best = plan_from(pointer, run, run[0].offset);
    if (HAVE_POST_INCREMENT && run[1].offset < run[0].offset)
      if (Plan downwards = plan_from(pointer, run, run[0].offset + run[0].size);
          downwards.gain > best.gain)
        best = downwards;
    return best;
  }

  Cursor &m_cursor;
  rtx m_base = nullptr;
  std::set<std::tuple<int, unsigned, size_t>> m_tried;
};

void carry_out(const Plan &plan, const Cursor &cursor) {
  rtx_insn *first = cursor.at(plan.patterns.front().first).insn;
  if (dump_enabled_p())
    dump_printf_loc(MSG_NOTE, first, "late pointer run of %d accesses saves %d bytes\n",
                    static_cast<int>(plan.patterns.size()), plan.gain);
  forget_debug_uses(first, REGNO(plan.pointer));
  if (plan.setup)
    emit_insn_before_setloc(plan.setup, first, INSN_LOCATION(first));
  for (const auto &[position, pattern] : plan.patterns) {
    rtx_insn *insn = cursor.at(position).insn;
    PATTERN(insn) = pattern;
    INSN_CODE(insn) = -1;
    remove_reg_equal_equiv_notes(insn);
    df_insn_rescan(insn);
    if (Effects(insn).writes(REGNO(plan.pointer)))
      add_reg_note(insn, REG_INC, plan.pointer);
  }
}

// Returns whether it changed anything from FIRST on, and then leaves FIRST at the changed insn.
bool rebase_next_run(Cursor cursor, int &first) {
  Rebaser rebaser(cursor);
  for (; first < cursor.size(); first++)
    if (const Plan plan = cursor.at(first).loads ? rebaser.best_plan(first) : Plan{};
        plan.gain > 0) {
      carry_out(plan, cursor);
      return true;
    }
  return false;
}

} // namespace

void rebase_runs() {
  walk_blocks(Scope::off, [](basic_block bb, const Needs &needs, const Knowledge &knowledge) {
    for (int first = 0; rebase_next_run(Cursor(bb, needs, knowledge), first);)
      continue;
    return knowledge;
  });
}

} // namespace ra2ise
