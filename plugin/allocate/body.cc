#include "allocate/body.h"

#include "model/union-find.h"
#include "target/patterns.h"

#include "cfgbuild.h"

namespace ra2ise {

void Lifetime::merge(const Lifetime &other) {
  const auto middle = std::ssize(m_intervals);
  m_intervals.insert(m_intervals.end(), other.m_intervals.begin(), other.m_intervals.end());
  if (middle > 0 && middle < std::ssize(m_intervals) &&
      m_intervals[middle] < m_intervals[middle - 1])
    std::inplace_merge(m_intervals.begin(), m_intervals.begin() + middle, m_intervals.end());
  size_t kept = 0;
  for (const auto &interval : m_intervals)
    if (kept > 0 && interval.first <= m_intervals[kept - 1].second)
      m_intervals[kept - 1].second = std::max(m_intervals[kept - 1].second, interval.second);
    else
      m_intervals[kept++] = interval;
  m_intervals.resize(kept);
}

bool Lifetime::overlaps(int first, int last) const {
  auto next = std::ranges::lower_bound(m_intervals, first, {}, &std::pair<int, int>::second);
  return next != m_intervals.end() && next->first <= last;
}

bool Lifetime::overlaps(const Lifetime &other) const {
  const bool shorter = m_intervals.size() < other.m_intervals.size();
  return std::ranges::any_of((shorter ? *this : other).m_intervals, [&](const auto &interval) {
    return (shorter ? other : *this).overlaps(interval.first, interval.second);
  });
}

namespace {

// Finds webs by joining pieces: stretches of a block over which a pseudo stays live.
class BodyReader {
public:
  BodyReader() : m_current(max_reg_num(), none), m_entry_pieces(last_basic_block_for_fn(cfun)) {}

  Body run() {
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun) {
      m_entry_pieces[block->index] = m_webs.size();
      for_each_pseudo(DF_LR_IN(block), [&](unsigned regno) { add_piece(regno); });
    }
    FOR_EACH_BB_FN (block, cfun)
      read_block(block);
    number_values();
    return std::move(m_body);
  }

private:
  struct Piece {
    unsigned regno;
    int first = 0;
    int last = 0;
  };

  template <class Visit> static void for_each_pseudo(bitmap regs, Visit visit) {
    unsigned regno = 0;
    bitmap_iterator iterator;
    EXECUTE_IF_SET_IN_BITMAP (regs, FIRST_PSEUDO_REGISTER, regno, iterator)
      visit(regno);
  }

  int add_piece(unsigned regno) {
    m_pieces.push_back({regno});
    return m_webs.add();
  }

  int point() const { return 2 * static_cast<int>(m_body.statements.size()); }

  void read_insn(rtx_insn *insn, basic_block block) {
    Statement statement = {insn, block, {}, false};
    df_ref ref = nullptr;
    FOR_EACH_INSN_USE (ref, insn)
      if (!HARD_REGISTER_NUM_P(DF_REF_REGNO(ref))) {
        const int piece = m_current[DF_REF_REGNO(ref)];
        m_pieces[piece].last = point();
        statement.references.push_back({DF_REF_REAL_LOC(ref), piece, false});
      }
    FOR_EACH_INSN_DEF (ref, insn)
      if (const unsigned regno = DF_REF_REGNO(ref); !HARD_REGISTER_NUM_P(regno)) {
        int &piece = m_current[regno];
        if (piece == none || m_pieces[piece].last < point()) {
          piece = add_piece(regno);
          m_pieces[piece].first = point() + 1;
        }
        m_pieces[piece].last = point() + 1;
        statement.references.push_back({DF_REF_REAL_LOC(ref), piece, true});
      }
    m_body.statements.push_back(std::move(statement));
  }

  void read_debug_insn(rtx_insn *insn) {
    DebugUse use = {insn, point() / 2 - 1, {}};
    bool has_pseudo = false;
    df_ref ref = nullptr;
    FOR_EACH_INSN_USE (ref, insn)
      if (const unsigned regno = DF_REF_REGNO(ref); !HARD_REGISTER_NUM_P(regno)) {
        has_pseudo = true;
        if (m_current[regno] != none)
          use.values.emplace_back(regno, m_current[regno]);
      }
    if (has_pseudo)
      m_body.debug_uses.push_back(std::move(use));
  }

