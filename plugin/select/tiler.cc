// A tiler first plans, from all the matches in the block as it stands. The plan is then carried out
// from the top, each tile being matched afresh, since one tile may spoil a fact that the next used.
#include "select/tiler.h"

#include "select/rewrite.h"

namespace ra2ise::selection {
namespace {

struct Candidate {
  Attempt attempt;
  std::vector<int> covered; // Beside the root.
  std::vector<int> shared;
  int gain;
  int advantage = 0;   // The gain, less that of the best tiles for the covered insns.
  bool forced = false; // To be applied even at a loss, which a later tile makes good.
};

using Candidates = std::vector<std::vector<Candidate>>; // By the position of their root.
using Plan = std::vector<const Candidate *>;

std::vector<Candidate> candidates_at(Cursor &cursor, const std::vector<const Tile *> &offered,
                                     Tiler tiler) {
  std::vector<Candidate> found;

  if (!cursor.at(cursor.position()).set)
    return found;
  for (const Tile *tile : offered)
    for (const bool through_copies : {false, true}) {
      std::optional<Rewrite> rewrite = best_rewrite({tile, through_copies}, cursor);
      if (!rewrite ||
          (rewrite->gain <= 0 && (tiler != Tiler::dag || rewrite->match.shared.empty())))
        continue;
      std::erase(rewrite->match.removed, cursor.position());
      found.push_back(
          {rewrite->attempt, rewrite->match.removed, rewrite->match.shared, rewrite->gain});
    }
  return found;
}

const Candidate *largest(const std::vector<Candidate> &candidates) {
  const auto best = std::ranges::max_element(candidates, {}, [](const Candidate &candidate) {
    return std::pair(candidate.covered.size(), candidate.gain);
  });
  return best == candidates.end() ? nullptr : &*best;
}

// The best tile for each insn if no later tile covers it.
Plan best_for_subtrees(Candidates &candidates) {
  Plan plan(candidates.size());
  for (size_t root = 0; root < candidates.size(); root++)
    for (Candidate &candidate : candidates[root]) {
      candidate.advantage = candidate.gain;
      for (const int position : candidate.covered)
        candidate.advantage -= plan[position] ? plan[position]->advantage : 0;
      if (candidate.advantage > (plan[root] ? plan[root]->advantage : 0))
        plan[root] = &candidate;
    }
  return plan;
}

// The positions of the insns that read the result of the one at SHARED, if they are all in the
// block.
std::vector<int> users_of(int shared, const Cursor &cursor) {
  const unsigned regno = REGNO(SET_DEST(cursor.at(shared).set));
  std::vector<int> users;
  for (int position = shared + 1; position < std::min(cursor.size(), shared + Cursor::window + 1);
       position++) {
    if (cursor.at(position).reads(regno))
      users.push_back(position);
    if (cursor.at(position).writes(regno) || cursor.needed_after(position, regno) == 0)
      return users;
  }
  return {};
}

// Has every user of the insn at SHARED compute its value anew, if they can and that saves bytes.
void try_copying(int shared, Candidates &candidates, Plan &plan, Cursor &cursor) {
  const std::vector<int> users = users_of(shared, cursor);
  std::vector<Candidate *> copies;
  int gain = cursor.bytes(shared) - (plan[shared] ? plan[shared]->advantage : 0);
  for (const int user : users) {
    Candidate *best = nullptr;
    for (Candidate &candidate : candidates[user])
      if (std::ranges::count(candidate.shared, shared) != 0 &&
          (!best || candidate.advantage > best->advantage))
        best = &candidate;
    if (!best)
      return;
    copies.push_back(best);
    gain += best->advantage - (plan[user] ? plan[user]->advantage : 0);
  }
  if (gain <= 0 || copies.empty())
    return;
  plan[shared] = nullptr;
  for (size_t i = 0; i < users.size(); i++) {
    copies[i]->forced = true;
    plan[users[i]] = copies[i];
  }
}

Plan make_plan(Tiler tiler, Candidates &candidates, Cursor &cursor) {
  Plan plan(candidates.size());
  if (tiler == Tiler::munch)
    std::ranges::transform(candidates, plan.begin(), largest);
  else
    plan = best_for_subtrees(candidates);
  if (tiler == Tiler::dag) {
    std::set<int> shared;
    for (const std::vector<Candidate> &at_root : candidates)
      for (const Candidate &candidate : at_root)
        shared.insert(candidate.shared.begin(), candidate.shared.end());
    for (const int position : shared)
      try_copying(position, candidates, plan, cursor);
  }
  for (size_t root = plan.size(); root-- > 0;)
    for (const int position : plan[root] ? plan[root]->covered : std::vector<int>())
      plan[position] = nullptr;
  return plan;
}

// Returns whether anything changed.
bool carry_out(const Plan &plan, Cursor &cursor) {
  bool changed = false;
  for (const Candidate *planned : plan) {
    const std::optional<Rewrite> rewrite =
        planned ? best_rewrite(planned->attempt, cursor) : std::nullopt;
    if (rewrite && (rewrite->gain > 0 || planned->forced)) {
      commit(*rewrite, cursor);
      changed = true;
    } else {
      cursor.advance();
    }
  }
  return changed;
}

} // namespace

bool tile_function(Stage stage, Tiler tiler, Scope scope) {
  std::vector<const Tile *> offered;
  for (const Tile &tile : tiles)
    if (tile.stage == stage || (tile.stage == Stage::both && stage != Stage::last))
      offered.push_back(&tile);
  bool changed = false;
  if (tiler == Tiler::none || offered.empty())
    return changed;
  walk_blocks(scope, [&](basic_block bb, const Needs &needs, const Knowledge &at_start) {
    Cursor survey(bb, needs, at_start);
    Candidates candidates;
    for (; !survey.done(); survey.advance())
      candidates.push_back(candidates_at(survey, offered, tiler));
    const Plan plan = make_plan(tiler, candidates, survey);
    if (std::ranges::count(plan, nullptr) == std::ssize(plan))
      return survey.knowledge();
    Cursor cursor(bb, needs, at_start);
    changed |= carry_out(plan, cursor);
    return cursor.knowledge();
  });
  return changed;
}

} // namespace ra2ise::selection
