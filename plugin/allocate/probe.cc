#include "allocate/probe.h"

#include "target/metric.h"
#include "target/patterns.h"
#include "target/sizes.h"

#include "ira.h"
#include "output.h"
#include "reload.h"
#include "rtlanal.h"

namespace ra2ise {
namespace {

// Beyond this many combinations of encodings, one register stands for all.
constexpr size_t max_combinations = 128;

RegSet shifted(RegSet regs, int distance) {
  RegSet result;
  for (int reg : regs)
    if (reg + distance >= 0 && reg + distance < RegSet::capacity)
      result.add(reg + distance);
  return result;
}

RegSet hard_registers_in(const_rtx x, const std::vector<rtx> &except) {
  RegSet regs;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    if (*part && REG_P(*part) && HARD_REGISTER_P(*part) && !std::ranges::count(except, *part))
      regs |= RegSet::range(REGNO(*part), REG_NREGS(*part));
  return regs;
}

// Those of FIRSTS at which a value of MODE stays clear of TAKEN.
RegSet firsts_outside(machine_mode mode, RegSet firsts, RegSet taken) {
  for (int first : firsts)
    if (registers_of(mode, first).overlaps(taken))
      firsts -= RegSet::range(first);
  return firsts;
}

bool contains(const_rtx x, const_rtx reg) {
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    if (*part == reg)
      return true;
  return false;
}

bool is_strictly_valid(rtx address, machine_mode mode) {
  rtx copy = address;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &address, NONCONST)
    if (SUBREG_P(**part) && copy == address)
      copy = copy_rtx(address);
  if (copy != address)
    FOR_EACH_SUBRTX_PTR (part, array, &copy, NONCONST)
      if (SUBREG_P(**part))
        **part = gen_raw_REG(GET_MODE(**part), subreg_regno(**part));
  return strict_memory_address_p(mode, copy);
}

} // namespace

Probe::Probe(const Sketch &sketch, uint64_t in_memory, bool rigid)
    : m_sketch(sketch), m_insn(as_a<rtx_insn *>(shallow_copy_rtx(sketch.insn))),
      m_is_asm(asm_noperands(PATTERN(sketch.insn)) >= 0), m_regs(sketch.operands.size()) {
  SET_PREV_INSN(m_insn) = SET_NEXT_INSN(m_insn) = nullptr;
  BLOCK_FOR_INSN(m_insn) = nullptr;
  for (int k = 0; k < std::ssize(m_regs); k++) {
    const Sketch::Operand &operand = sketch.operands[k];
    const bool memory = in_memory >> k & 1;
    m_base.places.push_back({memory ? RegSet() : operand.firsts, memory});
    if (memory)
      continue;
    if (operand.firsts.empty())
      return;
    // match_scratch takes a hard register but no pseudo.
    const bool tied = rigid && operand.use != none;
    const int number = GET_CODE(operand.memory) == SCRATCH
                           ? *operand.firsts
                           : LAST_VIRTUAL_REGISTER + 1 + (tied ? operand.use : k);
    m_regs[k] = gen_raw_REG(GET_MODE(operand.reg), number);
    REG_POINTER(m_regs[k]) = REG_POINTER(operand.reg);
    if (tied)
      m_base.relations.push_back({Relation::tie, int8_t(operand.use), int8_t(k), 0});
  }
  rtx pattern = substitute(&PATTERN(sketch.insn), [&](rtx *loc) {
    const int k = std::ranges::find(sketch.occurrences, loc, &Sketch::Occurrence::loc)->operand;
    return m_regs[k] ? m_regs[k] : copy_rtx(sketch.operands[k].memory);
  });
  if (in_memory && !fold(PATTERN(sketch.insn), &pattern))
    return;
  PATTERN(m_insn) = pattern;
  m_vanishes = is_frame_self_copy(pattern);
  m_code = m_vanishes ? 0 : recognise();
  if (m_code != none && !m_vanishes && eliminate(&PATTERN(m_insn)))
    m_code = recognise();
}

int Probe::recognise() {
  if (m_is_asm)
    return 0;
  INSN_CODE(m_insn) = recog(PATTERN(m_insn), m_insn, nullptr);
  return INSN_CODE(m_insn) < 0 ? none : INSN_CODE(m_insn);
}

// The operand that X is, or is a subreg of, or none.
int Probe::operand_in(const_rtx x) const {
  auto found = std::ranges::find(m_regs, SUBREG_P(x) ? SUBREG_REG(x) : x);
  return found == m_regs.end() ? none : static_cast<int>(found - m_regs.begin());
}