  void read_block(basic_block block) {
    int piece = m_entry_pieces[block->index];
    for_each_pseudo(DF_LR_IN(block), [&](unsigned regno) {
      m_pieces[piece].first = m_pieces[piece].last = point();
      m_current[regno] = piece++;
    });
    m_body.statements.push_back({nullptr, block, {}, false});
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS (block, insn) {
      if (DEBUG_BIND_INSN_P(insn))
        read_debug_insn(insn);
      else if (NONDEBUG_INSN_P(insn))
        read_insn(insn, block);
    }
    if (rtx_insn *last = m_body.statements.back().insn; !last || !control_flow_insn_p(last))
      m_body.statements.push_back({nullptr, block, {}, false});

    for (edge successor : block->succs) {
      if (successor->dest == EXIT_BLOCK_PTR_FOR_FN(cfun))
        continue;
      piece = m_entry_pieces[successor->dest->index];
      for_each_pseudo(DF_LR_IN(successor->dest), [&](unsigned regno) {
        m_pieces[m_current[regno]].last = point() - 1;
        m_webs.unite(m_current[regno], piece++);
      });
    }
  }

  void number_values() {
    std::vector<int> by_start(m_pieces.size());
    std::iota(by_start.begin(), by_start.end(), 0);
    std::ranges::stable_sort(by_start, {}, [&](int piece) { return m_pieces[piece].first; });
    std::vector<ValueId> value_of_web(m_pieces.size(), none);
    for (int piece : by_start) {
      ValueId &value = value_of_web[m_webs.find(piece)];
      if (value == none) {
        value = static_cast<ValueId>(m_body.values.size());
        m_body.values.emplace_back().reg = regno_reg_rtx[m_pieces[piece].regno];
      }
      m_body.values[value].lifetime.add(m_pieces[piece].first, m_pieces[piece].last);
    }
    for (InstrId id = 0; id < std::ssize(m_body.statements); id++)
      for (Reference &reference : m_body.statements[id].references) {
        reference.value = value_of_web[m_webs.find(reference.value)];
        std::vector<InstrId> &definitions = m_body.values[reference.value].definitions;
        if (reference.is_def && (definitions.empty() || definitions.back() != id))
          definitions.push_back(id);
      }
    for (DebugUse &use : m_body.debug_uses) {
      std::erase_if(use.values, [&](const auto &entry) {
        const Piece &piece = m_pieces[entry.second];
        return piece.last < 2 * use.after + 1;
      });
      for (auto &[regno, value] : use.values)
        value = value_of_web[m_webs.find(value)];
    }
  }

  Body m_body;
  UnionFind m_webs;
  std::vector<Piece> m_pieces;
  std::vector<int> m_current;      // By pseudo: its latest piece.
  std::vector<int> m_entry_pieces; // By block: the first of those live on entry.
};

} // namespace

Body read_body() { return BodyReader().run(); }

std::vector<Operand> operands_of(const Statement &statement) {
  std::vector<Operand> operands;
  for (const Reference &reference : statement.references)
    if (std::ranges::none_of(operands, [&](const Operand &known) {
          return known.value == reference.value && known.is_def == reference.is_def;
        }))
      operands.push_back({reference.value, reference.is_def});
  return operands;
}

rtx typical_memory(const Value &value, int index) {
  const machine_mode mode = GET_MODE(value.reg);
  return value.backing == Value::slot      ? typical_slot(mode, index)
         : value.backing == Value::scratch ? gen_rtx_SCRATCH(mode)
                                           : value.origin;
}

Sketch make_sketch(const Body &body, const Statement &statement,
                   const std::function<RegSet(ValueId)> &firsts) {
  Sketch sketch = {statement.insn, statement.block, {}, {}, false};
  const std::vector<Operand> operands = operands_of(statement);
  for (int k = 0; k < std::ssize(operands); k++) {
    const auto [id, is_def, hint] = operands[k];
    const auto first =
        static_cast<int>(std::ranges::find(operands, id, &Operand::value) - operands.begin());
    const Value &value = body.values[id];
    sketch.operands.push_back(
        {value.reg, typical_memory(value, first), firsts(id), is_def, first < k ? first : none});
    for (const Reference &reference : statement.references)
      if (reference.value == id && reference.is_def == is_def)
        sketch.occurrences.push_back({reference.loc, k});
  }
  // A block starts with its label, which has no insn.
  const Statement *last = &statement - 1;
  while (last->vanishes)
    last--;
  sketch.reads_last_result = last->insn && NONJUMP_INSN_P(last->insn) &&
                             !is_register_copy(PATTERN(last->insn)) && operands.size() == 1 &&
                             std::ranges::any_of(last->references, [&](const Reference &reference) {
                               return reference.is_def && reference.value == operands[0].value;
                             });
  return sketch;
}

} // namespace ra2ise
