#include "allocate/constants.h"

#include "allocate/backing.h"
#include "allocate/kinds.h"
#include "gcc/options.h"
#include "target/metric.h"
#include "target/patterns.h"

#include "cfgbuild.h"
#include "dominance.h"
#include "print-rtl.h"
#include "rtlhash.h"

namespace ra2ise {
namespace {

// A value adds nodes to the network in every block in which it is live. It is offered only if it
// could save a byte for every so many blocks, by effort.
constexpr std::array blocks_per_byte = {2, 6, 12, 24};

struct Occurrence {
  rtx_insn *insn;
  int position; // Of the insn in the function.
  rtx constant; // As it stands there.
  machine_mode mode;
  rtx pseudo;    // If set, the insn is the only definition of this pseudo.
  Cost gain = 0; // From finding the constant in a register.
};

struct Group {
  rtx constant; // The occurrences are this, or its low part, or near it.
  machine_mode mode;
  std::vector<Occurrence> occurrences;
};

// The symbol of X, if X is a plain symbol with any offset.
rtx symbol_of(rtx x, HOST_WIDE_INT *offset = nullptr) {
  poly_int64 distance = 0;
  rtx base = strip_offset(x, &distance);
  if (offset)
    *offset = distance;
  return CONSTANT_P(x) && SYMBOL_REF_P(base) && SYMBOL_REF_TLS_MODEL(base) == TLS_MODEL_NONE
             ? base
             : nullptr;
}

// Calls VISIT with the location of each symbol in INSN that a register could stand for.
template <class Visit> void for_each_symbol(rtx_insn *insn, Visit visit) {
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &PATTERN(insn), NONCONST) {
    rtx x = **part;
    if (x && symbol_of(x))
      visit(*part);
    else if (x && (GET_CODE(x) == LO_SUM || GET_CODE(x) == UNSPEC ||
                   GET_CODE(x) == UNSPEC_VOLATILE || GET_CODE(x) == USE))
      part.skip_subrtxes();
  }
}

class ConstantSharer {
public:
  ConstantSharer() : m_visited(last_basic_block_for_fn(cfun)) {}

  void run() {
    int position = 0;
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun) {
      rtx_insn *insn = nullptr;
      FOR_BB_INSNS (block, insn)
        if (is_real_insn(insn) && recog_memoized(insn) >= 0 && !RTX_FRAME_RELATED_P(insn))
          collect(insn, position++);
    }
    calculate_dominance_info(CDI_DOMINATORS);
    for (Group &group : m_groups)
      consider(group);
    free_dominance_info(CDI_DOMINATORS);
  }

private:
  void add(const Occurrence &occurrence) {
    // Integers of up to a word share a word, and all offsets share their symbol.
    rtx key = symbol_of(occurrence.constant) ? symbol_of(occurrence.constant) : occurrence.constant;
    const machine_mode mode =
        CONST_INT_P(key) && GET_MODE_SIZE(occurrence.mode) <= 4 ? SImode : occurrence.mode;
    inchash::hash hash;
    inchash::add_rtx(key, hash);
    auto [first, last] = m_indices.equal_range(hash.end());
    auto found = std::find_if(first, last, [&](const auto &entry) {
      const Group &group = m_groups[entry.second];
      return group.mode == mode && rtx_equal_p(group.constant, key);
    });
    if (found == last) {
      found = m_indices.emplace(hash.end(), m_groups.size());
      m_groups.push_back({key, mode, {}});
    }
    std::vector<Occurrence> &known = m_groups[found->second].occurrences;
    if (known.empty() || known.back().insn != occurrence.insn)
      known.push_back(occurrence);
  }

