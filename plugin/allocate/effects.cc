#include "allocate/effects.h"

#include "allocate/backing.h"
#include "target/patterns.h"

#include "rtlhash.h"

namespace ra2ise {
namespace {

Location hard_location(machine_mode mode, int first) {
  return {Location::registers, mode, hard_regno_nregs(first, mode), first};
}

Location single_register(int reg) { return {Location::registers, reg_raw_mode[reg], 1, reg}; }

bool is_tracked(int reg) {
  return !to_reg_set(fixed_reg_set).contains(reg) && reg != HARD_FRAME_POINTER_REGNUM;
}

const_rtx source_of(const_rtx pattern) {
  const_rtx set = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
  return GET_CODE(set) == SET ? SET_SRC(set) : nullptr;
}

} // namespace

EffectReader::EffectReader(const Rewrite &rewrite)
    : m_rewrite(rewrite), m_first_argument(max_reg_num()) {
  for (auto [pseudo, reg] : rewrite.registers)
    m_registers[REGNO(pseudo)] = reg;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
    auto entry = rewrite.originals.find(INSN_UID(insn));
    if (entry == rewrite.originals.end() || !entry->second.deleted)
      continue;
    if (const_rtx source = source_of(entry->second.pattern); source && argument_range(source))
      if (Location where = *locate(source); !std::ranges::count(m_arguments, where))
        m_arguments.push_back(where);
  }
}

std::optional<Location> EffectReader::locate(const_rtx x) {
  const machine_mode mode = GET_MODE(x);
  if (is_invariant(x)) {
    inchash::hash state;
    inchash::add_rtx(x, state);
    auto [first, last] = m_invariants.equal_range(state.end());
    auto found =
        std::find_if(first, last, [&](auto &entry) { return rtx_equal_p(entry.second.first, x); });
    if (found == last)
      found =
          m_invariants.emplace(state.end(), std::pair(x, static_cast<int>(m_invariants.size())));
    return Location{Location::invariant, mode, 1, found->second.second};
  }
  if (MEM_P(x)) {
    poly_int64 offset = 0;
    const_rtx base = strip_offset(XEXP(x, 0), &offset);
    if (!is_frame_register(base))
      return std::nullopt;
    return Location{base == arg_pointer_rtx ? Location::arguments : Location::frame, mode,
                    GET_MODE_SIZE(mode), offset};
  }
  if (!REG_P(x))
    return std::nullopt;
  if (HARD_REGISTER_P(x))
    return hard_location(mode, static_cast<int>(REGNO(x)));
  auto entry = m_registers.find(REGNO(x));
  if (entry == m_registers.end())
    return std::nullopt;
  return entry->second == none ? Location{Location::pseudo, mode, 1, REGNO(x)}
                               : hard_location(mode, entry->second);
}

void EffectReader::add(Effect effect) {
  effect.insn = m_insn;
  m_effects.push_back(effect);
}

void EffectReader::note_access(Symbol symbol, Location where, int access) {
  if (access & reads)
    add({.type = Effect::need, .symbol = symbol, .where = where});
  if (access & writes)
    m_written.emplace_back(symbol, where);
}

void EffectReader::note_hard_register(const_rtx reg, int access) {
  for (int regno : RegSet::range(static_cast<int>(REGNO(reg)), REG_NREGS(reg)))
    if (is_tracked(regno))
      note_access(regno, single_register(regno), access);
}

void EffectReader::note_memory(const_rtx mem, int access) {
  if (!argument_range(mem))
    return;
  const Location where = *locate(mem);
  for (int i = 0; i < std::ssize(m_arguments); i++)
    if (m_arguments[i].overlaps(where))
      note_access(m_first_argument + i, m_arguments[i], access);
}

// NOLINTNEXTLINE(misc-no-recursion)
void EffectReader::compare(const_rtx before, const_rtx after, int access) {
  if (is_pseudo(before)) {
    const std::optional<Location> where = locate(after);
    const bool mode_fits = GET_MODE(after) == GET_MODE(before) || GET_MODE(after) == VOIDmode;
    if (where && mode_fits && !(where->space == Location::invariant && (access & writes)))
      note_access(static_cast<Symbol>(REGNO(before)), *where, access);
    else if (GET_CODE(after) != SCRATCH || access != writes)
      add({Effect::mismatch});
    return;
  }
  const rtx_code code = GET_CODE(before);
  if (code != GET_CODE(after) || GET_MODE(before) != GET_MODE(after) ||
      ((REG_P(before) || CONSTANT_P(before)) && !rtx_equal_p(before, after)))
    return add({Effect::mismatch});
  if (REG_P(before))
    return note_hard_register(before, access);
  if (CONSTANT_P(before))
    return;
  if (MEM_P(before))
    note_memory(before, access);

  // How the first operand is accessed. All others are read.
  int first = reads;
  if (code == SET || code == CLOBBER)
    first = writes;
  else if (GET_RTX_CLASS(code) == RTX_AUTOINC)
    first = reads | writes;
  else if (code == SUBREG)
    first = access | (read_modify_subreg_p(before) ? reads : 0);
  else if (code == STRICT_LOW_PART || code == ZERO_EXTRACT)
    first = access | reads;
  else if (code == EXPR_LIST) // One of the registers of a call's result.
    first = access;
  const char *format = GET_RTX_FORMAT(code);
  for (int i = 0; format[i]; i++)
    if (format[i] == 'e' && XEXP(before, i))
      compare(XEXP(before, i), XEXP(after, i), i == 0 ? first : reads);
    else if (format[i] == 'E')
      for (int j = 0; j < XVECLEN(before, i); j++)
        compare(XVECEXP(before, i, j), XVECEXP(after, i, j), code == PARALLEL ? access : reads);
}

