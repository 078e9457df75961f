// The match grows backwards from the ends of the blocks, one pair of insns at a time. At each point
// every pseudo that the tail needs is either common, with the same name and the wanted value on
// both paths, or one side of a parameter. When a pair of insns sets both sides of a parameter, it
// was a temporary after all, and the kept name serves.
#include "tails/match.h"

#include "target/sizes.h"

namespace ra2ise::tails {
namespace {

using Access = Correspondence::Access;

// How far from the end of the unmatched insns a partner is sought.
constexpr size_t window = 4;

// Each parameter occupies a register at the join.
constexpr size_t most_parameters = 3;

// A parameter that lives across a call needs a saved register or a slot: about so many copies.
constexpr int copies_per_crossing = 2;

// Whether a hard register is live everywhere anyway.
bool ambient_p(unsigned regno) {
  return global_regs[regno] || bitmap_bit_p(&df->regular_block_artificial_uses, regno);
}

// The insns of a block that are not part of the tail yet, last first.
class Remainder {
public:
  explicit Remainder(const Block &block)
      : m_is_complete(block.is_complete), m_stack_change(block.stack_change) {
    for (const Effects &effects : block.insns)
      m_insns.push_back(&effects);
  }

  // The insns that could be moved to the end.
  std::vector<const Effects *> ready() const {
    std::vector<const Effects *> result;
    const std::span last = std::span(m_insns).first(std::min(window, m_insns.size()));
    for (size_t i = 0; i < last.size(); ++i)
      if (std::ranges::all_of(last.first(i),
                              [&](const Effects *later) { return last[i]->commutes_with(*later); }))
        result.push_back(last[i]);
    return result;
  }

  void remove(const Effects *effects) {
    std::erase(m_insns, effects);
    m_stack_change -= stack_change_of(effects->insn());
  }

  // LRA sets up a frame pointer if a block with successors changes the depth of the stack.
  bool can_end_block() const { return m_stack_change == 0 || !targetm.lra_p(); }
  bool is_empty() const { return m_insns.empty() && m_is_complete; }

private:
  std::vector<const Effects *> m_insns;
  bool m_is_complete;
  HOST_WIDE_INT m_stack_change;
};

// What the tail needs at its start.
class Needs {
public:
  explicit Needs(const Surroundings &surroundings) : m_surroundings(&surroundings) {
    REG_SET_TO_HARD_REG_SET(m_hard_regs, surroundings.live_out);
  }

  // Puts a pair of insns at the start of the tail. If that fails, this object is spoilt.
  bool prepend(const Effects &kept, const Effects &dropped, const Comparison &comparison);

  // The bytes of setting the parameters on both paths, or nothing if one cannot be set.
  std::optional<int> parameter_bytes() const;

  // No hard register is made to live across the join: the allocator could not move it.
  bool allows_join() const;

  std::vector<Parameter> parameters() const;
  size_t parameter_count() const { return m_parameters.size(); }

private:
  bool common_p(const_rtx reg) const;
  bool reusable_p(const Parameter &parameter) const;
  std::optional<int> side_bytes(machine_mode mode, rtx value) const;
  void note_read(rtx_insn *insn, const Correspondence &operand);
  void note_hard_regs(rtx_insn *insn);