// Confines the operands in the address at LOC, which is that of MEM unless MEM is null. Those at
// CONSTRAINED obey a constraint of their own instead.
void Probe::restrict_address(rtx *loc, rtx mem, const std::vector<rtx *> &constrained) {
  std::vector<rtx *> terms;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, loc, NONCONST)
    if (std::ranges::count(constrained, *part) || MEM_P(**part)) {
      part.skip_subrtxes();
    } else if (operand_in(**part) != none) {
      terms.push_back(*part);
      part.skip_subrtxes();
    }
  if (terms.empty())
    return;
  const machine_mode mode = mem ? GET_MODE(mem) : VOIDmode;
  m_addresses.emplace_back(*loc, mode);

  // Reload takes any valid address, which pricing tests for. LRA goes by its own reading.
  address_info parts = {};
  if (ira_use_lra_p && mem)
    decompose_mem_address(&parts, mem);
  else if (ira_use_lra_p)
    decompose_lea_address(&parts, loc);
  for (rtx *term : terms) {
    reg_class allowed = GENERAL_REGS;
    if (parts.base_term && strip_subreg(*parts.base_term) == strip_subreg(*term))
      allowed = base_reg_class(parts.mode, parts.as, parts.base_outer_code, get_index_code(&parts));
    else if (VECTOR_MODE_P(GET_MODE(*term)))
      allowed = ALL_REGS;
    else if (parts.index_term)
      allowed = INDEX_REG_CLASS;
    const int k = operand_in(*term);
    m_in_address |= uint64_t{1} << k;
    m_base.places[k].firsts =
        firsts_within(*term, m_base.places[k].firsts, class_registers(allowed));
  }
}

void Probe::restrict_addresses(const Constraints &constraints) {
  std::vector<rtx *> constrained;
  std::vector<rtx *> addresses;
  const std::vector<Choice> choices = constraints.choices();
  for (int i = 0; i < constraints.operand_count(); i++) {
    auto any_rule = [&](auto test) {
      return std::ranges::any_of(choices, [&](Choice c) { return test(constraints.rule(c, i)); });
    };
    if (operand_in(*constraints.loc(i)) == none) {
      if (!MEM_P(*constraints.loc(i)) && any_rule([](const auto &rule) { return rule.is_address; }))
        addresses.push_back(constraints.loc(i));
    } else if (any_rule([](const auto &rule) { return !rule.anything_ok; })) {
      constrained.push_back(constraints.loc(i));
      for (auto [dup, operand] : constraints.dups())
        if (operand == i)
          constrained.push_back(dup);
    }
  }
  for (rtx *address : addresses)
    restrict_address(address, nullptr, constrained);
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &PATTERN(m_insn), NONCONST) {
    rtx x = **part;
    if (x && MEM_P(x))
      restrict_address(&XEXP(x, 0), x, constrained);
    else if (int k = x && SUBREG_P(x) ? operand_in(x) : none; k != none)
      m_base.places[k].firsts = firsts_within(x, m_base.places[k].firsts, RegSet::all());
  }
}

// Makes FORM demand that A and B be the same place. Returns false if they cannot be.
bool Probe::apply_match(rtx a, rtx b, RegisterForm &form) const {
  if (operand_in(a) == none)
    std::swap(a, b);
  const int first = operand_in(a);
  const int second = operand_in(b);
  if (first == none)
    return operands_match_p(a, b);
  RegSet &firsts = form.places[first].firsts;
  if (firsts.empty() || !REG_P(strip_subreg(b)))
    return false;
  const int sample = *firsts;
  const int lead = matching_register(a, sample) - sample;
  if (second == none) {
    const int wanted = matching_register(b, REGNO(strip_subreg(b))) - lead;
    firsts &= wanted < 0 ? RegSet() : RegSet::range(wanted);
    return true;
  }
  if (form.places[second].firsts.empty())
    return false;
  const int other = *form.places[second].firsts;
  const int offset = lead - (matching_register(b, other) - other);
  if (first != second)
    form.relations.push_back({Relation::tie, int8_t(first), int8_t(second), int8_t(offset)});
  return first != second || offset == 0;
}

