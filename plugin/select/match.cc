#include "select/match.h"

namespace ra2ise::selection {
namespace {

// A list that costs nothing to create and little to copy.
template <class T> class ShortList {
public:
  // Returns false if the list is full.
  bool add(const T &item) {
    if (m_size == m_items.size())
      return false;
    m_items[m_size++] = item;
    return true;
  }
  [[nodiscard]] const T *begin() const { return m_items.data(); }
  [[nodiscard]] const T *end() const { return m_items.data() + m_size; }
  [[nodiscard]] size_t size() const { return m_size; }
  void truncate(size_t size) { m_size = size; }

private:
  std::array<T, most_names + Cursor::window> m_items;
  size_t m_size = 0;
};

// One appearance of a name in the pattern.
struct Mention {
  const Node *node;
  rtx x;
  int position;
  size_t statement; // The index, from the root, of the statement that it is part of.
  bool is_dest;

  [[nodiscard]] Operand operand(const Knowledge &knowledge) const {
    const int width = node->mode == VOIDmode ? word_bits : tracked_width(node->mode);
    return {x, CONST_INT_P(x) ? INTVAL(x) : 0, knowledge.before(x, width, position), 0};
  }
};

// The shape of a match, before its legality is known.
struct Shape {
  ShortList<Mention> mentions;
  ShortList<int> inner;
  ShortList<int> statements;
};

class ShapeFinder {
public:
  // Without a CURSOR, there are no other insns to look at.
  ShapeFinder(const Cursor *cursor, bool through_copies, Shape &shape)
      : m_cursor(cursor), m_through_copies(through_copies), m_shape(shape) {}

  bool find(const Tile &tile) {
    const Node *statement = tile.pattern->first();
    int position = m_cursor->position();
    if (!try_statement(statement, position))
      return false;
    while ((statement = statement->next()) != tile.pattern->next()) {
      do {
        if (--position < std::max(0, m_cursor->position() - Cursor::window))
          return false;
      } while (!try_statement(statement, position));
    }
    return m_saw_copy == m_through_copies;
  }

  bool fits_statement(const Node *node, const_rtx set, int position) {
    return fits(node->first(), SET_DEST(set), position, true) &&
           fits(node->first()->next(), SET_SRC(set), position) && m_shape.statements.add(position);
  }

private:
  // Runs ATTEMPT, and takes back what it recorded if it fails.
  template <class Attempt> bool tentatively(Attempt attempt) {
    const size_t mentions = m_shape.mentions.size();
    const size_t inner = m_shape.inner.size();
    if (attempt())
      return true;
    m_shape.mentions.truncate(mentions);
    m_shape.inner.truncate(inner);
    return false;
  }

  bool try_statement(const Node *node, int position) {
    const_rtx set = m_cursor->at(position).set;
    return set && tentatively([&] { return fits_statement(node, set, position); });
  }

  // The position of the insn that computes the whole of REG for the insn at POSITION.
  [[nodiscard]] std::optional<int> definition(const_rtx reg, int position) const {
    if (!m_cursor || !REG_P(reg) || !is_ordinary(reg))
      return std::nullopt;
    const std::optional<int> writer = m_cursor->writer(REGNO(reg), position);
    const Effects *effects = writer ? &m_cursor->at(*writer) : nullptr;
    const bool is_simple = effects && effects->set && !effects->barrier &&
                           rtx_equal_p(SET_DEST(effects->set), reg) &&
                           !side_effects_p(SET_SRC(effects->set));
    return is_simple ? writer : std::nullopt;
  }

  bool fits_definition(const Node *node, const_rtx reg, int position) {
    const std::optional<int> inner = definition(reg, position);
    return inner && tentatively([&] {
             return m_shape.inner.add(*inner) &&
                    fits(node, SET_SRC(m_cursor->at(*inner).set), *inner);
           });
  }

