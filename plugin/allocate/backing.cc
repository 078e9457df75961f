#include "allocate/backing.h"

#include "allocate/kinds.h"
#include "target/patterns.h"

#include "cfgbuild.h"

namespace ra2ise {
namespace {

bool is_label_free_constant(const_rtx x) {
  if (!CONSTANT_P(x))
    return false;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, ALL)
    if (*part && GET_CODE(*part) == LABEL_REF)
      return false;
  return true;
}

// The SET by which STATEMENT does nothing but define all of a pseudo, or null.
rtx plain_definition(const Statement &statement) {
  if (statement.references.size() != 1 || !NONJUMP_INSN_P(statement.insn) ||
      control_flow_insn_p(statement.insn) || RTX_FRAME_RELATED_P(statement.insn) ||
      multiple_sets(statement.insn) || volatile_insn_p(PATTERN(statement.insn)))
    return nullptr;
  rtx set = single_set(statement.insn);
  return set && &SET_DEST(set) == statement.references[0].loc ? set : nullptr;
}

// What the function does with the memory of its incoming arguments.
class ArgumentArea {
public:
  explicit ArgumentArea(const Body &body) {
    for (tree parm = DECL_ARGUMENTS(current_function_decl); parm; parm = DECL_CHAIN(parm))
      add_parameter(parm);
    bool escapes = false;
    for (InstrId id = 0; id < std::ssize(body.statements); id++)
      if (const rtx_insn *insn = body.statements[id].insn) {
        m_has_tail_call |= CALL_P(insn) && SIBLING_CALL_P(insn);
        escapes |= scan(insn, id);
      }
    // The arguments of a tail call may be written through a pointer.
    if (escapes && m_has_tail_call)
      m_private.clear();
    // __builtin_apply and __builtin_frame_address can see arguments that have no name there.
    m_is_watched = (escapes && !cfun->stdarg) || crtl->accesses_prior_frames;
  }

  // The backing that RANGE can be for VALUE, which statement LOAD reads from it.
  Value::Backing backing_for(const Value &value, InstrId load, bool runs_once,
                             ArgumentRange range) const {
    if (std::ranges::none_of(m_private, [&](ArgumentRange whole) {
          return whole.offset <= range.offset &&
                 range.offset + range.size <= whole.offset + whole.size;
        }))
      return Value::slot;
    bool is_alone = true;
    for (const Access &access : m_accesses) {
      if (access.at == load || !access.range.overlaps(range))
        continue;
      is_alone = false;
      if (access.is_store &&
          (!runs_once || access.at < load || value.lifetime.contains(2 * access.at + 1)))
        return Value::slot;
    }
    // Callers of a const or pure function may count on its leaving the arguments alone.
    const bool may_write = is_alone && runs_once && !m_has_tail_call && !m_is_watched &&
                           !cfun->calls_setjmp && !TREE_READONLY(current_function_decl) &&
                           !DECL_PURE_P(current_function_decl) &&
                           value.lifetime.start() == 2 * load + 1;
    return may_write ? Value::home : value.definitions.size() == 1 ? Value::invariant : Value::slot;
  }

  bool is_stored(ArgumentRange range) const {
    return std::ranges::any_of(m_accesses, [&](const Access &access) {
      return access.is_store && access.range.overlaps(range);
    });
  }

private:
  struct Access {
    ArgumentRange range;
    InstrId at;
    bool is_store;
  };

  // No pointer can reach a scalar parameter whose address is not taken.
  void add_parameter(tree parm) {
    const_rtx incoming = DECL_INCOMING_RTL(parm);
    if (!incoming || TREE_ADDRESSABLE(parm) || TREE_THIS_VOLATILE(parm) ||
        !(INTEGRAL_TYPE_P(TREE_TYPE(parm)) || POINTER_TYPE_P(TREE_TYPE(parm)) ||
          SCALAR_FLOAT_TYPE_P(TREE_TYPE(parm))))
      return;
    if (std::optional<ArgumentRange> range = argument_range(incoming))
      m_private.push_back(*range);
  }

