#include "select/rewrite.h"

#include "select/price.h"

namespace ra2ise::selection {
namespace {

// The registers that end up with other values than they would without the tile, not counting those
// of inner insns.
std::set<unsigned> ruined_by(const Instance &instance, const Match &match, const Cursor &cursor) {
  const std::set<unsigned> written = instance.written();
  std::set<unsigned> ruined = written;
  for (const int position : std::vector(match.statements.rbegin(), match.statements.rend())) {
    const_rtx result = written_register(SET_DEST(cursor.at(position).set));
    if (result && (position == cursor.position() || written.contains(REGNO(result))))
      ruined.erase(REGNO(result));
    else if (result)
      ruined.insert(REGNO(result));
  }

  return ruined;
}

class Site {
public:
  Site(const Match &match, const Cursor &cursor) : m_match(match), m_cursor(cursor) {}

  [[nodiscard]] Surroundings surroundings() const {
    return {std::bind_front(&Site::scratch, this), std::bind_front(&Site::relatives, this),
            std::bind_front(&Site::holders, this)};
  }

  [[nodiscard]] bool admits(const Instance &instance) const {
    return std::ranges::all_of(ruined_by(instance, m_match, m_cursor), [&](unsigned regno) {
      return is_dead(regno) && !is_reserved(regno);
    });
  }

  [[nodiscard]] std::optional<int> bytes(const Instance &instance) const {
    if (reload_completed)
      return instance.bytes();
    int total = 0;
    for (rtx pattern : instance.patterns) {
      const std::optional<int> one =
          likely_bytes(pattern, [&](const_rtx reg) { return is_dead(REGNO(reg)); });
      if (!one)
        return std::nullopt;
      total += *one;
    }
    return total;
  }

private:
  // Flags and carries are fixed registers too, but their liveness tells the whole truth.
  static bool is_reserved(unsigned regno) {
    return HARD_REGISTER_NUM_P(regno) &&
           TEST_HARD_REG_BIT(reg_class_contents[GENERAL_REGS], regno) &&
           !is_spare(regno, word_mode);
  }

  // Whether REGNO is dead from the sequence's place onwards.
  [[nodiscard]] bool is_dead(unsigned regno) const {
    return m_cursor.needed_after(m_cursor.position(), regno) == 0 &&
           !any_kept(m_match, m_cursor, m_match.place,
                     [&](const Effects &other) { return other.touches(regno); });
  }

  [[nodiscard]] rtx scratch(reg_class rclass, machine_mode mode, const Operands &operands) const {
    for (unsigned regno = 0; reload_completed && regno < FIRST_PSEUDO_REGISTER; regno++)
      if (TEST_HARD_REG_BIT(reg_class_contents[rclass], regno) && is_dead(regno) &&
          is_spare(regno, mode) && std::ranges::none_of(operands, [&](const Operand &operand) {
            return operand.x && refers_to_regno_p(regno, operand.x);
          }))
        return gen_rtx_REG(mode, regno);
    return nullptr;
  }

  // Adds REGNO to FOUND if a sequence can read it. Before allocation it cannot: which values stay
  // in registers is the allocator's choice.
  void offer(unsigned regno, machine_mode mode, std::vector<Operand> &found) const {
    const int root = m_cursor.position();
    if (!reload_completed || m_cursor.writer(regno, root) >= std::ranges::min(m_match.removed) ||
        (side_effects_p(m_cursor.at(root).set) && m_cursor.at(root).writes(regno)) ||
        !targetm.hard_regno_mode_ok(regno, mode))
      return;
    rtx reg = gen_rtx_REG(mode, regno);
    found.push_back({reg, 0, m_cursor.knowledge().of(reg, 0), m_cursor.needed_after(root, regno)});
  }

  [[nodiscard]] std::vector<Operand> relatives(const Operand &of, machine_mode mode) const {
    std::vector<Operand> found;
    for (const unsigned regno : m_cursor.knowledge().relatives(of.fact))
      offer(regno, mode, found);
    // A register that only the removed insns overwrite still has its earlier value.
    const int first = std::ranges::min(m_match.removed);
    rtx dest = SET_DEST(m_cursor.at(first).set);
    if (reload_completed && first != m_cursor.position() && REG_P(dest) && GET_MODE(dest) == mode &&
        !any_kept(m_match, m_cursor, first,
                  [&](const Effects &other) { return other.writes(REGNO(dest)); })) {
      const Fact fact = m_cursor.knowledge().before(dest, 0, first);
      if (fact.value.known() && fact.value.base == of.fact.value.base)
        found.push_back({dest, 0, fact, m_cursor.needed_after(m_cursor.position(), REGNO(dest))});
    }
    return found;
  }

