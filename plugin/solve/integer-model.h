// A network as an integer program, whose optimum is the least total_cost of any valid solution.
//
// It judges the Lagrangian bound and the search, so it takes nothing from either: it has every
// register, every relation and every charge.
#pragma once

#include "model/solution.h"
#include "solve/linear-program.h"

namespace ra2ise {

constexpr int64_t no_ceiling = int64_t{1} << 40;

class IntegerModel {
public:
  // Leaves out each choice whose own cost would take a solution above CEILING. That keeps the
  // optimum if some solution costs no more.
  explicit IntegerModel(const Network &network, int64_t ceiling = no_ceiling);

  const LinearProgram &program() const { return m_program; }

  // The solution that an optimal OUTCOME stands for.
  Solution solution(const LinearProgram::Outcome &outcome) const;

private:
  friend class IntegerModelBuilder;

  struct Choice {
    NodeId node;
    State state;
    int variable;
  };

  LinearProgram m_program;
  std::vector<Choice> m_choices;
  int m_node_count;
};

} // namespace ra2ise
