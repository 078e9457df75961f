#include "allocate/checker.h"

#include "allocate/effects.h"
#include "model/sorted.h"

#include "cfganal.h"

namespace ra2ise {
namespace {

// What is known at a point: a set of facts, each saying that a symbol is at a location. Fewer facts
// know less, paths meet by intersection, and a symbol that is anywhere agrees with every other
// path.
class Knowledge {
public:
  bool holds(Symbol symbol, const Location &where) const {
    return std::ranges::any_of(m_facts, [&](const Fact &fact) {
      return fact.symbol == symbol &&
             (fact.where == where || fact.where.space == Location::anywhere);
    });
  }

  void apply(const Effect &effect) {
    switch (effect.type) {
    case Effect::kill:
      kill(effect.where);
      break;
    case Effect::call:
      call(effect.insn);
      break;
    case Effect::bind:
      forget(effect.symbol);
      m_facts.push_back({effect.symbol, effect.where});
      break;
    case Effect::alias:
      alias(effect.symbol, effect.source);
      break;
    case Effect::move:
      move(effect.where, effect.from);
      break;
    case Effect::forget:
      forget(effect.symbol);
      break;
    case Effect::need:
    case Effect::mismatch:
      break;
    }
  }

  // Keeps the facts about the symbols that IS_LIVE accepts, and sorts them for meet.
  template <class Test> void restrict_to(Test is_live) {
    std::erase_if(m_facts, [&](const Fact &fact) { return !is_live(fact.symbol); });
    std::ranges::stable_sort(m_facts, {}, &Fact::symbol);
  }

  // Keeps what OTHER knows too. Both are sorted. Returns whether anything was lost.
  bool meet(const Knowledge &other) {
    std::vector<Fact> common;
    bool changed = false;
    for (const Fact &fact : m_facts) {
      auto theirs = equal_run(other.m_facts, fact.symbol, &Fact::symbol);
      if (std::ranges::any_of(theirs, [&](const Fact &known) {
            return known.where == fact.where || known.where.space == Location::anywhere;
          })) {
        common.push_back(fact);
        continue;
      }
      changed = true;
      if (fact.where.space == Location::anywhere)
        common.insert(common.end(), theirs.begin(), theirs.end());
    }
    m_facts = std::move(common);
    return changed;
  }

private:
  struct Fact {
    Symbol symbol;
    Location where;
  };

  void forget(Symbol symbol) {
    std::erase_if(m_facts, [&](const Fact &fact) { return fact.symbol == symbol; });
  }

  void kill(const Location &where) {
    std::erase_if(m_facts, [&](const Fact &fact) { return fact.where.overlaps(where); });
  }

  void call(const rtx_insn *insn) {
    const function_abi abi = insn ? insn_callee_abi(insn) : function_abi(eh_edge_abi);
    const bool returns_twice = insn && find_reg_note(insn, REG_SETJMP, nullptr);
    std::erase_if(m_facts, [&](const Fact &fact) {
      if (fact.where.space != Location::registers)
        return false;
      return (returns_twice && !HARD_REGISTER_NUM_P(fact.symbol)) ||
             RegSet::range(static_cast<int>(fact.where.start), fact.where.size)
                 .overlaps(to_reg_set(abi.mode_clobbers(fact.where.mode)));
    });
  }

  void alias(Symbol symbol, Symbol source) {
    if (symbol == source)
      return;
    forget(symbol);
    for (size_t i = 0, count = m_facts.size(); i < count; i++)
      if (m_facts[i].symbol == source)
        m_facts.push_back({symbol, m_facts[i].where});
  }

  void move(const Location &to, const Location &from) {
    m_moved.clear();
    for (const Fact &fact : m_facts)
      if (fact.where == from)
        m_moved.push_back(fact.symbol);
    auto is_there = [&](Symbol symbol) {
      return std::ranges::any_of(
          m_facts, [&](const Fact &fact) { return fact.symbol == symbol && fact.where == to; });
    };
    // Writing a place with what it holds destroys nothing.
    if (to != from && std::ranges::none_of(m_moved, is_there))
      kill(to);
    for (Symbol symbol : m_moved)
      if (!is_there(symbol))
        m_facts.push_back({symbol, to});
  }

