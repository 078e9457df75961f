#include "select/build.h"

#include "select/effects.h"
#include "select/price.h"

#include "gcc/options.h"
#include "target/sizes.h"

namespace ra2ise::selection {
namespace {

// Whether reading or writing X does more than that, so that it must happen exactly as it did.
bool is_delicate(const_rtx x) { return x && (side_effects_p(x) || volatile_refs_p(x)); }

// Builds the insns of one sequence, for operands that are all chosen.
class Writer {
public:
  explicit Writer(const Operands &operands) : m_operands(operands) {}

  std::optional<Instance> write(const Tile &tile, const Sequence &sequence) {
    Instance instance;
    for (const Node *step : sequence.steps->children()) {

      rtx pattern = nullptr;
      if (step->form == Form::assembly) {
        pattern = build_assembly(step);

      } else if (step->form == Form::operation && !is_idle_copy(step)) {
        pattern = build(step, VOIDmode);
        pattern = m_failed ? nullptr : completed(pattern);
      } else {
        continue;
      }
      if (!pattern || m_failed)
        return std::nullopt;
      instance.patterns.push_back(pattern);
      m_written.insert(m_written.end(), m_writing.begin(), m_writing.end());
      m_writing.clear();
    }
    return keeps_accesses(tile) ? std::optional(instance) : std::nullopt;
  }

private:
  // A register that an insn of the sequence writes, and the name by which it does.
  struct Write {
    rtx reg;
    int name;
  };

  [[nodiscard]] bool is_idle_copy(const Node *step) const {
    const Node *dest = step->first();
    const Node *source = dest->next();
    return step->code == SET && dest->form == Form::name && source->form == Form::name &&
           REG_P(m_operands[dest->name].x) &&
           rtx_equal_p(m_operands[dest->name].x, m_operands[source->name].x);
  }

  // Whether each delicate operand appears as often as in the pattern.
  [[nodiscard]] bool keeps_accesses(const Tile &tile) const {
    std::array<int, most_names> mentions = {};
    for (const Node &node : std::span(tile.pattern, tile.pattern->size))
      if (node.form == Form::mem || node.form == Form::reg_or_mem || node.form == Form::any)
        mentions[node.name]++;
    for (size_t name = 0; name < most_names; name++)
      if (is_delicate(m_operands[name].x) && mentions[name] != m_mentions[name])
        return false;
    return true;
  }

  rtx fail() {
    m_failed = true;
    return const0_rtx;
  }

  rtx build_name(const Node *node, machine_mode context, bool is_dest) {
    const Operand &operand = m_operands[node->name];
    if (!operand.x || CONST_INT_P(operand.x))
      return gen_int_mode(operand.x ? INTVAL(operand.x) : operand.number, context);
    m_mentions[node->name]++;
    if (is_dest && REG_P(operand.x)) {
      m_writing.push_back({operand.x, node->name});
      return operand.x;
    }
    // Two names may stand for one register, and writing one must not change what the other reads.
    for (const Write &write : m_written)
      if (write.name != node->name && reg_overlap_mentioned_p(write.reg, operand.x))
        return fail();
    return copy_rtx(operand.x);
  }

  rtx low_part(machine_mode mode, rtx x) {
    if (is_delicate(x))
      return fail();
    if (MEM_P(x))
      return adjust_address_nv(x, mode, subreg_lowpart_offset(mode, GET_MODE(x)));
    if (REG_P(x) && HARD_REGISTER_P(x))
      return targetm.hard_regno_mode_ok(REGNO(x), mode) ? gen_rtx_REG(mode, REGNO(x)) : fail();
    rtx part = REG_P(x) ? lowpart_subreg(mode, x, GET_MODE(x)) : nullptr;
    return part ? part : fail();
  }

  // The mode of a constant that is operand INDEX of X, whose earlier operands are built.
  static machine_mode constant_mode(const_rtx x, int index) {
    if (index == 0 || !(GET_CODE(x) == SET || GET_CODE(x) == COMPARE || COMPARISON_P(x)))
      return SCALAR_INT_MODE_P(GET_MODE(x)) ? GET_MODE(x) : word_mode;
    const_rtx first = XEXP(x, 0);
    const machine_mode mode = GET_MODE(GET_CODE(first) == STRICT_LOW_PART ? XEXP(first, 0) : first);
    return SCALAR_INT_MODE_P(mode) ? mode : word_mode;
  }

  rtx build_operation(const Node *node, rtx_code code, bool is_dest) {
    const std::vector<const Node *> children = node->children();
    if (code == PC)
      return pc_rtx;
    if (code == PARALLEL) {
      rtx parallel = gen_rtx_PARALLEL(VOIDmode, rtvec_alloc(children.size()));
      for (size_t i = 0; i < children.size(); i++)
        XVECEXP(parallel, 0, i) = build(children[i], VOIDmode);
      return parallel;
    }
    if (code == SUBREG)
      return gen_rtx_raw_SUBREG(node->mode, build(children[0], node->mode), 0);
    rtx x = rtx_alloc(code);
    PUT_MODE_RAW(x, node->mode);
    for (int i = 0; i < std::ssize(children); i++)
      XEXP(x, i) = build(children[i], constant_mode(x, i),
                         i == 0 && (is_dest || code == SET || code == CLOBBER));
    return x;
  }

