#include "trial.h"

#include "select/effects.h"

namespace ra2ise::selection::prover {
namespace {

constexpr size_t registers_per_trial = 6;

// The first register that holds conditions and nothing else.
rtx flags_register(machine_mode mode) {
  unsigned regno = 0;
  while (!targetm.hard_regno_mode_ok(regno, mode) || targetm.hard_regno_mode_ok(regno, SImode))
    regno++;
  return gen_rtx_REG(mode, regno);
}

} // namespace

Word Dice::number() {
  constexpr std::array<Word, 20> edges = {0,   1,   -1,     2,      -2,     4,      8,
                                          16,  -16, 127,    128,    -128,   -129,   -136,
                                          255, 256, 0x7fff, 0x8000, 0xffff, INT_MIN};
  const auto bits = static_cast<Word>(m_random());
  const Word near = m_recent[below(m_recent.size())];
  const Word byte = (bits & 255) << BITS_PER_UNIT * below(4);
  const std::array choices = {edges[below(edges.size())],
                              edges[below(edges.size())],
                              Word{below(32)},
                              Word{below(33) - 16},
                              bits >> below(word_bits),
                              sext_hwi(bits, 8 << below(2)),
                              static_cast<Word>(low_bits(below(17)) << below(16)),
                              byte,
                              ~byte,
                              near,
                              near ^ byte,
                              near + below(9) - 4};
  return m_recent[below(m_recent.size())] = sext_hwi(choices[below(choices.size())], 32);
}

Fact Dice::fact_about(Word number, int width) {
  const Fact whole = Fact::constant(width, number);
  const std::array<Bits, 4> choices = {~Bits{0}, 0, m_random(), ~low_bits(below(width))};
  const Bits told = choices[below(choices.size())];
  return Fact{
      width, whole.zeros & told, whole.ones & told, below(2) ? whole.signed_bits : width, {}}
      .sharpened();
}

Trial::Trial(const Tile &tile, Dice &dice) : m_dice(dice), m_orderly(dice.below(3) == 0) {
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (is_ordinary(regno_reg_rtx[regno]) && regno != HARD_FRAME_POINTER_REGNUM)
      m_registers.push_back(regno);
  while (m_registers.size() > registers_per_trial)
    m_registers.erase(m_registers.begin() + dice.below(m_registers.size()));
  for (const unsigned regno : m_registers)
    before.registers[regno] = dice.number();
  for (int i = 0; i < arena_bytes; i += 4)
    before.execute(
        gen_rtx_SET(gen_rtx_MEM(SImode, GEN_INT(arena_start + i)), GEN_INT(dice.number())));

  std::vector<const Node *> nodes = tile.pattern->children();
  std::ranges::reverse(nodes);
  for (const Node *node : nodes)
    statements.push_back(build(node));
  after = before;
  for (rtx statement : statements)
    is_valid = is_valid && after.execute(statement);
  if (is_valid)
    describe_operands();
}

rtx Trial::pick_register(machine_mode mode) {
  const unsigned regno = m_registers[m_orderly ? m_next_register++ % m_registers.size()
                                               : m_dice.below(m_registers.size())];
  is_valid = is_valid && targetm.hard_regno_mode_ok(regno, mode);
  return gen_raw_REG(mode, regno);
}

rtx Trial::pick_memory(machine_mode mode) {
  if (m_base) {
    m_offset += m_orderly || m_dice.below(2) == 0 ? 4 : -4;
  } else {
    m_base = m_orderly ? gen_rtx_REG(Pmode, m_registers.back()) : pick_register(Pmode);
    m_offset = 4 * (m_dice.below(5) - 2);
    before.registers[REGNO(m_base)] = arena_start + arena_bytes / 2;
  }
  rtx mem = gen_rtx_MEM(mode, plus_constant(Pmode, m_base, m_offset));
  is_valid = is_valid && strict_memory_address_p(mode, XEXP(mem, 0));
  return mem;
}

rtx Trial::pick_expression(machine_mode mode) {
  constexpr std::array codes = {CONST_INT, CONST_INT, REG, MEM, PLUS, AND, ASHIFT};
  const rtx_code code = codes[m_dice.below(codes.size())];
  rtx constant = gen_int_mode(m_dice.number(), mode);
  if (code == CONST_INT || code == MEM)
    return code == MEM ? pick_memory(mode) : constant;
  return code == REG ? pick_register(mode)
                     : gen_rtx_fmt_ee(code, mode, pick_register(mode), constant);
}

rtx Trial::build_operand(const Node *node) {
  switch (node->form) {
  case Form::integer:
    return GEN_INT(m_base && m_dice.below(4) == 0 ? m_offset : m_dice.number());
  case Form::label:
    return gen_rtx_LABEL_REF(VOIDmode, gen_label_rtx());
  case Form::flags:
    return flags_register(node->mode);
  case Form::any:
    return pick_expression(node->mode);
  case Form::mem:
    return pick_memory(node->mode);
  case Form::reg_or_mem:
    return m_dice.below(3) == 0 ? pick_memory(node->mode) : pick_register(node->mode);
  default:
    return pick_register(node->mode);
  }
}

rtx Trial::build(const Node *node) {
  constexpr std::array tests = {EQ, NE, LT, GE, GT, LE, GTU, LEU};
  Operand &operand = operands[node->name];
  if (node->form == Form::number)
    return GEN_INT(node->formula({}));
  if (node->form == Form::part)
    return gen_rtx_REG(node->mode, REGNO(build(node->first())));
  if (node->form != Form::operation && node->form != Form::test) {
    m_modes[node->name] = node->mode;
    return operand.x ? operand.x : operand.x = build_operand(node);
  }
  if (node->code == PC)
    return pc_rtx;
  if (node->form == Form::test)
    operand.number = tests[m_dice.below(tests.size())];
  rtx x = rtx_alloc(node->form == Form::test ? static_cast<rtx_code>(operand.number) : node->code);
  PUT_MODE_RAW(x, node->mode);
  int index = 0;
  for (const Node *child : node->children())
    XEXP(x, index++) = build(child);
  // Every constant in RTL is in the range of its mode.
  const machine_mode mode = GET_MODE(XEXP(x, 0));
  if (index > 1 && CONST_INT_P(XEXP(x, 1)) && SCALAR_INT_MODE_P(mode))
    is_valid = is_valid && XEXP(x, 1) == gen_int_mode(INTVAL(XEXP(x, 1)), mode);
  return x;
}

Operand Trial::describe(rtx x, machine_mode mode) {
  const int width = mode == VOIDmode ? word_bits : tracked_width(mode);
  const_rtx content =
      GET_CODE(x) == LABEL_REF || GET_MODE_CLASS(mode) == MODE_CC ? nullptr : before.value(x, mode);
  if (!content)
    return {x, 0, Fact::nothing(width), ~Bits{0}};
  if (CONST_INT_P(x))
    return {x, INTVAL(x), Fact::constant(width, INTVAL(x)), 0};
  return {x, 0, m_dice.fact_about(INTVAL(content), width), ~Bits{0}};
}

void Trial::describe_operands() {
  constexpr std::array<Bits, 6> needs = {~Bits{0}, ~Bits{0}, 0xff, 0xffff, 0xffff0000, 0xff00};
  for (size_t name = 0; name < most_names; name++)
    if (operands[name].x)
      operands[name] = describe(operands[name].x, m_modes[name]);
  rtx result = SET_DEST(statements.back());
  const Bits needed = needs[m_dice.below(needs.size())];
  for (Operand &operand : operands)
    if (operand.x && REG_P(operand.x) && REG_P(result) && REGNO(operand.x) == REGNO(result))
      operand.needed = needed;

  // The matcher sees to it that only its own name refers to the result of an earlier statement.
  for (rtx statement : std::span(statements).first(statements.size() - 1))
    for (Operand &operand : operands) {
      rtx dest = SET_DEST(statement);
      if (operand.x == dest)
        operand = {dest, 0, Fact::nothing(operand.fact.width), ~Bits{0}};
      else if (operand.x && REG_P(dest) && reg_overlap_mentioned_p(dest, operand.x))
        is_valid = false;
    }
}

// The registers that no operand mentions. With a CONTENT, the first is made to hold it.
std::vector<Operand> Trial::unused_registers(machine_mode mode,
                                             const std::optional<Word> &content) {
  std::vector<Operand> found;
  for (const unsigned regno : m_registers) {
    const bool is_used = std::ranges::any_of(operands, [&](const Operand &operand) {
      return operand.x && refers_to_regno_p(regno, operand.x);
    });
    if (is_used || !targetm.hard_regno_mode_ok(regno, mode))
      continue;
    if (content && found.empty())
      after.registers[regno] = before.registers[regno] = *content;
    const Fact fact =
        Fact::constant(tracked_width(mode), static_cast<Word>(before.registers[regno]));
    found.push_back({gen_rtx_REG(mode, regno), 0, fact, ~Bits{0}});
  }
  return found;
}

Surroundings Trial::surroundings() {
  auto in_class = [this](reg_class rclass, machine_mode mode) {
    std::vector<Operand> found = unused_registers(mode, std::nullopt);
    std::erase_if(found, [&](const Operand &reg) {
      return !TEST_HARD_REG_BIT(reg_class_contents[rclass], REGNO(reg.x));
    });
    return found;
  };
  auto scratch = [=](reg_class rclass, machine_mode mode, const Operands &chosen) -> rtx {
    for (const Operand &reg : in_class(rclass, mode))
      if (std::ranges::none_of(chosen,
                               [&](const Operand &other) { return rtx_equal_p(other.x, reg.x); }))
        return reg.x;
    return nullptr;
  };
  auto relatives = [this](const Operand &of, machine_mode mode) -> std::vector<Operand> {
    if (!of.fact.is_constant())
      return {};
    std::vector<Operand> found =
        unused_registers(mode, of.fact.value.offset + (m_dice.below(2) == 0 ? 0 : m_dice.number()));
    for (const Operand &operand : operands)
      if (operand.x && REG_P(operand.x) && GET_MODE(operand.x) == mode &&
          operand.fact.is_constant())
        found.push_back(operand);
    return found;
  };
  return {scratch, relatives, in_class};
}

} // namespace ra2ise::selection::prover
