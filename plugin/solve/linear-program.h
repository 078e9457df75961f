// A mixed integer program, and the one place that calls GLPK.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ra2ise {

// A sum of variables. A variable may occur more than once.
struct Sum {
  std::vector<int> variables;

  bool empty() const { return variables.empty(); }
  Sum &operator+=(const Sum &other) {
    variables.insert(variables.end(), other.variables.begin(), other.variables.end());
    return *this;
  }
  friend Sum operator+(Sum a, const Sum &b) { return a += b; }
};

// Minimises the cost of variables that are never negative.
class LinearProgram {
public:
  Sum add_continuous(int64_t cost);

  // The search branches on every LEADING variable before any other.
  Sum add_binary(int64_t cost, std::string name, bool leading = false);

  // LEFT is equal to, or at most, RIGHT plus CONSTANT.
  void require_equal(const Sum &left, const Sum &right, int constant = 0);
  void require_at_most(const Sum &left, const Sum &right, int constant = 0);

  struct Limits {
    int iterations;   // Of the simplex method, in all.
    int milliseconds; // In case GLPK stalls.
    int64_t granule;  // It divides the optimum.
    int64_t ceiling;  // The optimum is expected to be no higher.
  };

  struct Outcome {
    enum Status { optimal, infeasible, unknown };
    Status status = unknown;
    int64_t objective = 0;
    std::vector<bool> chosen; // Which binary variables are 1.
  };

  // The status is unknown if a limit is reached or GLPK fails.
  Outcome solve(const Limits &limits) const;

  // Writes the program in CPLEX LP format, and returns whether that worked.
  bool write(const std::string &path) const;

private:
  friend class Glpk;

  struct Variable {
    int64_t cost;
    bool binary;
    bool leading;
    std::string name;
  };
  struct Constraint {
    bool equal;
    int constant;
  };

  void add_constraint(const Sum &left, const Sum &right, Constraint constraint);

  std::vector<Variable> m_variables;
  std::vector<Constraint> m_constraints;

  // The matrix as GLPK wants it: everything is numbered from 1.
  std::vector<int> m_rows{0};
  std::vector<int> m_columns{0};
  std::vector<double> m_coefficients{0};
};

} // namespace ra2ise