// Keeps the operand at POSITION, which is written early, away from everything that is read.
bool Probe::apply_early_clobber(const Constraints &constraints, Choice choice, int position,
                                RegisterForm &form) const {
  rtx written = *constraints.loc(constraints.source(choice, position));
  if (!REG_P(strip_subreg(written)))
    return true;
  // A place that is read and written stands as its use, which is tied to its definition.
  const int early = operand_in(written);
  uint64_t exempt = 0;
  uint64_t read_elsewhere = 0;
  RegSet hard_inputs = hard_registers_in(PATTERN(m_insn), m_regs);
  for (int i = 0; i < constraints.operand_count(); i++) {
    const operand_alternative &rule = constraints.rule(choice, i);
    rtx x = *constraints.loc(constraints.source(choice, i));
    const bool matched = i == position || rule.matches == position ||
                         constraints.rule(choice, position).matches == i;
    if (matched)
      hard_inputs -= hard_registers_in(x, m_regs);
    if (!matched && !*rule.constraint)
      continue;
    for (int k = 0; k < std::ssize(m_regs); k++)
      if (m_regs[k] && contains(x, m_regs[k]))
        (matched ? exempt : read_elsewhere) |= uint64_t{1} << k;
  }
  for (int k = 0; k < std::ssize(m_regs); k++) {
    if (!m_regs[k] || m_sketch.operands[k].is_def || ((exempt & ~read_elsewhere) >> k & 1))
      continue;
    if (k == early)
      return false;
    if (early != none)
      form.relations.push_back({Relation::apart, int8_t(k), int8_t(early), 0});
    else
      form.places[k].firsts = firsts_outside(GET_MODE(m_regs[k]), form.places[k].firsts,
                                             hard_registers_in(written, m_regs));
  }
  if (early != none)
    form.places[early].firsts =
        firsts_outside(GET_MODE(m_regs[early]), form.places[early].firsts, hard_inputs);
  return true;
}

bool Probe::apply_rules(const Constraints &constraints, Choice choice, RegisterForm &form) const {
  auto operand = [&](int i) { return *constraints.loc(constraints.source(choice, i)); };
  auto part = [&](int i) {
    return *constrained_part(constraints.loc(constraints.source(choice, i)));
  };
  std::array<bool, MAX_RECOG_OPERANDS> must_match{};
  for (int i = 0; i < constraints.operand_count(); i++) {
    const operand_alternative &rule = constraints.rule(choice, i);
    if (rule.anything_ok)
      continue;
    rtx x = rule.is_address ? operand(i) : part(i);
    const int k = operand_in(x);
    if (k == none)
      must_match[i] = !admits(rule, x);
    else if (rule.cl == NO_REGS)
      must_match[i] = true;
    else
      form.places[k].firsts = firsts_within(x, form.places[k].firsts, class_registers(rule.cl));
    if ((must_match[i] && rule.matches < 0) || (k != none && form.places[k].firsts.empty()))
      return false;
  }
  for (int i = 0; i < constraints.operand_count(); i++) {
    const operand_alternative &rule = constraints.rule(choice, i);
    if (must_match[i] && !apply_match(part(i), part(rule.matches), form))
      return false;
    if ((rule.earlyclobber && !apply_early_clobber(constraints, choice, i, form)) ||
        constraints.is_endangered(choice, i))
      return false;
  }
  return true;
}

// Returns nothing if the ties cannot all hold.
std::optional<std::vector<Probe::Group>> Probe::find_groups(const RegisterForm &form) const {
  std::vector<Group> groups;
  uint64_t grouped = 0;
  size_t combinations = 1;
  for (int k = 0; k < std::ssize(m_regs); k++) {
    if (!m_regs[k] || (grouped >> k & 1))
      continue;
    Group &group = groups.emplace_back();
    auto enrol = [&](int member, int distance) {
      if (!(grouped >> member & 1))
        group.members.emplace_back(member, distance);
      grouped |= uint64_t{1} << member;
    };
    enrol(k, 0);
    RegSet firsts = form.places[k].firsts;
    uint64_t members = 0;
    for (size_t next = 0; next < group.members.size(); next++) {
      const auto [member, distance] = group.members[next];
      members |= uint64_t{1} << member;
      firsts &=
          distance ? shifted(form.places[member].firsts, -distance) : form.places[member].firsts;
      for (const Relation &relation : form.relations) {
        if (relation.type == Relation::tie && relation.a == member)
          enrol(relation.b, distance + relation.offset);
        if (relation.type == Relation::tie && relation.b == member)
          enrol(relation.a, distance - relation.offset);
      }
    }
    auto contradicts = [&](const Relation &relation) {
      return relation.type == Relation::apart &&
             (members >> relation.a & members >> relation.b & 1);
    };
    if (firsts.empty() || std::ranges::any_of(form.relations, contradicts))
      return std::nullopt;
    if (combinations <= max_combinations && (!m_is_asm || (members & m_in_address)))
      for (RegSet encoding : encodings(members & m_in_address ? Role::address
                                       : m_tiles.empty()      ? Role::operand
                                                              : Role::in_sequence))
        if (firsts.overlaps(encoding)) {
          group.parts.push_back(firsts & encoding);
          firsts -= encoding;
        }
    if (!firsts.empty())
      group.parts.push_back(firsts);
    combinations *= group.parts.size();
  }
  return groups;
}