  [[nodiscard]] std::vector<Operand> holders(reg_class rclass, machine_mode mode) const {
    std::vector<Operand> found;
    for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
      if (TEST_HARD_REG_BIT(reg_class_contents[rclass], regno) && is_ordinary(regno_reg_rtx[regno]))
        offer(regno, mode, found);
    return found;
  }

  const Match &m_match;
  const Cursor &m_cursor;
};

// Whether the bits of the root's destination that lie outside its mode are read. They have no
// meaning in RTL, so only the machine's own instruction can be trusted with them.
bool has_hidden_result(const Cursor &cursor) {
  const_rtx dest = SET_DEST(cursor.at(cursor.position()).set);
  return reload_completed && REG_P(dest) && SCALAR_INT_MODE_P(GET_MODE(dest)) &&
         GET_MODE_SIZE(GET_MODE(dest)) < GET_MODE_SIZE(SImode) &&
         (cursor.needed_after(cursor.position(), REGNO(dest)) & ~GET_MODE_MASK(GET_MODE(dest))) !=
             0;
}

void remove(rtx_insn *insn) {
  const_rtx reg = written_register(SET_DEST(lone_set(PATTERN(insn))));
  if (reg && !HARD_REGISTER_P(reg))
    remove_reg_equal_equiv_notes_for_regno(REGNO(reg));
  delete_insn(insn);
}

// The last pattern takes over INSN itself, and so the notes of a branch or a push.
void replace(rtx_insn *insn, const std::vector<rtx> &patterns) {
  for (rtx pattern : std::span(patterns).first(patterns.size() - 1))
    emit_insn_before_setloc(pattern, insn, INSN_LOCATION(insn));
  PATTERN(insn) = patterns.back();
  INSN_CODE(insn) = -1;
  remove_reg_equal_equiv_notes(insn);
  df_insn_rescan(insn);
}

void update_debug_insns(const Rewrite &rewrite, const Cursor &cursor) {
  const Match &match = rewrite.match;
  for (const int position : match.removed) {
    const Effects &effects = cursor.at(position);
    const_rtx reg = written_register(SET_DEST(effects.set));
    if (reg && (position != cursor.position() ||
                (~cursor.needed_after(position, REGNO(reg)) & GET_MODE_MASK(GET_MODE(reg))) != 0))
      forget_debug_uses(effects.insn, REGNO(reg));
  }
  for (const unsigned regno : ruined_by(rewrite.instance, match, cursor))
    forget_debug_uses(cursor.at(match.place).insn, regno);
}

} // namespace

std::optional<Rewrite> best_rewrite(const Attempt &attempt, Cursor &cursor) {
  const std::optional<Match> found = match(*attempt.tile, cursor, attempt.through_copies);
  if (!found || has_hidden_result(cursor))
    return std::nullopt;
  const Site site(*found, cursor);
  const Surroundings surroundings = site.surroundings();
  std::optional<Rewrite> best;
  for (const Sequence &sequence : attempt.tile->sequences) {
    if (!is_allowed(sequence))
      continue;
    for (Instance &instance : instantiate(*attempt.tile, sequence, found->operands, surroundings)) {
      const std::optional<int> bytes = site.admits(instance) ? site.bytes(instance) : std::nullopt;
      if (bytes && (!best || -*bytes > best->gain))
        best = {attempt, *found, std::move(instance), -*bytes};
    }
  }
  for (const int position : best ? found->removed : std::vector<int>())
    best->gain += cursor.bytes(position);
  return best;
}

void commit(const Rewrite &rewrite, Cursor &cursor) {
  const Match &match = rewrite.match;
  if (dump_enabled_p())
    dump_printf_loc(MSG_NOTE, cursor.at(cursor.position()).insn,
                    "%s tile %s covers %d insns and saves %d bytes\n",
                    reload_completed ? "late" : "early", rewrite.attempt.tile->name,
                    static_cast<int>(match.removed.size()), rewrite.gain);
  update_debug_insns(rewrite, cursor);
  for (const int position : match.removed) {
    if (position == match.place && !rewrite.instance.patterns.empty())
      replace(cursor.at(position).insn, rewrite.instance.patterns);
    else
      remove(cursor.at(position).insn);
  }
  cursor.advance_over_changes(std::ranges::min(match.removed));
}

} // namespace ra2ise::selection