  bool bind(const Node *node, rtx x, int position, bool is_dest) {
    for (const Mention &earlier : m_shape.mentions)
      if (earlier.node->name == node->name && !rtx_equal_p(earlier.x, x))
        return false;
    return m_shape.mentions.add({node, x, position, m_shape.statements.size(), is_dest});
  }

  bool fits_constant(const Node *node, rtx x, int position) {
    if (CONST_INT_P(x))
      return node->form == Form::number ? INTVAL(x) == node->formula({})
                                        : bind(node, x, position, false);
    if (!m_cursor || !REG_P(x))
      return false;
    if (fits_definition(node, x, position))
      return true;
    const Fact fact = m_cursor->knowledge().before(x, 0, position);
    return fact.is_constant() && fits_constant(node, GEN_INT(fact.value.offset), position);
  }

  bool fits_register(const Node *node, rtx x, int position, bool is_dest) {
    if (!REG_P(x) || REG_NREGS(x) != 1)
      return false;
    if (!is_ordinary(x))
      return !is_dest &&
             (REGNO(x) == STACK_POINTER_REGNUM || REGNO(x) == HARD_FRAME_POINTER_REGNUM) &&
             bind(node, x, position, false);
    const std::optional<int> copy =
        m_through_copies && !is_dest ? definition(x, position) : std::nullopt;
    if (copy && REG_P(SET_SRC(m_cursor->at(*copy).set)) && fits_definition(node, x, position)) {
      m_saw_copy = true;
      return true;
    }
    return bind(node, x, position, is_dest);
  }

  bool fits_operands(const Node *node, rtx x, int position) {
    if (GET_CODE(x) == SUBREG && !subreg_lowpart_p(x))
      return false;
    auto in_order = [&](int swap) {
      int index = 0;
      for (const Node *child = node->first(); child != node->next(); child = child->next())
        if (!fits(child, XEXP(x, index++ ^ swap), position))
          return false;
      return true;
    };
    return tentatively([&] { return in_order(0); }) ||
           (GET_RTX_CLASS(GET_CODE(x)) == RTX_COMM_ARITH &&
            tentatively([&] { return in_order(1); }));
  }

  bool fits(const Node *node, rtx x, int position, bool is_dest = false) {
    if (node->form == Form::number || node->form == Form::integer)
      return fits_constant(node, x, position);
    if (node->mode != VOIDmode && tracked_width(node->mode) == 0)
      return false;
    if (node->mode != VOIDmode && node->mode != GET_MODE(x) &&
        !(node->form == Form::any && CONST_INT_P(x)))
      return false;
    switch (node->form) {
    case Form::reg:
      return fits_register(node, x, position, is_dest);
    case Form::reg_or_mem:
      return MEM_P(x) ? bind(node, x, position, is_dest)
                      : fits_register(node, x, position, is_dest);
    case Form::mem:
      return MEM_P(x) ? bind(node, x, position, is_dest)
                      : !is_dest && fits_definition(node, x, position);
    case Form::flags:
      return REG_P(x) && GET_MODE_CLASS(GET_MODE(x)) == MODE_CC && bind(node, x, position, is_dest);
    case Form::part:
      if (SUBREG_P(x))
        return subreg_lowpart_p(x) && fits(node->first(), SUBREG_REG(x), position);
      return REG_P(x) && HARD_REGISTER_P(x) &&
             fits(node->first(), gen_rtx_REG(node->first()->mode, REGNO(x)), position);
    case Form::label:
      return GET_CODE(x) == LABEL_REF && bind(node, x, position, false);
    case Form::any:
      return !side_effects_p(x) && !is_dest && bind(node, x, position, false);
    case Form::test:
      return COMPARISON_P(x) && bind(node, GEN_INT(GET_CODE(x)), position, false) &&
             fits_operands(node, x, position);
    default:
      return GET_CODE(x) == node->code ? fits_operands(node, x, position)
                                       : !is_dest && fits_definition(node, x, position);
    }
  }