  std::vector<Fact> m_facts;
  std::vector<Symbol> m_moved;
};

class Checker {
public:
  explicit Checker(const Rewrite &rewrite)
      : m_reader(rewrite), m_effects(last_basic_block_for_fn(cfun)), m_on_entry(m_effects.size()) {}

  std::optional<Fault> run() {
    std::vector<int> order(n_basic_blocks_for_fn(cfun));
    order.resize(pre_and_rev_post_order_compute(nullptr, order.data(), false));
    for (int index : order)
      m_effects[index] = prune(BASIC_BLOCK_FOR_FN(cfun, index));
    Knowledge start;
    for (const Effect &effect : m_reader.on_entry())
      start.apply(effect);
    flow(start, single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun)));

    // Knowledge only shrinks, so a use that fails on the way would fail at the end too.
    while (!bitmap_empty_p(m_pending))
      for (int index : order)
        if (bitmap_clear_bit(m_pending, index))
          if (std::optional<Fault> fault = check(BASIC_BLOCK_FOR_FN(cfun, index)))
            return fault;
    return std::nullopt;
  }

private:
  // The effects of BLOCK, such that no fact outlives the last need for it.
  std::vector<Effect> prune(basic_block block) {
    const std::vector<Effect> effects = m_reader.read(block);
    std::vector<Effect> kept;
    auto_bitmap live;
    bitmap_copy(live, DF_LR_OUT(block));
    for (auto effect = effects.rbegin(); effect != effects.rend(); ++effect) {
      const bool defines = effect->type == Effect::bind || effect->type == Effect::alias;
      if (defines && !m_reader.is_argument(effect->symbol) &&
          !bitmap_clear_bit(live, effect->symbol))
        continue;
      const Symbol read = effect->type == Effect::need ? effect->symbol : effect->source;
      if (read != none && !m_reader.is_argument(read) && bitmap_set_bit(live, read) &&
          !(defines && read == effect->symbol))
        kept.push_back({.type = Effect::forget, .symbol = read});
      kept.push_back(*effect);
    }
    std::ranges::reverse(kept);
    return kept;
  }

  void flow(Knowledge knowledge, basic_block block) {
    knowledge.restrict_to([&](Symbol symbol) {
      return m_reader.is_argument(symbol) || bitmap_bit_p(DF_LR_IN(block), symbol);
    });
    std::optional<Knowledge> &known = m_on_entry[block->index];
    if (!known)
      known = std::move(knowledge);
    else if (!known->meet(knowledge))
      return;
    bitmap_set_bit(m_pending, block->index);
  }

  std::optional<Fault> check(basic_block block) {
    Knowledge knowledge = *m_on_entry[block->index];
    for (const Effect &effect : m_effects[block->index]) {
      if (effect.type == Effect::mismatch)
        return Fault{effect.insn, "does not do what it did"};
      if (effect.type == Effect::need && !knowledge.holds(effect.symbol, effect.where))
        return Fault{effect.insn,
                     m_reader.is_argument(effect.symbol)
                         ? "may not find an incoming argument"
                         : "may not find the value of register " + std::to_string(effect.symbol)};
      knowledge.apply(effect);
    }
    for (edge successor : block->succs)
      if (successor->dest != EXIT_BLOCK_PTR_FOR_FN(cfun))
        flow(knowledge, successor->dest);
    return std::nullopt;
  }

  EffectReader m_reader;
  std::vector<std::vector<Effect>> m_effects; // By block.
  std::vector<std::optional<Knowledge>> m_on_entry;
  auto_bitmap m_pending;
};

} // namespace

std::optional<Fault> find_fault(const Rewrite &rewrite) { return Checker(rewrite).run(); }

} // namespace ra2ise