  rtx build_assembly(const Node *node) {
    const std::vector<const Node *> outputs = node->first()->children();
    const std::vector<const Node *> inputs = node->first()->next()->children();
    rtvec arguments = rtvec_alloc(inputs.size() + 1);
    rtvec constraints = rtvec_alloc(inputs.size() + 1);
    RTVEC_ELT(arguments, inputs.size()) = GEN_INT(node->formula(m_operands));
    RTVEC_ELT(constraints, inputs.size()) = gen_rtx_ASM_INPUT(VOIDmode, stated_bytes_constraint);
    for (size_t i = 0; i < inputs.size(); i++) {
      rtx input = build(inputs[i], word_mode);
      RTVEC_ELT(arguments, i) = input;
      RTVEC_ELT(constraints, i) = gen_rtx_ASM_INPUT(GET_MODE(input), MEM_P(input)   ? "m"
                                                                     : REG_P(input) ? "r"
                                                                                    : "i");
    }
    rtvec labels = rtvec_alloc(0);
    rtx parallel = gen_rtx_PARALLEL(VOIDmode, rtvec_alloc(outputs.size()));
    for (int i = 0; i < std::ssize(outputs); i++) {
      rtx output = build(outputs[i], word_mode, true);
      XVECEXP(parallel, 0, i) = gen_rtx_SET(
          output, gen_rtx_ASM_OPERANDS(GET_MODE(output), node->text, MEM_P(output) ? "=m" : "=r", i,
                                       arguments, constraints, labels, UNKNOWN_LOCATION));
    }
    return outputs.size() == 1 ? XVECEXP(parallel, 0, 0) : parallel;
  }

  rtx build(const Node *node, machine_mode context, bool is_dest = false) {
    switch (node->form) {
    case Form::name:
      return build_name(node, context, is_dest);
    case Form::number:
      return gen_int_mode(node->formula(m_operands), context);
    case Form::low:
      return low_part(node->mode, build(node->first(), node->mode, is_dest));

    case Form::byte: {
      rtx mem = build(node->first(), context);
      return MEM_P(mem) && !is_delicate(mem) ? adjust_address_nv(mem, QImode, node->formula({}))
                                             : fail();
    }
    case Form::flags_register:
      return gen_rtx_REG(CCmode, targetm.flags_regnum);
    case Form::test:
      return build_operation(node, static_cast<rtx_code>(m_operands[node->name].number), false);
    default:
      return build_operation(node, node->code, is_dest);
    }
  }

  const Operands &m_operands;
  std::vector<Write> m_written;
  std::vector<Write> m_writing;
  std::array<int, most_names> m_mentions = {};
  bool m_failed = false;
};

// Runs the steps that choose and test operands.
class Chooser {
public:
  Chooser(const Tile &tile, const Sequence &sequence, const Surroundings &surroundings)
      : m_tile(tile), m_sequence(sequence), m_surroundings(surroundings) {}

  void run(const Node *step, Operands &operands) {
    for (; step != m_sequence.steps->next(); step = step->next()) {
      if (step->form == Form::relative || step->form == Form::holding) {
        try_registers(step, operands);
        return;
      }
      if (!passes(step, operands))
        return;
    }
    if (std::optional<Instance> instance = Writer(operands).write(m_tile, m_sequence))
      instances.push_back(std::move(*instance));
  }

  std::vector<Instance> instances;

private:
  static reg_class class_of(const Node *step) {
    return reg_class_for_constraint(lookup_constraint(step->text));
  }

  void try_registers(const Node *step, const Operands &operands) {
    for (const Operand &reg :
         step->form == Form::holding
             ? m_surroundings.holders(class_of(step), step->mode)
             : m_surroundings.relatives(operands[step->first()->name], step->mode)) {
      Operands extended = operands;
      extended[step->name] = reg;
      run(step->next(), extended);
    }
  }

  bool passes(const Node *step, Operands &operands) const {
    Operand &operand = operands[step->name];
    switch (step->form) {
    case Form::let:
      operand.number = step->formula(operands);
      return true;
    case Form::value:
      operand.fact = Fact::constant(tracked_width(step->mode), step->formula(operands));
      operand.number = operand.fact.value.offset;
      return true;
    case Form::when:
      return step->formula(operands) != 0;
    case Form::scratch:
      operand.x = m_surroundings.scratch(class_of(step), step->mode, operands);
      return operand.x != nullptr;
    default:
      return true;
    }
  }

  const Tile &m_tile;
  const Sequence &m_sequence;
  const Surroundings &m_surroundings;
};

} // namespace

std::set<unsigned> Instance::written() const {
  std::set<unsigned> written;
  for (const_rtx pattern : patterns)
    note_pattern_stores(
        pattern,
        [](rtx dest, const_rtx, void *found) {
          if (const_rtx reg = written_register(dest))
            static_cast<std::set<unsigned> *>(found)->insert(REGNO(reg));
        },
        &written);
  return written;
}

int Instance::bytes() const {
  int total = 0;
  for (rtx pattern : patterns)
    total += pattern_bytes(pattern);
  return total;
}

bool is_allowed(const Sequence &sequence) {
  constexpr int oz_level = 2;
  return sequence.pace == Pace::same ||
         (size_metric() && (sequence.pace == Pace::slower || optimize_size >= oz_level));
}

std::vector<Instance> instantiate(const Tile &tile, const Sequence &sequence, Operands operands,
                                  const Surroundings &surroundings) {
  Chooser chooser(tile, sequence, surroundings);
  chooser.run(sequence.steps->first(), operands);
  return std::move(chooser.instances);
}

} // namespace ra2ise::selection