  void collect(rtx_insn *insn, int position) {
    // A load may move to where it did not run before, so it must not trap.
    if (rtx set = single_set(insn); set && is_pseudo(SET_DEST(set)) && NONJUMP_INSN_P(insn) &&
                                    DF_REG_DEF_COUNT(REGNO(SET_DEST(set))) == 1 &&
                                    !multiple_sets(insn) && is_invariant(SET_SRC(set))) {
      if (!may_trap_p(SET_SRC(set)) && !control_flow_insn_p(insn))
        add({insn, position, SET_SRC(set), GET_MODE(SET_DEST(set)), SET_DEST(set)});
      return;
    }
    // Later passes look for the plain form of a stack adjustment.
    if (rtx set = single_set(insn); set && SET_DEST(set) == stack_pointer_rtx)
      return;
    if (CALL_P(insn) &&
        (SIBLING_CALL_P(insn) || flag_pic || flag_no_function_cse || !indirect_calls_are_plain()))
      return;
    for_each_symbol(insn, [&](rtx *loc) { add({insn, position, *loc, GET_MODE(*loc), nullptr}); });
    extract_insn(insn);
    for (int i = 0; i < recog_data.n_operands && !CALL_P(insn); i++) {
      rtx x = recog_data.operand[i];
      const machine_mode mode = recog_data.operand_mode[i];
      const insn_operand_predicate_fn accepts = insn_data[INSN_CODE(insn)].operand[i].predicate;
      if (CONST_INT_P(x) && SCALAR_INT_MODE_P(mode) && GET_MODE_SIZE(mode) <= UNITS_PER_WORD &&
          accepts && accepts(gen_raw_REG(mode, LAST_VIRTUAL_REGISTER + 1), mode))
        add({insn, position, x, mode, nullptr});
    }
  }

  // Queues the changes that make OCCURRENCE, which is no definition, read REG for GROUP's constant.
  static void queue_use(const Group &group, const Occurrence &occurrence, rtx reg) {
    rtx_insn *insn = occurrence.insn;
    HOST_WIDE_INT base = 0;
    if (rtx symbol = symbol_of(group.constant, &base)) {
      std::vector<rtx *> locs;
      for_each_symbol(insn, [&](rtx *loc) { locs.push_back(loc); });
      for (rtx *loc : locs)
        if (HOST_WIDE_INT offset = 0; rtx_equal_p(symbol_of(*loc, &offset), symbol))
          queue_sum(insn, loc, reg, offset - base);
      return;
    }
    extract_insn(insn);
    const recog_data_d operands = recog_data;
    for (int i = 0; i < operands.n_operands; i++) {
      if (operands.operand[i] != occurrence.constant || operands.operand_mode[i] != occurrence.mode)
        continue;
      validate_change(insn, operands.operand_loc[i], low_part(occurrence.mode, reg), true);
      for (int dup = 0; dup < operands.n_dups; dup++)
        if (operands.dup_num[dup] == i)
          validate_change(insn, operands.dup_loc[dup], low_part(occurrence.mode, reg), true);
      return;
    }
  }

  static rtx low_part(machine_mode mode, rtx reg) {
    return mode == GET_MODE(reg) ? reg : lowpart_subreg(mode, reg, GET_MODE(reg));
  }

  // Puts REG + OFFSET at LOC, keeping the offset outermost in an address.
  static void queue_sum(rtx_insn *insn, rtx *loc, rtx reg, HOST_WIDE_INT offset) {
    subrtx_ptr_iterator::array_type array;
    FOR_EACH_SUBRTX_PTR (part, array, &PATTERN(insn), NONCONST)
      if (rtx sum = **part; sum && GET_CODE(sum) == PLUS && loc == &XEXP(sum, 1)) {
        rtx indexed = gen_rtx_PLUS(GET_MODE(sum), XEXP(sum, 0), reg);
        validate_change(insn, *part,
                        offset ? gen_rtx_PLUS(GET_MODE(sum), indexed, GEN_INT(offset)) : indexed,
                        true);
        return;
      }
    validate_change(insn, loc, plus_constant(GET_MODE(reg), reg, offset), true);
  }

  // Makes the commonest offset the base of a group of symbols.
  static void choose_base(Group &group) {
    std::map<HOST_WIDE_INT, int> counts;
    int most = 0;
    for (const Occurrence &occurrence : group.occurrences)
      if (HOST_WIDE_INT offset = 0;
          symbol_of(occurrence.constant, &offset) && ++counts[offset] > most) {
        most = counts[offset];
        group.constant = occurrence.constant;
      }
  }

  void consider(Group &group) {
    if (group.occurrences.size() == 1 &&
        (group.occurrences[0].pseudo || !CONST_INT_P(group.constant)))
      return;
    choose_base(group);
    rtx trial = gen_raw_REG(group.mode, LAST_VIRTUAL_REGISTER + 1);
    for (Occurrence &occurrence : group.occurrences) {
      if (occurrence.pseudo && !rtx_equal_p(occurrence.constant, group.constant))
        continue;
      occurrence.gain = metric_cost(occurrence.insn, -1);
      if (occurrence.pseudo)
        continue;
      queue_use(group, occurrence, trial);
      occurrence.gain = verify_changes(0) ? occurrence.gain - metric_cost(occurrence.insn, -1) : 0;
      cancel_changes(0);
    }
    std::erase_if(group.occurrences,
                  [](const Occurrence &occurrence) { return occurrence.gain <= 0; });
    if (!group.occurrences.empty())
      offer(group, group.occurrences, load_cost(group.mode, group.constant));
  }