  // Returns whether INSN uses the argument pointer other than for a fixed access.
  bool scan(const rtx_insn *insn, InstrId id) {
    bool escapes = false;
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (part, array, PATTERN(insn), NONCONST) {
      if (!*part)
        continue;
      escapes |= *part == arg_pointer_rtx;
      if (std::optional<ArgumentRange> range = argument_range(*part)) {
        const_rtx set = single_set(insn);
        m_accesses.push_back({*range, id,
                              !set || !rtx_referenced_p(*part, SET_SRC(set)) ||
                                  rtx_referenced_p(*part, SET_DEST(set))});
        part.skip_subrtxes();
      }
    }
    return escapes;
  }

  std::vector<ArgumentRange> m_private;
  std::vector<Access> m_accesses;
  bool m_has_tail_call = false;
  bool m_is_watched = false;
};

// Whether REG stands in a match_scratch of STATEMENT.
bool is_scratch(const Statement &statement, const_rtx reg) {
  rtx_insn *insn = statement.insn;
  if (GET_CODE(PATTERN(insn)) != PARALLEL || INSN_CODE(insn) < 0)
    return false;
  extract_insn(insn);
  for (int i = 0; i < recog_data.n_operands; i++)
    if (recog_data.operand[i] == reg &&
        insn_data[INSN_CODE(insn)].operand[i].predicate == scratch_operand)
      return true;
  return false;
}

} // namespace

bool is_invariant(const_rtx x) {
  if (GET_CODE(x) == FLOAT_EXTEND && MEM_P(XEXP(x, 0)))
    x = XEXP(x, 0);
  if (!MEM_P(x))
    return is_frame_address(x) || is_label_free_constant(x);
  const_rtx address = XEXP(x, 0);
  if (GET_CODE(address) == PLUS && XEXP(address, 0) == pic_offset_table_rtx &&
      HARD_REGISTER_P(pic_offset_table_rtx))
    address = XEXP(address, 1);
  return MEM_READONLY_P(x) && !MEM_VOLATILE_P(x) && is_label_free_constant(address);
}

std::optional<ArgumentRange> argument_range(const_rtx mem) {
  poly_int64 offset = 0;
  if (!MEM_P(mem) || GET_MODE(mem) == BLKmode ||
      strip_offset(XEXP(mem, 0), &offset) != arg_pointer_rtx)
    return std::nullopt;
  return ArgumentRange{offset, GET_MODE_SIZE(GET_MODE(mem))};
}

void choose_backings(Body &body) {
  const ArgumentArea arguments(body);
  basic_block first_block = single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun));
  for (Value &value : body.values) {
    if (value.definitions.empty())
      continue;
    const InstrId first = value.definitions[0];
    if (is_scratch(body.statements[first], value.reg)) {
      value.backing = Value::scratch;
      continue;
    }
    rtx set = plain_definition(body.statements[first]);
    if (!set)
      continue;
    rtx origin = SET_SRC(set);
    auto repeats = [&](InstrId id) {
      rtx other = plain_definition(body.statements[id]);
      return other && rtx_equal_p(SET_SRC(other), origin);
    };
    Value::Backing backing = Value::slot;
    if (is_invariant(origin)) {
      if (std::ranges::all_of(value.definitions, repeats))
        backing = Value::invariant;
    } else if (auto range = argument_range(origin); range && !MEM_VOLATILE_P(origin)) {
      const bool runs_once =
          body.statements[first].block == first_block && single_pred_p(first_block);
      backing = arguments.backing_for(value, first, runs_once, *range);
      value.origin_changes = backing != Value::slot && arguments.is_stored(*range);
    }
    if (backing == Value::slot || !can_load(GET_MODE(value.reg), origin))
      continue;
    value.backing = backing;
    value.origin = origin;
    for (InstrId id : value.definitions)
      body.statements[id].vanishes = id == first || backing == Value::invariant;
  }
}

} // namespace ra2ise