  const Surroundings *m_surroundings;
  std::map<unsigned, bool> m_common; // Where being common differs from being live at the end.
  std::vector<Parameter> m_parameters;
  HARD_REG_SET m_hard_regs{};
};

bool names(const Parameter &parameter, const Correspondence &operand) {
  return parameter.mode == operand.mode && rtx_equal_p(parameter.kept, operand.kept) &&
         rtx_equal_p(parameter.dropped, operand.dropped);
}

bool Needs::common_p(const_rtx reg) const {
  const auto known = m_common.find(REGNO(reg));
  return known != m_common.end() ? known->second
                                 : bitmap_bit_p(m_surroundings->live_out, REGNO(reg));
}

bool Needs::prepend(const Effects &kept, const Effects &dropped, const Comparison &comparison) {
  // The parameters that the insns write to, in whole or in part, are set aside.
  std::vector<Parameter> updated;
  for (const Correspondence &operand : comparison.operands) {
    if (operand.access == Access::read)
      continue;
    if (operand.kept != operand.dropped && (common_p(operand.kept) || common_p(operand.dropped)))
      return false;
    const auto written = std::ranges::find_if(
        m_parameters, [&](const Parameter &parameter) { return names(parameter, operand); });
    if (written != m_parameters.end()) {
      if (operand.access == Access::partial_write)
        updated.push_back(*written);
      m_parameters.erase(written);
    }
  }
  // The others are computed before the tail, so the insns must leave their values alone.
  for (Parameter &parameter : m_parameters) {
    if (kept.changes(parameter.kept) || dropped.changes(parameter.dropped))
      return false;
    parameter.crosses_call |= CALL_P(kept.insn());
  }
  m_parameters.insert(m_parameters.end(), updated.begin(), updated.end());

  for (const Correspondence &operand : comparison.operands)
    if (operand.access == Access::write && operand.kept == operand.dropped)
      m_common[REGNO(operand.kept)] = false;
  for (const Correspondence &operand : comparison.operands)
    if (operand.access != Access::write)
      note_read(kept.insn(), operand);
  note_hard_regs(kept.insn());
  return true;
}

void Needs::note_read(rtx_insn *insn, const Correspondence &operand) {
  if (operand.kept == operand.dropped) {
    m_common[REGNO(operand.kept)] = true;
    return;
  }
  auto parameter = std::ranges::find_if(
      m_parameters, [&](const Parameter &known) { return names(known, operand); });
  if (parameter == m_parameters.end())
    parameter = m_parameters.insert(parameter, {operand.mode, operand.kept, operand.dropped, {}});
  parameter->uses.emplace_back(insn, operand.location);
}

void Needs::note_hard_regs(rtx_insn *insn) {
  df_ref ref = nullptr;
  FOR_EACH_INSN_DEF (ref, insn) {
    if (HARD_REGISTER_NUM_P(DF_REF_REGNO(ref)) &&
        !DF_REF_FLAGS_IS_SET(ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL))
      CLEAR_HARD_REG_BIT(m_hard_regs, DF_REF_REGNO(ref));
  }
  FOR_EACH_INSN_USE (ref, insn) {
    if (HARD_REGISTER_NUM_P(DF_REF_REGNO(ref)))
      SET_HARD_REG_BIT(m_hard_regs, DF_REF_REGNO(ref));
  }
}

bool Needs::allows_join() const {
  hard_reg_set_iterator iterator;
  unsigned regno = 0;
  EXECUTE_IF_SET_IN_HARD_REG_SET (m_hard_regs, 0, regno, iterator) {
    if (!ambient_p(regno))
      return false;
  }
  return m_parameters.size() <= most_parameters;
}

bool Needs::reusable_p(const Parameter &parameter) const {
  rtx reg = parameter.kept;
  return REG_P(reg) && REGNO(reg) >= m_surroundings->first_parameter && !common_p(reg) &&
         std::ranges::none_of(m_parameters, [&](const Parameter &other) {
           return reg_mentioned_p(reg, other.dropped) ||
                  (&other != &parameter && reg_mentioned_p(reg, other.kept));
         });
}

std::optional<int> Needs::side_bytes(machine_mode mode, rtx value) const {
  const std::optional<int> bytes = load_bytes(mode, value);
  // The copy of a value that is needed no longer will often vanish.
  return bytes && REG_P(value) && !common_p(value) ? *bytes / 2 : bytes;
}

std::optional<int> Needs::parameter_bytes() const {
  int bytes = 0;
  for (const Parameter &parameter : m_parameters) {
    const std::optional<int> kept = side_bytes(parameter.mode, parameter.kept);
    const std::optional<int> dropped = side_bytes(parameter.mode, parameter.dropped);
    if (!kept || !dropped || GET_MODE_CLASS(parameter.mode) == MODE_CC)
      return std::nullopt;
    bytes += (reusable_p(parameter) ? 0 : *kept) + *dropped;
    if (parameter.crosses_call)
      bytes += copies_per_crossing * copy_bytes(parameter.mode);
  }
  return bytes;
}

std::vector<Parameter> Needs::parameters() const {
  std::vector<Parameter> result = m_parameters;
  for (size_t i = 0; i < result.size(); ++i)
    result[i].reuses_kept = reusable_p(m_parameters[i]);
  return result;
}

// The bytes of the insn that takes the place of a pair, or nothing if the target has no such insn.
std::optional<int> shared_bytes(const Effects &kept, const Comparison &comparison) {
  rtx_insn *insn = kept.insn();
  for (const Correspondence &operand : comparison.operands)
    if (!REG_P(operand.kept))
      validate_change(insn, operand.location, stand_in(operand.mode), true);
  if (num_validated_changes() == 0)
    return kept.bytes();
  std::optional<int> bytes;
  if (verify_changes(0)) {
    rtx set = single_set(insn);
    bytes = set && REG_P(SET_DEST(set)) && REG_P(SET_SRC(set)) ? 0 : insn_bytes(insn, -1);
  }
  cancel_changes(0);
  return bytes;
}

// One way to lengthen the tail.
struct Step {
  const Effects *kept;
  const Effects *dropped;
  Passing passing;
  Needs needs;
  int saved_bytes;
  std::optional<int> parameter_bytes;

