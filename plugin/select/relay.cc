// A relay is a branch that other branches to its label use as a stepping stone. The assembler picks
// each branch's form, so a wrong estimate of an address can cost bytes but never correctness.
#include "select/branches.h"

#include "select/branch-sizes.h"
#include "select/price.h"

namespace ra2ise::selection {
namespace {

// A branch to a label, or a barrier after which a new jump can go.
struct Site {
  rtx_insn *insn;
  int address; // Of the branch instruction itself, after any comparison in the same insn.
  bool far = false;
};

bool is_branch(const rtx_insn *insn) {
  return JUMP_P(insn) && (simplejump_p(insn) || (any_condjump_p(insn) && onlyjump_p(insn))) &&
         JUMP_LABEL(insn) && LABEL_P(JUMP_LABEL(insn));
}

int far_bytes(const rtx_insn *branch) {
  return simplejump_p(branch) ? branch_sizes.far_jump : branch_sizes.far_conditional;
}

bool within_reach(int branch, int target) {
  return std::abs(target - branch - branch_sizes.near) <= branch_sizes.reach;
}

// Whether RELAY is certain to be taken when control comes to it from BRANCH.
bool passes_on(const rtx_insn *relay, const rtx_insn *branch) {
  if (BARRIER_P(relay) || simplejump_p(relay))
    return true;
  if (simplejump_p(branch))
    return false;
  const_rtx choice = SET_SRC(pc_set(branch));
  const_rtx tested = XEXP(XEXP(choice, 0), 0);
  return REG_P(tested) && GET_MODE_CLASS(GET_MODE(tested)) == MODE_CC &&
         rtx_equal_p(choice, SET_SRC(pc_set(relay)));
}

class Relayer {
public:
  // Returns whether any branch changed.
  bool run() {
    constexpr int relaxations = 4;
    m_bytes.assign(get_max_uid(), 0);
    m_address.assign(get_max_uid(), 0);
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
      if (NONDEBUG_INSN_P(insn))
        m_bytes[INSN_UID(insn)] = placed_bytes(insn);
    m_far.assign(get_max_uid(), false);
    for (int i = 0; i < relaxations; i++)
      relax();
    collect_sites();
    bool changed = false;
    for (auto &[uid, branches] : m_branches)
      while (relay_once(branches))
        changed = true;
    return changed;
  }

private:
  [[nodiscard]] int branch_address(const rtx_insn *insn) const {
    return m_address[INSN_UID(insn)] + m_bytes[INSN_UID(insn)] - branch_sizes.near;
  }

  void relax() {
    int address = 0;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
      m_address[INSN_UID(insn)] = address;
      address += m_bytes[INSN_UID(insn)];
      if (m_far[INSN_UID(insn)])
        address += far_bytes(insn) - branch_sizes.near;
    }
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
      if (is_branch(insn))
        m_far[INSN_UID(insn)] =
            !within_reach(branch_address(insn), m_address[INSN_UID(JUMP_LABEL(insn))]);
  }

  void collect_sites() {
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
      if (is_branch(insn))
        m_branches[INSN_UID(JUMP_LABEL(insn))].push_back(
            {insn, branch_address(insn), m_far[INSN_UID(insn)]});
      // A dispatch table may have to follow its jump at once, so only these barriers are free.
      const rtx_insn *before = BARRIER_P(insn) ? prev_nonnote_nondebug_insn(insn) : nullptr;
      if (before && JUMP_P(before) && (simplejump_p(before) || returnjump_p(before)))
        m_barriers.push_back({insn, m_address[INSN_UID(insn)]});
    }
  }

  // The run of SITES, which are in order, that a near branch at ADDRESS might reach.
  static std::span<Site> around(std::vector<Site> &sites, int address) {
    const int reach = branch_sizes.reach + branch_sizes.near;
    return {std::ranges::lower_bound(sites, address - reach, {}, &Site::address),
            std::ranges::upper_bound(sites, address + reach, {}, &Site::address)};
  }

  static bool serves(const Site &relay, const Site &branch) {
    return branch.far && branch.insn != relay.insn && within_reach(branch.address, relay.address) &&
           passes_on(relay.insn, branch.insn);
  }

  static int gain(const Site &relay, std::vector<Site> &branches) {
    int bytes = BARRIER_P(relay.insn) ? -branch_sizes.far_jump : 0;
    for (const Site &branch : around(branches, relay.address))
      if (serves(relay, branch))
        bytes += far_bytes(branch.insn) - branch_sizes.near;
    return bytes;
  }

  // Makes the best relay for BRANCHES, which all go to one label, and drops those that now use it.
  // A relay is always a branch that still goes straight to the label, so no cycle can arise.
  bool relay_once(std::vector<Site> &branches) {
    std::optional<Site> best;
    int best_gain = 0;
    auto consider = [&](const Site &relay) {
      if (const int bytes = gain(relay, branches); bytes > best_gain) {
        best = relay;
        best_gain = bytes;
      }
    };
    for (const Site &branch : branches)
      consider(branch);
    for (const Site &branch : branches)
      if (branch.far)
        std::ranges::for_each(around(m_barriers, branch.address), consider);
    if (!best)
      return false;

    rtx_code_label *label = gen_label_rtx();
    if (BARRIER_P(best->insn))
      emit_relay(label, JUMP_LABEL(branches.front().insn), best->insn);
    else
      emit_label_before(label, best->insn);
    std::erase_if(branches, [&](const Site &branch) {
      if (!serves(*best, branch))
        return false;
      if (dump_file)
        fprintf(dump_file, "insn %d goes by way of %d\n", INSN_UID(branch.insn), INSN_UID(label));
      redirect_jump(as_a<rtx_jump_insn *>(branch.insn), label, 0);
      return true;
    });
    return true;
  }

  static void emit_relay(rtx_code_label *label, rtx target, rtx_insn *barrier) {
    emit_label_after(label, barrier);
    rtx_jump_insn *jump = emit_jump_insn_after(targetm.gen_jump(target), label);
    JUMP_LABEL(jump) = target;
    LABEL_NUSES(target)++;
    emit_barrier_after(jump);
  }

  // By the UID of an insn.
  std::vector<int> m_bytes;
  std::vector<int> m_address;
  std::vector<bool> m_far;

  std::map<int, std::vector<Site>> m_branches; // By the UID of their label.
  std::vector<Site> m_barriers;
};

} // namespace

void relay_branches() {
  // Each round brings more within reach.
  constexpr int rounds = 2;
  if (branch_sizes.far_jump == branch_sizes.near || crtl->has_bb_partition)
    return;
  for (int i = 0; i < rounds; i++)
    if (!Relayer().run())
      break;
}

} // namespace ra2ise::selection
