// Feedback from an allocation to the trees: a value that cost more to keep than it would to compute
// again is no longer shared, and each group of its uses gets a tree of its own.
#pragma once

#include "model/solution.h"

#include "allocate/recipes.h"

namespace ra2ise {

// A change to the function that can be taken back.
class Retiling {
public:
  // Changes the function where SOLUTION, an allocation of BODY, promises a gain from that. COOKBOOK
  // has the same statements as BODY.
  Retiling(const Cookbook &cookbook, const Body &body, const Network &network,
           const Solution &solution);

  bool empty() const { return m_added.empty(); }

  // Puts the old insns back.
  void undo();

private:
  std::vector<rtx_insn *> m_added;
  std::vector<std::pair<rtx_insn *, rtx_insn *>> m_removed; // Each with the one that it followed.
};

} // namespace ra2ise