  // Whether a value defined in DOMINATOR and read by OCCURRENCES is live in at most LIMIT blocks.
  bool is_compact(std::span<const Occurrence> occurrences, basic_block dominator, int limit) {
    std::vector<basic_block> blocks = {dominator};
    m_visited[dominator->index] = ++m_visit;
    auto reach = [&](basic_block block) {
      if (std::exchange(m_visited[block->index], m_visit) != m_visit)
        blocks.push_back(block);
    };
    for (const Occurrence &occurrence : occurrences)
      reach(BLOCK_FOR_INSN(occurrence.insn));
    for (size_t next = 1; next < blocks.size() && std::ssize(blocks) <= limit; next++)
      for (edge entry : blocks[next]->preds)
        reach(entry->src);
    return std::ssize(blocks) <= limit;
  }

  // Gives OCCURRENCES one value if that may pay, or else tries those on each side of the widest
  // gap. NOLINTNEXTLINE(misc-no-recursion)
  void offer(const Group &group, std::span<const Occurrence> occurrences, Cost load) {
    Cost gain = -load;
    basic_block dominator = BLOCK_FOR_INSN(occurrences[0].insn);
    size_t cut = 1;
    auto gap = [&](size_t i) { return occurrences[i].position - occurrences[i - 1].position; };
    for (size_t i = 0; i < occurrences.size(); i++) {
      gain += occurrences[i].gain;
      dominator =
          nearest_common_dominator(CDI_DOMINATORS, dominator, BLOCK_FOR_INSN(occurrences[i].insn));
      if (i > 1 && gap(i) > gap(cut))
        cut = i;
    }
    if (gain <= 0 || (occurrences.size() == 1 && occurrences[0].pseudo))
      return;
    if (is_compact(occurrences, dominator, gain * blocks_per_byte[effort()]))
      return share(group, occurrences, dominator);
    offer(group, occurrences.first(cut), load);
    offer(group, occurrences.subspan(cut), load);
  }

  // Makes all that reads the pseudo of OCCURRENCE read REG, and deletes its definition.
  static void take_over(const Occurrence &occurrence, rtx reg) {
    std::set<std::pair<int, rtx_insn *>> readers;
    for (df_ref use = DF_REG_USE_CHAIN(REGNO(occurrence.pseudo)); use; use = DF_REF_NEXT_REG(use))
      readers.emplace(DF_REF_INSN_UID(use), DF_REF_INSN(use));
    for (auto [uid, reader] : readers)
      validate_replace_rtx_group(occurrence.pseudo, low_part(occurrence.mode, reg), reader);
    if (apply_change_group())
      delete_insn(occurrence.insn);
  }

  static void share(const Group &group, std::span<const Occurrence> occurrences,
                    basic_block dominator) {
    rtx reg = gen_reg_rtx(group.mode);
    REG_POINTER(reg) = symbol_of(group.constant) || is_frame_address(group.constant);
    rtx definition = gen_rtx_SET(reg, copy_rtx(group.constant));
    auto first = std::ranges::find_if(occurrences, [&](const Occurrence &occurrence) {
      return BLOCK_FOR_INSN(occurrence.insn) == dominator;
    });
    if (first != occurrences.end())
      emit_insn_before(definition, first->insn);
    else if (control_flow_insn_p(BB_END(dominator)))
      emit_insn_before(definition, BB_END(dominator));
    else
      emit_insn_after(definition, BB_END(dominator));
    if (dump_file) {
      fprintf(dump_file, ";; r%u offers ", REGNO(reg));
      dump_value_slim(dump_file, group.constant, 0);
      fprintf(dump_file, " to %zu insns\n", occurrences.size());
    }
    for (const Occurrence &occurrence : occurrences)
      if (occurrence.pseudo) {
        take_over(occurrence, reg);
      } else {
        queue_use(group, occurrence, reg);
        apply_change_group();
      }
  }

  std::vector<Group> m_groups;
  std::unordered_multimap<hashval_t, size_t> m_indices;
  std::vector<int> m_visited; // By block: the last visit to reach it.
  int m_visit = 0;
};

} // namespace

void share_constants() {
  if (!cfun->calls_setjmp)
    ConstantSharer().run();
}

} // namespace ra2ise
