// Solves problems that the plugin dumped, without GCC.
#include "model/problem-text.h"
#include "solve/solver.h"

#include <cstdio>
#include <cstring>
#include <ctime>
#include <fstream>
#include <stdexcept>

namespace ra2ise {
namespace {

struct Request {
  SolverSettings settings;
  bool help = false;
  bool quiet = false;
  bool rounds = false;
  std::string lp_file;
  std::vector<std::string> files;
};

struct Tally {
  int problems = 0;
  int optimal = 0;
  int closed = 0; // By GLPK.
  long above_ilp = 0;
  long instructions = 0;
  long cost = 0;
  long bound = 0;
  std::clock_t time = 0;

  void add(const Tally &other) {
    problems += other.problems;
    optimal += other.optimal;
    closed += other.closed;
    above_ilp += other.above_ilp;
    instructions += other.instructions;
    cost += other.cost;
    bound += other.bound;
    time += other.time;
  }

  void print(const std::string &name) const {
    std::printf("%s: insns %ld cost %ld bound %ld optimal %d/%d cpu %.2f ms", name.c_str(),
                instructions, cost, bound, optimal, problems,
                1000.0 * static_cast<double>(time) / CLOCKS_PER_SEC);
    if (closed > 0)
      std::printf(" glpk-closed %d above-glpk %ld", closed, above_ilp);
    std::printf("\n");
  }
};

Arguments bind_arguments(Request &request) {
  Arguments arguments;
  arguments.add_number("effort", "work to spend on each problem", request.settings.effort, 0, 3);
  add_solver_arguments(arguments, request.settings);
  arguments.add_flag("bound", "compute a bound at efforts 0 and 1 too",
                     request.settings.want_bound);
  arguments.add_flag("rounds", "print the cost and the bound after each round", request.rounds);
  arguments.add_text("lp", "write one problem's integer program instead of solving it",
                     request.lp_file, "FILE");
  arguments.add_flag("quiet", "print only the totals", request.quiet);
  arguments.add_flag("help", "print this text", request.help);
  return arguments;
}

void parse(const Arguments &arguments, std::string word, Request &request) {
  if (word.starts_with("--"))
    word.erase(0, 2);
  else if (word.find('=') == std::string::npos)
    return request.files.push_back(word);
  const size_t equals = word.find('=');
  const std::string value = equals == std::string::npos ? "" : word.substr(equals + 1);
  if (auto complaint = arguments.set(word.substr(0, equals), value))
    throw std::runtime_error(*complaint);
}

Problem load(const std::string &file) {
  std::ifstream in(file);
  if (!in)
    throw std::runtime_error(file + ": " + std::strerror(errno));
  return read_problem(in, file);
}

void export_lp(const Request &request) {
  if (request.files.size() != 1)
    throw std::runtime_error("'lp' takes exactly one problem");
  const Problem problem = load(request.files[0]);
  if (!IntegerModel(Network(problem, request.settings.cuts)).program().write(request.lp_file))
    throw std::runtime_error("cannot write " + request.lp_file);
}

void print_round(const Progress &progress) {
  std::printf("  round %d: cost %ld bound %ld\n", progress.round, long{progress.cost},
              long{progress.lower_bound});
}

Tally replay(const Problem &problem, const SolverSettings &settings) {
  const std::clock_t start = std::clock();
  const Network network(problem, settings.cuts);
  const SolverResult result = solve(network, settings);
  const std::clock_t time = std::clock() - start;
  if (auto violation = find_violation(network, result.solution))
    throw std::runtime_error(*violation);
  return {.problems = 1,
          .optimal = result.cost == result.lower_bound,
          .closed = result.ilp_optimum.has_value(),
          .above_ilp = result.cost - result.ilp_optimum.value_or(result.cost),
          .instructions = problem.instruction_count(),
          .cost = result.cost,
          .bound = *result.lower_bound,
          .time = time};
}

Tally replay(const std::string &file, const SolverSettings &settings) {
  const Problem problem = load(file);
  try {
    return replay(problem, settings);
  } catch (const std::runtime_error &error) {
    throw std::runtime_error(file + ": " + error.what());
  }
}

int run(std::span<char *> words) {
  Request request;
  const Arguments arguments = bind_arguments(request);
  for (const char *word : words)
    parse(arguments, word, request);
  if (request.help || request.files.empty()) {
    std::fprintf(request.help ? stdout : stderr,
                 "usage: ra2ise-replay [--KEY[=VALUE] | KEY=VALUE]... FILE...\n%s",
                 arguments.help("  --").c_str());
    return request.help ? 0 : 2;
  }
  if (!request.lp_file.empty()) {
    export_lp(request);
    return 0;
  }
  if (request.rounds)
    request.settings.after_round = print_round;
  Tally total;
  for (const std::string &file : request.files) {
    const Tally tally = replay(file, request.settings);
    if (!request.quiet)
      tally.print(file);
    total.add(tally);
  }
  total.print("total");
  return 0;
}

} // namespace
} // namespace ra2ise

int main(int argc, char **argv) {
  try {
    return ra2ise::run({argv + 1, argv + argc});
  } catch (const std::runtime_error &error) {
    std::fprintf(stderr, "ra2ise-replay: %s\n", error.what());
    return 1;
  }
}