  const Cursor *m_cursor;
  bool m_through_copies;
  Shape &m_shape;
  bool m_saw_copy = false;
};

// Decides which insns of a shape go and where the sequence comes, so that no value changes.
class Judge {
public:
  Judge(const Cursor &cursor, const Shape &shape)
      : m_cursor(cursor), m_shape(shape), m_root(cursor.position()) {
    m_match.statements.assign(shape.statements.begin(), shape.statements.end());
    m_match.removed = m_match.statements;
  }

  std::optional<Match> decide() {
    const std::set<int, std::greater<>> inner(m_shape.inner.begin(), m_shape.inner.end());
    if (std::ranges::any_of(m_match.statements, [&](int position) {
          const Effects &effects = m_cursor.at(position);
          return inner.contains(position) || (m_match.statements.size() > 1 && effects.barrier) ||
                 (position != m_root && side_effects_p(effects.set));
        }))
      return std::nullopt;
    for (const int position : inner)
      (is_needless(position) ? m_match.removed : m_match.shared).push_back(position);
    if (!std::ranges::all_of(m_shape.mentions, [&](const Mention &m) { return is_faithful(m); }))
      return std::nullopt;
    if (can_sink())
      m_match.place = m_root;
    else if (inner.empty() && can_hoist())
      m_match.place = m_match.statements.back();
    else
      return std::nullopt;
    bind_operands();
    return std::move(m_match);
  }

private:
  [[nodiscard]] rtx dest_at(int position) const { return SET_DEST(m_cursor.at(position).set); }

  [[nodiscard]] bool is_removed(int position) const {
    return std::ranges::count(m_match.removed, position) != 0;
  }

  // The registers that MENTION reads.
  template <class Predicate> static bool any_input(const Mention &mention, Predicate predicate) {
    bool found = false;
    if (!mention.is_dest || !REG_P(mention.x))
      for_each_register(mention.x, [&](unsigned regno) { found = found || predicate(regno); });
    return found;
  }

  // Whether nothing but the tile uses the result of the inner insn at POSITION.
  [[nodiscard]] bool is_needless(int position) const {
    const_rtx reg = dest_at(position);
    const unsigned regno = REGNO(reg);
    const bool overwritten = rtx_equal_p(dest_at(m_root), reg) != 0;
    if (REG_NREGS(reg) != 1 || (!overwritten && m_cursor.needed_after(m_root, regno) != 0) ||
        any_kept(m_match, m_cursor, position + 1,
                 [&](const Effects &other) { return other.reads(regno); }))
      return false;
    return std::ranges::none_of(m_shape.mentions, [&](const Mention &mention) {
      return any_input(mention, [&](unsigned input) {
        return input == regno && m_cursor.writer(regno, mention.position) == position;
      });
    });
  }

  // Whether MENTION sees the result of an earlier statement exactly when it has the name of that
  // statement's destination. An inner insn may come before statements that precede its own.
  [[nodiscard]] bool is_faithful(const Mention &mention) const {
    return std::ranges::all_of(m_shape.mentions, [&](const Mention &dest) {
      if (!dest.is_dest || dest.statement <= mention.statement)
        return true;
      const bool comes_after = dest.position < mention.position;
      if (dest.node->name == mention.node->name && (REG_P(dest.x) || !comes_after))
        return comes_after;
      const Effects &statement = m_cursor.at(dest.position);
      const bool reads_memory = !mention.is_dest && contains_mem_rtx_p(mention.x);
      return !comes_after ||
             !((reads_memory && statement.stores) ||
               any_input(mention, [&](unsigned regno) { return statement.writes(regno); }));
    });
  }

  // Whether what MENTION does is unaffected by the insn OTHER, and the other way round.
  static bool passes(const Mention &mention, const Effects &other) {
    if (other.barrier || any_input(mention, [&](unsigned regno) { return other.writes(regno); }))
      return false;
    if (mention.is_dest)
      return REG_P(mention.x) ? !other.touches(REGNO(mention.x)) : !other.loads && !other.stores;
    return !(other.stores && contains_mem_rtx_p(mention.x));
  }