void EffectReader::read_new_insn() {
  const_rtx set = PATTERN(m_insn);
  const auto to = GET_CODE(set) == SET ? locate(SET_DEST(set)) : std::nullopt;
  const auto from = to ? locate(SET_SRC(set)) : std::nullopt;
  if (from && to && to->space != Location::invariant)
    add({.type = Effect::move, .where = *to, .from = *from});
  else
    add({Effect::mismatch});
}

void EffectReader::read_deleted_insn(const_rtx pattern) {
  const_rtx set = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
  if (!is_pseudo(XEXP(set, 0)))
    return add({Effect::mismatch});
  const auto symbol = static_cast<Symbol>(REGNO(XEXP(set, 0)));
  const_rtx source = source_of(set);
  if (!source)
    return add({.type = Effect::bind, .symbol = symbol});
  if (is_pseudo(source))
    return add(
        {.type = Effect::alias, .symbol = symbol, .source = static_cast<Symbol>(REGNO(source))});
  if (!is_invariant(source) && !argument_range(source))
    return add({Effect::mismatch});
  note_memory(source, reads);
  add({.type = Effect::bind, .symbol = symbol, .where = *locate(source)});
}

void EffectReader::read_kept_insn(const_rtx old_pattern) {
  m_written.clear();
  const_rtx pattern = PATTERN(m_insn);
  compare(old_pattern, pattern, reads);
  if (CALL_P(m_insn)) {
    for (const_rtx link = CALL_INSN_FUNCTION_USAGE(m_insn); link; link = XEXP(link, 1))
      if (GET_CODE(XEXP(link, 0)) != SET)
        compare(XEXP(link, 0), XEXP(link, 0), reads);
    // A tail call may pass on any argument that it does not overwrite.
    for (int i = 0; SIBLING_CALL_P(m_insn) && i < std::ssize(m_arguments); i++)
      note_access(m_first_argument + i, m_arguments[i], reads);
    add({Effect::call});
    for (int reg : to_reg_set(insn_callee_abi(m_insn).full_reg_clobbers()) &
                       RegSet::range(0, FIRST_PSEUDO_REGISTER))
      if (is_tracked(reg))
        add({.type = Effect::bind, .symbol = reg});
  }
  // After a copy, the destination holds all that the source does.
  const auto to = is_register_copy(old_pattern) ? locate(SET_DEST(pattern)) : std::nullopt;
  const auto from = to ? locate(SET_SRC(pattern)) : std::nullopt;
  if (to && from)
    add({.type = Effect::move, .where = *to, .from = *from});
  else
    for (auto [symbol, where] : m_written)
      add({.type = Effect::kill, .where = where});
  for (auto [symbol, where] : m_written) {
    auto clashes = [&, own = symbol, mine = where](const auto &other) {
      return other.first != own && !(is_argument(own) && is_argument(other.first)) &&
             other.second.overlaps(mine);
    };
    if (std::ranges::any_of(m_written, clashes))
      add({Effect::mismatch});
    add({.type = Effect::bind,
         .symbol = symbol,
         .where = GET_CODE(pattern) == CLOBBER ? Location() : where});
  }
}

std::vector<Effect> EffectReader::read(basic_block block) {
  m_effects.clear();
  m_insn = nullptr;
  if (bb_has_eh_pred(block)) {
    add({Effect::call});
    df_ref ref = nullptr;
    FOR_EACH_ARTIFICIAL_DEF (ref, block->index)
      if (const int reg = static_cast<int>(DF_REF_REGNO(ref)); is_tracked(reg))
        add({.type = Effect::bind, .symbol = reg, .where = single_register(reg)});
  }
  FOR_BB_INSNS (block, m_insn) {
    if (!NONDEBUG_INSN_P(m_insn))
      continue;
    auto entry = m_rewrite.originals.find(INSN_UID(m_insn));
    if (entry == m_rewrite.originals.end())
      read_new_insn();
    else if (entry->second.deleted)
      read_deleted_insn(entry->second.pattern);
    else
      read_kept_insn(entry->second.pattern);
  }
  return std::move(m_effects);
}

std::vector<Effect> EffectReader::on_entry() const {
  std::vector<Effect> effects;
  unsigned regno = 0;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (DF_LR_IN(single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun))), 0, regno,
                            iterator) {
    const int reg = static_cast<int>(regno);
    if (!HARD_REGISTER_NUM_P(regno))
      effects.push_back({.type = Effect::bind, .symbol = reg});
    else if (is_tracked(reg))
      effects.push_back({.type = Effect::bind, .symbol = reg, .where = single_register(reg)});
  }
  for (int i = 0; i < std::ssize(m_arguments); i++)
    effects.push_back(
        {.type = Effect::bind, .symbol = m_first_argument + i, .where = m_arguments[i]});
  return effects;
}

} // namespace ra2ise
