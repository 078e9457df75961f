#include "allocate/recipes.h"

#include "select/effects.h"
#include "target/patterns.h"

#include "cfgbuild.h"

namespace ra2ise {
namespace {

constexpr size_t most_steps = 3;

// A push writes below everything that a load can name.
bool may_change_memory(rtx_insn *insn) {
  const selection::Effects effects(insn);
  const bool only_grows_stack = effects.set && push_operand(SET_DEST(effects.set), VOIDmode);
  return effects.barrier || (effects.stores && !only_grows_stack);
}

} // namespace

Cookbook::Cookbook(Body webs) : m_webs(std::move(webs)) {
  Lists<InstrId>::Entries readers;
  Lists<InstrId>::Entries writers;
  for (InstrId id = 0; id < std::ssize(m_webs.statements); id++) {
    const Statement &statement = m_webs.statements[id];
    for (const Operand &operand : operands_of(statement))
      if (operand.is_def)
        writers.emplace_back(REGNO(m_webs.values[operand.value].reg), id);
      else
        readers.emplace_back(operand.value, id);
    if (statement.insn && may_change_memory(statement.insn))
      m_stores.push_back(id);
  }
  m_readers = {static_cast<int>(m_webs.values.size()), readers};
  m_writers = {max_reg_num(), writers};
}

bool Cookbook::is_simple(ValueId value) const {
  const Value &web = m_webs.values[value];
  if (web.backing != Value::slot || m_writers[static_cast<int>(REGNO(web.reg))].size() != 1 ||
      !SCALAR_INT_MODE_P(GET_MODE(web.reg)) || web.reg == pic_offset_table_rtx)
    return false;
  const Statement &statement = m_webs.statements[web.definitions[0]];
  const selection::Effects effects(statement.insn);
  if (!effects.set || effects.barrier || SET_DEST(effects.set) != web.reg ||
      std::ranges::count(statement.references, true, &Reference::is_def) != 1)
    return false;
  const_rtx source = SET_SRC(effects.set);
  bool names_hard_register = false;
  selection::for_each_register(source, [&](unsigned regno) {
    names_hard_register |= HARD_REGISTER_NUM_P(regno) && !is_frame_register(regno_reg_rtx[regno]);
  });
  bool is_opaque = false;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, source, ALL)
    if (*part && MEM_P(*part))
      part.skip_subrtxes();
    else if (*part)
      is_opaque |= GET_CODE(*part) == UNSPEC || GET_CODE(*part) == LABEL_REF ||
                   FLOAT_MODE_P(GET_MODE(*part));
  return !names_hard_register && !is_opaque && !REG_P(source) && !side_effects_p(source) &&
         (effects.loads || !may_trap_p(source));
}

// Whether something that STEP reads may change while the value DURING is live.
bool Cookbook::is_disturbed(const Statement &step, ValueId during) const {
  const Lifetime &life = m_webs.values[during].lifetime;
  auto any_within = [&](std::span<const InstrId> statements) {
    return std::ranges::any_of(life.intervals(), [&](const auto &interval) {
      const auto next = std::ranges::lower_bound(statements, interval.first / 2);
      return next != statements.end() && 2 * *next + 1 <= interval.second;
    });
  };
  return (contains_mem_rtx_p(PATTERN(step.insn)) && any_within(m_stores)) ||
         std::ranges::any_of(step.references, [&](const Reference &reference) {
           return !reference.is_def &&
                  any_within(m_writers[static_cast<int>(REGNO(*reference.loc))]);
         });
}

// Adds the steps for VALUE. USERS are the values on the way from it to the root: its inputs must
// last through all their lives.
// NOLINTNEXTLINE(misc-no-recursion)
bool Cookbook::extend(Recipe &recipe, ValueId value, const std::function<bool(ValueId)> &at_hand,
                      std::vector<ValueId> &users) const {
  const InstrId id = m_webs.values[value].definitions[0];
  const Statement &step = m_webs.statements[id];
  users.push_back(value);
  if (users.size() + recipe.steps.size() > most_steps ||
      std::ranges::any_of(users, [&](ValueId user) { return is_disturbed(step, user); }))
    return false;
  for (const Operand &input : operands_of(step)) {
    if (input.is_def)
      continue;
    if (at_hand(input.value))
      recipe.leaves.push_back(input.value);
    else if (!is_simple(input.value) || !extend(recipe, input.value, at_hand, users))
      return false;
  }
  users.pop_back();
  recipe.steps.push_back(id);
  return true;
}

std::optional<Recipe> Cookbook::recipe_for(ValueId value,
                                           const std::function<bool(ValueId)> &at_hand) const {
  Recipe recipe;
  std::vector<ValueId> users;
  return extend(recipe, value, at_hand, users) ? std::optional(recipe) : std::nullopt;
}

bool Cookbook::harms(const Recipe &recipe, InstrId id) const {
  const Statement &site = m_webs.statements[id];
  for (const InstrId step : recipe.steps) {
    df_ref def = nullptr;
    FOR_EACH_INSN_DEF (def, m_webs.statements[step].insn)
      if (const unsigned regno = DF_REF_REGNO(def);
          HARD_REGISTER_NUM_P(regno) && selection::is_live_before(site.insn, site.block, regno))
        return true;
  }
  return false;
}

bool Cookbook::reads_memory(const Recipe &recipe) const {
  return std::ranges::any_of(recipe.steps, [&](InstrId step) {
    return contains_mem_rtx_p(PATTERN(m_webs.statements[step].insn));
  });
}

} // namespace ra2ise
