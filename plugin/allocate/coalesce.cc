#include "allocate/coalesce.h"

#include "model/union-find.h"
#include "target/constraints.h"
#include "target/patterns.h"

namespace ra2ise {
namespace {

class Coalescer {
public:
  explicit Coalescer(Body &body)
      : m_body(body), m_sets(static_cast<int>(body.values.size())), m_readers(body.values.size()) {}

  void run() {
    for (InstrId id = 0; id < std::ssize(m_body.statements); id++)
      for (const Reference &reference : m_body.statements[id].references)
        if (!reference.is_def)
          m_readers[reference.value].push_back(id);
    for (InstrId id = 0; id < std::ssize(m_body.statements); id++)
      if (Statement &statement = m_body.statements[id];
          is_candidate(statement) && statement.references.size() == 2 &&
          is_register_copy(PATTERN(statement.insn)) && !RTX_FRAME_RELATED_P(statement.insn) &&
          merge(statement.references[0].value, statement.references[1].value, id)) {
        statement.vanishes = true;
        statement.references.clear();
      }
    for (const Statement &statement : m_body.statements)
      if (is_candidate(statement) && is_real_insn(statement.insn))
        merge_tied(statement);
    renumber();
  }

private:
  static bool is_candidate(const Statement &statement) {
    return statement.references.size() >= 2 && !statement.references.front().is_def &&
           statement.references.back().is_def;
  }

  Value &value(ValueId id) { return m_body.values[m_sets.find(id)]; }

  // Whether A and B hold the same wherever both are live, COPY making one from the other. If an
  // insn reads both, it may be the very reason for the copy.
  bool are_equal(ValueId a, ValueId b, InstrId copy) {
    auto disturbs = [&](ValueId writer, ValueId other) {
      return std::ranges::any_of(value(writer).definitions, [&](InstrId id) {
        return id != copy && value(other).lifetime.contains(2 * id + 1);
      });
    };
    auto reads_a = [&](InstrId id) {
      return std::ranges::any_of(m_body.statements[id].references, [&](const Reference &reference) {
        return !reference.is_def && m_sets.find(reference.value) == m_sets.find(a);
      });
    };
    return !disturbs(a, b) && !disturbs(b, a) &&
           std::ranges::none_of(m_readers[m_sets.find(b)], reads_a);
  }

  // Merges SOURCE with the value RESULT that is made from it, if that is safe. COPY is the
  // statement that does nothing else, or none.
  bool merge(ValueId source_id, ValueId result_id, InstrId copy) {
    Value &source = value(source_id);
    Value &result = value(result_id);
    if (&source == &result)
      return true;
    // GCC's reload pass may add uses of the PIC register, so that must hold nothing else.
    if (GET_MODE(source.reg) != GET_MODE(result.reg) || result.backing != Value::slot ||
        source.reg == pic_offset_table_rtx || result.reg == pic_offset_table_rtx)
      return false;
    if (source.backing == Value::invariant &&
        (copy == none || result.definitions.size() != 1 || source.origin_changes))
      return false;
    // Nothing may be stored in a home before the argument is known to be in it.
    if (source.backing == Value::home && result.lifetime.start() < source.lifetime.start())
      return false;
    if (source.lifetime.overlaps(result.lifetime) &&
        (copy == none || !are_equal(source_id, result_id, copy)))
      return false;

    Value merged = std::move(source);
    merged.lifetime.merge(result.lifetime);
    std::ranges::remove_copy(result.definitions, std::back_inserter(merged.definitions), copy);
    std::vector<InstrId> readers = std::move(m_readers[m_sets.find(source_id)]);
    std::ranges::copy(m_readers[m_sets.find(result_id)], std::back_inserter(readers));
    if (!REG_EXPR(merged.reg) && REG_POINTER(result.reg) >= REG_POINTER(merged.reg))
      merged.reg = result.reg;
    const ValueId root = m_sets.unite(source_id, result_id);
    m_body.values[root] = std::move(merged);
    m_readers[root] = std::move(readers);
    return true;
  }

  void merge_tied(const Statement &statement) {
    const Constraints constraints(statement.insn, statement.block);
    auto value_at = [&](int operand, bool is_def) {
      for (const Reference &reference : statement.references)
        if (reference.loc == constraints.loc(operand) && reference.is_def == is_def)
          return reference.value;
      return none;
    };
    for (Constraints::Choice choice : constraints.choices())
      for (int i = 0; i < constraints.operand_count(); i++) {
        const int match = constraints.rule(choice, i).matches;
        if (match < 0)
          continue;
        const ValueId source = value_at(constraints.source(choice, i), false);
        const ValueId result = value_at(match, true);
        if (source != none && result != none && !writes(statement, source))
          merge(source, result, none);
      }
  }

  bool writes(const Statement &statement, ValueId id) {
    return std::ranges::any_of(statement.references, [&](const Reference &reference) {
      return reference.is_def && m_sets.find(reference.value) == m_sets.find(id);
    });
  }

  void renumber() {
    std::vector<Value> values;
    std::vector<ValueId> numbers(m_body.values.size());
    for (ValueId id = 0; id < m_sets.size(); id++) {
      const ValueId root = m_sets.find(id);
      numbers[id] = root == id ? static_cast<ValueId>(values.size()) : numbers[root];
      if (root == id)
        values.push_back(std::move(m_body.values[id]));
    }
    m_body.values = std::move(values);
    for (Statement &statement : m_body.statements)
      for (Reference &reference : statement.references)
        reference.value = numbers[reference.value];
    for (DebugUse &use : m_body.debug_uses)
      for (auto &[regno, id] : use.values)
        id = numbers[id];
  }

  Body &m_body;
  UnionFind m_sets;
  std::vector<std::vector<InstrId>> m_readers; // By value.
};

} // namespace

void coalesce(Body &body) { Coalescer(body).run(); }

} // namespace ra2ise