bool Probe::is_valid_as_placed() const {
  if (!ira_use_lra_p)
    for (auto [address, mode] : m_addresses)
      if (!is_strictly_valid(address, mode))
        return false;
  const_rtx pattern = PATTERN(m_insn);
  if (GET_CODE(pattern) != SET || !REG_P(strip_subreg(SET_DEST(pattern))) ||
      !REG_P(strip_subreg(SET_SRC(pattern))))
    return true;
  const machine_mode mode = GET_MODE(SET_DEST(pattern));
  const int from = true_regnum(SET_SRC(pattern));
  const reg_class to = REGNO_REG_CLASS(true_regnum(SET_DEST(pattern)));
  secondary_reload_info secondary = {CODE_FOR_nothing, 0, nullptr, 0};
  return !targetm.secondary_memory_needed(mode, REGNO_REG_CLASS(from), to) &&
         targetm.secondary_reload(true, gen_raw_REG(mode, from), to, mode, &secondary) == NO_REGS &&
         secondary.icode == CODE_FOR_nothing;
}

// The cost of the insn in ALTERNATIVE, or of a tile's sequence for it if that is less.
Cost Probe::cost_as_placed(int alternative) const {
  const Cost own =
      metric_cost(m_insn, alternative) - (m_sketch.reads_last_result ? free_test_bytes(m_insn) : 0);
  if (m_tiles.empty())
    return own;
  RegSet dying;
  for (const_rtx note = REG_NOTES(m_sketch.insn); note; note = XEXP(note, 1)) {
    if (REG_NOTE_KIND(note) != REG_DEAD)
      continue;
    const_rtx reg = XEXP(note, 0);
    for (const Sketch::Occurrence &occurrence : m_sketch.occurrences)
      if (*occurrence.loc == XEXP(note, 0) && !m_sketch.operands[occurrence.operand].is_def)
        reg = m_regs[occurrence.operand];
    if (reg && HARD_REGISTER_P(reg))
      dying |= RegSet::range(REGNO(reg), REG_NREGS(reg));
  }
  return std::min(own, selection::shortest_sequence(m_tiles, PATTERN(m_insn), dying).value_or(own));
}

// Adds a form for each combination of encodings that CANDIDATE admits.
void Probe::price(const Constraints &constraints, const Candidate &candidate, RegisterTile &tile) {
  const std::optional<std::vector<Group>> groups = find_groups(candidate.form);
  if (!groups)
    return;
  size_t combinations = 1;
  for (const Group &group : *groups)
    combinations *= group.parts.size();
  const RegSet named = hard_registers_in(PATTERN(m_insn), m_regs);
  constraints.apply_swap(candidate.choice);
  for (size_t combination = 0; combination < combinations; combination++) {
    RegisterForm form = candidate.form;
    size_t digits = combination;
    RegSet taken = named;
    for (const Group &group : *groups) {
      const RegSet part = group.parts[digits % group.parts.size()];
      digits /= group.parts.size();
      // Operands that need not share a register are priced as if they did not.
      const int first = *((part - taken).empty() ? part : part - taken);
      for (auto [member, distance] : group.members) {
        const machine_mode mode = GET_MODE(m_regs[member]);
        set_regno_raw(m_regs[member], first + distance, hard_regno_nregs(first + distance, mode));
        taken |= registers_of(mode, first + distance);
        form.places[member].firsts = distance ? shifted(part, distance) : part;
      }
    }
    if (!is_valid_as_placed())
      continue;
    form.cost = candidate.vanishes ? 0 : cost_as_placed(candidate.choice.alternative);
    tile.push_back(std::move(form));
  }
  constraints.apply_swap(candidate.choice);
}

void Probe::add_forms(RegisterTile &tile) {
  if (m_vanishes) {
    tile.push_back(m_base);
    return;
  }
  const Constraints constraints(m_insn, m_sketch.block);
  restrict_addresses(constraints);
  m_tiles = selection::priced_tiles(PATTERN(m_insn));
  std::vector<Candidate> candidates;
  for (Choice choice : constraints.choices())
    if (RegisterForm form = m_base; apply_rules(constraints, choice, form))
      candidates.push_back({choice, std::move(form), false});

  // A copy within one register vanishes.
  const_rtx pattern = PATTERN(m_insn);
  if (GET_CODE(pattern) == SET && REG_P(strip_subreg(SET_DEST(pattern))) &&
      REG_P(strip_subreg(SET_SRC(pattern))))
    for (size_t i = 0, count = candidates.size(); i < count; i++)
      if (RegisterForm form = candidates[i].form;
          apply_match(SET_SRC(pattern), SET_DEST(pattern), form))
        candidates.push_back({candidates[i].choice, std::move(form), true});

  for (const Candidate &candidate : candidates)
    price(constraints, candidate, tile);
}

} // namespace ra2ise
