#include "solve/linear-program.h"

#include <cmath>
#include <csetjmp>
#include <map>

#include <glpk.h>

namespace ra2ise {

// A program as loaded into GLPK.
class Glpk {
public:
  using Outcome = LinearProgram::Outcome;

  // Loads PROGRAM and calls ACTION, unless GLPK meets an error, which it would otherwise abort on.
  // The way out is a longjmp, so no frame below this one may hold anything with a destructor.
  template <class Action> static void with(const LinearProgram &program, Action action) {
    std::jmp_buf way_out;
    if (setjmp(way_out) == 0) {
      glp_term_hook([](void *, const char *) { return 1; }, nullptr);
      glp_error_hook([](void *to) { std::longjmp(*static_cast<std::jmp_buf *>(to), 1); }, &way_out);
      action(Glpk(program));
    }
    glp_free_env();
  }

  bool write(const char *path) const { return glp_write_lp(m_lp, nullptr, path) == 0; }

  // OUTCOME already has room for the variables.
  void solve(const LinearProgram::Limits &limits, Outcome &outcome) {
    m_iterations = limits.iterations;
    glp_smcp simplex;
    glp_init_smcp(&simplex);
    simplex.meth = GLP_DUALP;
    simplex.presolve = GLP_ON;
    simplex.it_lim = limits.iterations;
    simplex.tm_lim = limits.milliseconds;
    const int failure = glp_simplex(m_lp, &simplex);
    if (failure == GLP_ENOPFS || (!failure && glp_get_status(m_lp) == GLP_NOFEAS))
      outcome.status = Outcome::infeasible;
    if (failure || outcome.status == Outcome::infeasible)
      return;

    glp_iocp search;
    glp_init_iocp(&search);
    search.tm_lim = limits.milliseconds;
    search.cb_func = steer;
    search.cb_info = this;
    // A branch that cannot win a whole granule is not worth exploring.
    search.tol_obj = 0.9 * static_cast<double>(limits.granule) /
                     static_cast<double>(limits.ceiling + limits.granule + 1);
    if (glp_intopt(m_lp, &search) != 0)
      return;
    outcome.objective = std::llround(glp_mip_obj_val(m_lp));
    for (int i = 0; i < std::ssize(outcome.chosen); i++)
      outcome.chosen[i] = glp_mip_col_val(m_lp, i + 1) > 0.5;
    outcome.status = glp_mip_status(m_lp) == GLP_OPT ? Outcome::optimal : Outcome::infeasible;
  }

private:
  explicit Glpk(const LinearProgram &program) : m_program(program), m_lp(glp_create_prob()) {
    for (const LinearProgram::Variable &variable : program.m_variables) {
      const int column = glp_add_cols(m_lp, 1);
      glp_set_obj_coef(m_lp, column, static_cast<double>(variable.cost));
      glp_set_col_name(m_lp, column, variable.name.c_str());
      glp_set_col_bnds(m_lp, column, GLP_LO, 0, 0);
      if (variable.binary)
        glp_set_col_kind(m_lp, column, GLP_BV);
    }
    for (const auto &[equal, constant] : program.m_constraints)
      glp_set_row_bnds(m_lp, glp_add_rows(m_lp, 1), equal ? GLP_FX : GLP_UP, constant, constant);
    glp_load_matrix(m_lp, static_cast<int>(program.m_rows.size()) - 1, program.m_rows.data(),
                    program.m_columns.data(), program.m_coefficients.data());
  }

  // Fixing the variable that is nearest to 1 reaches a solution soonest.
  static void steer(glp_tree *tree, void *info) {
    const Glpk &self = *static_cast<Glpk *>(info);
    if (glp_get_it_cnt(self.m_lp) > self.m_iterations)
      return glp_ios_terminate(tree);
    if (glp_ios_reason(tree) != GLP_IBRANCH)
      return;
    int best = 0;
    double best_merit = -1;
    for (int column = 1; column <= glp_get_num_cols(self.m_lp); column++) {
      const double merit =
          glp_get_col_prim(self.m_lp, column) + self.m_program.m_variables[column - 1].leading;
      if (glp_ios_can_branch(tree, column) && merit > best_merit) {
        best = column;
        best_merit = merit;
      }
    }
    glp_ios_branch_upon(tree, best, GLP_UP_BRNCH);
  }

  const LinearProgram &m_program;
  glp_prob *m_lp; // glp_free_env frees it.
  int m_iterations = 0;
};

Sum LinearProgram::add_continuous(int64_t cost) {
  m_variables.push_back({cost, false, false, {}});
  return {{static_cast<int>(m_variables.size()) - 1}};
}

Sum LinearProgram::add_binary(int64_t cost, std::string name, bool leading) {
  m_variables.push_back({cost, true, leading, std::move(name)});
  return {{static_cast<int>(m_variables.size()) - 1}};
}

void LinearProgram::require_equal(const Sum &left, const Sum &right, int constant) {
  if (!left.empty() || !right.empty() || constant != 0)
    add_constraint(left, right, {true, constant});
}

void LinearProgram::require_at_most(const Sum &left, const Sum &right, int constant) {
  if (!left.empty() || constant < 0)
    add_constraint(left, right, {false, constant});
}

void LinearProgram::add_constraint(const Sum &left, const Sum &right, Constraint constraint) {
  m_constraints.push_back(constraint);
  std::map<int, int> coefficients;
  for (int variable : left.variables)
    coefficients[variable]++;
  for (int variable : right.variables)
    coefficients[variable]--;
  for (const auto &[variable, coefficient] : coefficients) {
    m_rows.push_back(static_cast<int>(m_constraints.size()));
    m_columns.push_back(variable + 1);
    m_coefficients.push_back(coefficient);
  }
}

LinearProgram::Outcome LinearProgram::solve(const Limits &limits) const {
  Outcome outcome;
  outcome.chosen.resize(m_variables.size());
  Glpk::with(*this, [&](Glpk glpk) { glpk.solve(limits, outcome); });
  return outcome;
}

bool LinearProgram::write(const std::string &path) const {
  bool written = false;
  Glpk::with(*this, [&](Glpk glpk) { written = glpk.write(path.c_str()); });
  return written;
}

} // namespace ra2ise
