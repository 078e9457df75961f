#include "select/knowledge.h"

namespace ra2ise::selection {
namespace {

bool is_tracked(const_rtx reg) {
  return tracked_width(GET_MODE(reg)) != 0 && REG_NREGS(reg) == 1 &&
         (is_ordinary(reg) || GET_MODE_CLASS(GET_MODE(reg)) == MODE_CC ||
          REGNO(reg) == STACK_POINTER_REGNUM || REGNO(reg) == HARD_FRAME_POINTER_REGNUM) &&
         !(HARD_REGISTER_P(reg) && global_regs[REGNO(reg)]);
}

// Tells apart the results of one operation in different modes and on different widths.
Word kind_of(const_rtx operation, int operand_width) {
  return GET_MODE(operation) * (word_bits + 1) + operand_width;
}

// Whether the result of CODE depends on nothing but the values of its operands.
bool is_pure(rtx_code code) {
  constexpr std::array codes = {PLUS,     MINUS,       MULT,        NEG,          AND,
                                IOR,      XOR,         NOT,         ASHIFT,       LSHIFTRT,
                                ASHIFTRT, ROTATE,      ROTATERT,    ZERO_EXTRACT, SIGN_EXTRACT,
                                COMPARE,  ZERO_EXTEND, SIGN_EXTEND, HIGH,         LO_SUM};
  return std::ranges::find(codes, code) != codes.end();
}

Value displaced(Value value, Word distance, int width) {
  if (value.known())
    value.offset = sext_hwi(static_cast<Word>(static_cast<Bits>(value.offset) + distance), width);
  return value;
}

// Whether a branch on the "equal" of COMPARE really tests for equality. Some flag modes reuse EQ.
bool tests_equality(const_rtx compare) {
#ifdef SELECT_CC_MODE
  if (GET_MODE(compare) == SELECT_CC_MODE(EQ, XEXP(compare, 0), XEXP(compare, 1)))
    return true;
#endif
  return GET_MODE(compare) == CCmode;
}

// The only automatic change of an address register in SET, as the register and the amount.
std::optional<std::pair<rtx, Word>> automatic_change(const_rtx set) {
  const bool in_dest = side_effects_p(SET_DEST(set));
  const_rtx mem = in_dest ? SET_DEST(set) : SET_SRC(set);
  if (!MEM_P(mem) || (in_dest && side_effects_p(SET_SRC(set))))
    return std::nullopt;
  const_rtx address = XEXP(mem, 0);
  const Word size = GET_MODE_SIZE(GET_MODE(mem));
  // A narrow push or pop moves the stack pointer by more than its size.
  if ((GET_CODE(address) != PRE_DEC && GET_CODE(address) != POST_INC) || size == 0 ||
      (REGNO(XEXP(address, 0)) == STACK_POINTER_REGNUM && size != UNITS_PER_WORD))
    return std::nullopt;
  return {{XEXP(address, 0), GET_CODE(address) == PRE_DEC ? -size : size}};
}

} // namespace

Fact Knowledge::register_fact(unsigned regno, size_t steps) const {
  const auto entry = m_registers.find(regno);
  Fact fact = entry == m_registers.end() ? Fact{} : entry->second;
  for (auto change = m_changes.rbegin(); change != m_changes.rend() && change->step >= steps;
       ++change)
    if (change->regno == regno)
      fact = change->old;
  return fact;
}

Value Knowledge::address_of(const_rtx mem, size_t steps) const {
  const_rtx address = XEXP(mem, 0);
  const int width = GET_MODE_BITSIZE(Pmode);
  if (!ADDR_SPACE_GENERIC_P(MEM_ADDR_SPACE(mem)) || MEM_VOLATILE_P(mem))
    return {};
  if (GET_CODE(address) == POST_INC)
    return evaluate(XEXP(address, 0), width, steps).value;
  if (GET_CODE(address) == PRE_DEC && GET_MODE(mem) == word_mode)
    return displaced(evaluate(XEXP(address, 0), width, steps).value, -UNITS_PER_WORD, width);
  const Fact fact = evaluate(address, width, steps);
  return fact.width == width ? fact.value : Value{};
}

Fact Knowledge::evaluate_load(const_rtx mem, int width, size_t steps) const {
  const Value address = steps == now() ? address_of(mem, steps) : Value{};
  for (const Cell &cell : m_cells)
    if (cell.address == address && cell.content.width == width)
      return cell.content;
  return Fact::nothing(width);
}

Fact Knowledge::evaluate_operation(const_rtx x, int width, size_t steps) const {
  const rtx_code code = GET_CODE(x);
  const size_t count = GET_RTX_LENGTH(code);
  std::array<Fact, 3> facts;
  std::array<Value, 3> values;
  for (size_t i = 0; i < count; i++) {
    facts[i] = evaluate(XEXP(x, i), code == COMPARE && i > 0 ? facts[0].width : width, steps);
    values[i] = facts[i].value;
    if (facts[i].width == 0)
      return Fact::nothing(width);
  }
  Fact fact = known_bits(code, width, {facts.data(), count});
  if (fact.is_constant())
    return fact;
  // A field in memory may reach beyond the byte that names it.
  const bool opaque = GET_RTX_CLASS(code) == RTX_BITFIELD_OPS && MEM_P(XEXP(x, 0));
  if (code == PLUS && facts[1].is_constant())
    fact.value = displaced(values[0], values[1].offset, width);
  else if (code == LO_SUM && values[1].known() &&
           values[0] == m_numbering->of(HIGH, kind_of(x, width), {&values[1], 1}))
    fact.value = values[1];
  else if (!opaque &&
           std::all_of(values.begin(), values.begin() + count, std::mem_fn(&Value::known)))
    fact.value = m_numbering->of(code, kind_of(x, facts[0].width), {values.data(), count});
  if (code == COMPARE && fact.value.known() && facts[1].is_constant() && OBJECT_P(XEXP(x, 0)) &&
      tests_equality(x))
    m_numbering->note_test(fact.value, facts[0], values[1].offset);
  return fact;
}

Fact Knowledge::evaluate(const_rtx x, int width, size_t steps) const {
  if (CONST_INT_P(x))
    return Fact::constant(width, INTVAL(x));
  width = tracked_width(GET_MODE(x));
  if (width == 0)
    return {};
  Fact fact = Fact::nothing(width);
  switch (GET_CODE(x)) {
  case REG:
    return is_tracked(x) ? m_numbering->resized(register_fact(REGNO(x), steps), width) : fact;
  case SUBREG:
    return subreg_lowpart_p(x) && tracked_width(GET_MODE(SUBREG_REG(x))) != 0
               ? m_numbering->resized(evaluate(SUBREG_REG(x), width, steps), width)
               : fact;
  case MEM:
    return evaluate_load(x, width, steps);
  case SYMBOL_REF:
    fact.value = m_numbering->of_symbol(x);
    return fact;
  case CONST:
    return evaluate(XEXP(x, 0), width, steps);
  default:
    return is_pure(GET_CODE(x)) ? evaluate_operation(x, width, steps) : fact;
  }
}

std::vector<unsigned> Knowledge::relatives(const Fact &fact) const {
  std::vector<unsigned> found;
  for (const auto &[regno, held] : m_registers)
    if (fact.value.known() && held.value.base == fact.value.base &&
        (held.width == fact.width || (held.is_constant() && held.width > fact.width)) &&
        is_ordinary(regno_reg_rtx[regno]))
      found.push_back(regno);
  return found;
}

void Knowledge::assign(unsigned regno, const Fact &fact) {
  const auto entry = m_registers.find(regno);
  if (entry == m_registers.end() && fact.width == 0)
    return;
  m_changes.push_back({m_steps, regno, entry == m_registers.end() ? Fact{} : entry->second});
  if (fact.width == 0)
    m_registers.erase(entry);
  else
    m_registers[regno] = fact;
}

// Numbers the registers that INSN reads, so that what it computes can be related to them.
void Knowledge::number_inputs(const rtx_insn *insn) {
  df_ref use = nullptr;
  FOR_EACH_INSN_USE (use, insn) {
    const_rtx reg = DF_REF_REAL_REG(use);
    if (!is_tracked(reg))
      continue;
    Fact fact = register_fact(REGNO(reg), now());
    const int width = tracked_width(GET_MODE(reg));
    if (fact.width >= width && fact.value.known())
      continue;
    fact = m_numbering->resized(fact, std::max(width, fact.width));
    fact.value = m_numbering->fresh();
    assign(REGNO(reg), fact);
  }
}

void Knowledge::remember(const_rtx mem, const Fact &content) {
  constexpr size_t most_cells = 24;
  const Value address = address_of(mem, now());
  if (!address.known() || content.width == 0 || GET_MODE_CLASS(GET_MODE(mem)) != MODE_INT)
    return;
  if (m_cells.size() == most_cells)
    m_cells.erase(m_cells.begin());
  m_cells.push_back({address, content});
}

void Knowledge::store(const_rtx mem, const Fact &content) {
  const Value address = address_of(mem, now());
  const Word size = GET_MODE_SIZE(GET_MODE(mem));
  std::erase_if(m_cells, [&](const Cell &cell) {
    if (size == 0 || cell.address.base != address.base)
      return true;
    const Word distance = displaced(cell.address, -address.offset, GET_MODE_BITSIZE(Pmode)).offset;
    return distance < size && -distance < cell.content.width / BITS_PER_UNIT;
  });
  remember(mem, content);
}

// What the destination of SET will hold. Of a register written in part, that is the whole register.
Fact Knowledge::result_of(const_rtx set) {
  const_rtx dest = SET_DEST(set);
  const_rtx source = SET_SRC(set);
  const bool partial = GET_CODE(dest) == STRICT_LOW_PART;
  const int width = tracked_width(GET_MODE(partial ? XEXP(dest, 0) : dest));
  if (width == 0)
    return {};
  Fact fact = of(source, width);
  if (fact.width != width)
    fact = Fact::nothing(width);
  if (!fact.value.known()) {
    fact.value = m_numbering->fresh();
    if (MEM_P(source))
      remember(source, fact);
  }
  if (!partial)
    return fact;
  if (!REG_P(XEXP(dest, 0)))
    return {};
  const Fact old = register_fact(REGNO(XEXP(dest, 0)), now());
  const int whole = std::max(old.width, width);
  const Bits kept = ~low_bits(width);
  return Fact{whole, (old.zeros & kept) | fact.zeros, (old.ones & kept) | fact.ones, whole, {}}
      .sharpened();
}

void Knowledge::step(const Effects &effects) {
  if (!m_forgetful)
    learn(effects);
  m_steps++;
}

void Knowledge::learn(const Effects &effects) {
  rtx_insn *insn = effects.insn;
  if (GET_CODE(PATTERN(insn)) == ASM_INPUT || volatile_insn_p(PATTERN(insn)))
    while (!m_registers.empty())
      assign(m_registers.begin()->first, {});
  number_inputs(insn);

  const_rtx set = effects.set;
  rtx dest = set ? SET_DEST(set) : nullptr;
  const Fact result = set ? result_of(set) : Fact{};
  const auto change = set ? automatic_change(set) : std::nullopt;
  Fact changed;
  if (change && is_tracked(change->first)) {
    changed = Fact::nothing(tracked_width(GET_MODE(change->first)));
    changed.value = displaced(of(change->first, 0).value, change->second, changed.width);
    if (changed.is_constant())
      changed = Fact::constant(changed.width, changed.value.offset);
  }

  // Two operands that share a changing address register are beyond this model.
  const bool tangled = set && side_effects_p(set) && MEM_P(dest) && MEM_P(SET_SRC(set));
  if (set && MEM_P(dest) && !effects.barrier && !tangled)
    store(dest, result);
  else if (effects.barrier || effects.stores)
    forget_memory();

  df_ref def = nullptr;
  FOR_EACH_INSN_DEF (def, insn) {
    assign(DF_REF_REGNO(def), {});
  }
  if (change)
    assign(REGNO(change->first), changed);
  rtx reg = dest && GET_CODE(dest) == STRICT_LOW_PART ? XEXP(dest, 0) : dest;
  if (reg && REG_P(reg))
    assign(REGNO(reg),
           is_tracked(reg) && !(change && REGNO(change->first) == REGNO(reg)) ? result : Fact{});
}

void Knowledge::rewind(size_t steps) {
  if (steps == m_steps)
    return;
  for (; !m_changes.empty() && m_changes.back().step >= steps; m_changes.pop_back()) {
    const Change &change = m_changes.back();
    if (change.old.width == 0)
      m_registers.erase(change.regno);
    else
      m_registers[change.regno] = change.old;
  }
  m_steps = steps;
  forget_memory();
}

void Knowledge::assume(const Fact &subject, Word constant) {
  for (auto &[regno, fact] : m_registers)
    if (subject.value.known() && !subject.is_constant() && fact.width == subject.width &&
        fact.value == subject.value)
      fact = Fact::constant(fact.width, constant);
}

Knowledge Knowledge::along(const_edge edge) const {
  Knowledge result(*m_numbering, m_forgetful);
  if ((edge->flags & EDGE_COMPLEX) != 0)
    return result;
  result.m_registers = m_registers;
  result.m_cells = m_cells;

  const rtx_insn *jump = BB_END(edge->src);
  if (!JUMP_P(jump) || !any_condjump_p(jump) || !onlyjump_p(jump) || !single_set(jump) ||
      EDGE_COUNT(edge->src->succs) != 2)
    return result;
  const_rtx choice = SET_SRC(pc_set(jump));
  const_rtx condition = XEXP(choice, 0);
  const bool holds = ((edge->flags & EDGE_FALLTHRU) != 0) == (XEXP(choice, 1) == pc_rtx);
  if (GET_CODE(condition) != (holds ? EQ : NE) || side_effects_p(condition))
    return result;
  const Fact left = of(XEXP(condition, 0), BITS_PER_WORD);
  if (GET_MODE_CLASS(GET_MODE(XEXP(condition, 0))) == MODE_CC) {
    if (const Numbering::Test *test = m_numbering->test_of(left.value))
      result.assume(test->subject, test->constant);
  } else if (left.width != 0) {
    const Fact right = of(XEXP(condition, 1), left.width);
    if (right.is_constant())
      result.assume(left, right.value.offset);
    else if (left.is_constant())
      result.assume(right, left.value.offset);
  }
  return result;
}

void Knowledge::meet(const Knowledge &other) {
  forget_registers([&](unsigned regno) { return !other.m_registers.contains(regno); });
  for (auto &[regno, fact] : m_registers)
    fact = selection::meet(fact, other.m_registers.at(regno));
  std::erase_if(m_cells, [&](const Cell &cell) {
    return std::ranges::none_of(other.m_cells, [&](const Cell &twin) {
      return twin.address == cell.address && twin.content == cell.content;
    });
  });
}

void Knowledge::forget_registers(const std::function<bool(unsigned)> &unwanted) {
  std::erase_if(m_registers, [&](const auto &entry) { return unwanted(entry.first); });
}

} // namespace ra2ise::selection