  // Before allocation a hard register must not live longer than it did.
  static bool may_move(const Mention &mention) {
    bool is_pinned = false;
    for_each_register(mention.x, [&](unsigned regno) {
      is_pinned |= HARD_REGISTER_NUM_P(regno) && regno != FRAME_POINTER_REGNUM &&
                   regno != ARG_POINTER_REGNUM;
    });
    return reload_completed || !is_pinned;
  }

  [[nodiscard]] bool can_sink() const {
    const bool sets_in_part = std::ranges::any_of(m_match.statements, [&](int position) {
      return position != m_root && !OBJECT_P(dest_at(position));
    });
    // An insn that steps a pointer gives no clear meaning to other uses of it, except in a push.
    const Effects &root = m_cursor.at(m_root);
    auto meets_step = [&](const Mention &mention) {
      return mention.position != m_root && any_input(mention, [&](unsigned regno) {
               return regno != STACK_POINTER_REGNUM && root.writes(regno);
             });
    };
    if (side_effects_p(root.set) && std::ranges::any_of(m_shape.mentions, meets_step))
      return false;
    return !sets_in_part && std::ranges::all_of(m_shape.mentions, [&](const Mention &mention) {
      return mention.position == m_root || CONSTANT_P(mention.x) ||
             (may_move(mention) &&
              !any_kept(m_match, m_cursor, mention.position,
                        [&](const Effects &other) { return !passes(mention, other); }));
    });
  }

  [[nodiscard]] bool can_hoist() const {
    const int first = m_match.statements.back();
    if (std::ranges::any_of(m_match.statements,
                            [&](int position) { return !REG_P(dest_at(position)); }))
      return false;
    return std::ranges::all_of(m_shape.mentions, [&](const Mention &mention) {
      for (int position = first; position < mention.position; position++)
        if (!is_removed(position) && !(may_move(mention) && passes(mention, m_cursor.at(position))))
          return false;
      return true;
    });
  }

  void bind_operands() {
    for (const Mention &mention : m_shape.mentions) {
      Operand &operand = m_match.operands[mention.node->name];
      if (operand.x && mention.is_dest)
        continue;
      operand = mention.operand(m_cursor.knowledge());
      if (!REG_P(mention.x))
        continue;
      const unsigned regno = REGNO(mention.x);
      operand.needed = m_cursor.needed_after(m_root, regno);
      // Nothing is known of what a destination held before the insns that go.
      const std::optional<int> writer = m_cursor.writer(regno, mention.position);
      if (mention.is_dest && writer && is_removed(*writer))
        operand.fact = Fact::nothing(operand.fact.width);
    }
    // The result of a statement may also be read before the root.
    for (const Mention &mention : m_shape.mentions)
      if (mention.position != m_root && mention.is_dest)
        m_match.operands[mention.node->name].needed = ~Bits{0};
  }

  const Cursor &m_cursor;
  const Shape &m_shape;
  int m_root;
  Match m_match;
};

} // namespace

std::optional<Match> match(const Tile &tile, const Cursor &cursor, bool through_copies) {
  Shape shape;
  if (!ShapeFinder(&cursor, through_copies, shape).find(tile))
    return std::nullopt;
  return Judge(cursor, shape).decide();
}

std::optional<Operands> match_alone(const Tile &tile, rtx set) {
  Shape shape;
  if (!ShapeFinder(nullptr, false, shape).fits_statement(tile.pattern->first(), set, 0))
    return std::nullopt;
  Numbering numbering;
  const Knowledge nothing(numbering, true);
  Operands operands;
  for (const Mention &mention : shape.mentions)
    operands[mention.node->name] = mention.operand(nothing);
  return operands;
}

} // namespace ra2ise::selection