  int merit() const { return saved_bytes - parameter_bytes.value_or(0); }
};

std::optional<Step> try_step(const Effects &kept, const Effects &dropped, Passing passing,
                             const Needs &needs) {
  const std::optional<Comparison> comparison = compare_insns(kept.insn(), dropped.insn(), passing);
  if (!comparison)
    return std::nullopt;
  Step step = {&kept, &dropped, passing, needs, 0, {}};
  if (!step.needs.prepend(kept, dropped, *comparison))
    return std::nullopt;
  const std::optional<int> shared = shared_bytes(kept, *comparison);
  if (!shared)
    return std::nullopt;
  step.saved_bytes = kept.bytes() + dropped.bytes() - *shared;
  step.parameter_bytes = step.needs.parameter_bytes();
  return step;
}

std::optional<Step> best_step(const Remainder &kept, const Remainder &dropped, const Needs &needs) {
  std::optional<Step> best;
  const auto consider = [&](const Effects *insn, const Effects *partner, Passing passing) {
    std::optional<Step> step = try_step(*insn, *partner, passing, needs);
    if (step && (!best || step->merit() > best->merit()))
      best = std::move(step);
  };
  const std::vector<const Effects *> partners = dropped.ready();
  for (const Effects *insn : kept.ready())
    for (const Effects *partner : partners) {
      consider(insn, partner, Passing::value);
      if (insn->accesses_memory())
        consider(insn, partner, Passing::address);
    }
  return best;
}

// The bytes of jumps that merging adds to DROPPED, or takes from it if negative.
int added_jump_bytes(const Block &dropped, bool vanishes) {
  const bool had_jump = simplejump_p(BB_END(dropped.bb));
  return (!vanishes - had_jump) * jump_bytes();
}

} // namespace

std::optional<Match> match_tails(const Block &kept, const Block &dropped,
                                 const Surroundings &surroundings) {
  Remainder kept_rest(kept);
  Remainder dropped_rest(dropped);
  Needs needs(surroundings);
  Match current;
  std::optional<Match> best;
  int saved_bytes = 0;
  int gain_to_beat = 0;
  while (std::optional<Step> step = best_step(kept_rest, dropped_rest, needs)) {
    kept_rest.remove(step->kept);
    dropped_rest.remove(step->dropped);
    needs = std::move(step->needs);
    current.insns.push_back({step->kept->insn(), step->dropped->insn(), step->passing});
    saved_bytes += step->saved_bytes;
    if (!step->parameter_bytes)
      continue;

    const bool has_parameters = needs.parameter_count() > 0;
    const bool vanishes = dropped_rest.is_empty() && !has_parameters;
    current.gain = saved_bytes - *step->parameter_bytes - added_jump_bytes(dropped, vanishes);
    if (current.gain <= gain_to_beat)
      continue;
    if (needs.allows_join() && kept_rest.can_end_block() && dropped_rest.can_end_block()) {
      best = current;
      best->parameters = needs.parameters();
      gain_to_beat = current.gain;
    } else if (!has_parameters)
      gain_to_beat = current.gain; // GCC finds this tail after allocation, free of charge.
  }
  return best;
}

} // namespace ra2ise::tails
