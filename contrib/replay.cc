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
  std::vector<std::string> files;
};

struct Tally {
  int problems = 0;
  int optimal = 0;
  long instructions = 0;
  long cost = 0;
  long bound = 0;
  std::clock_t time = 0;

  void add(const Tally &other) {
    problems += other.problems;
    optimal += other.optimal;
    instructions += other.instructions;
    cost += other.cost;
    bound += other.bound;
    time += other.time;
  }

  void print(const std::string &name) const {
    std::printf("%s: insns %ld cost %ld bound %ld optimal %d/%d cpu %.2f ms\n", name.c_str(),
                instructions, cost, bound, optimal, problems,
                1000.0 * static_cast<double>(time) / CLOCKS_PER_SEC);
  }
};

Arguments bind_arguments(Request &request) {
  Arguments arguments;
  arguments.add_number("effort", "work to spend on each problem", request.settings.effort, 0, 3);
  add_solver_arguments(arguments, request.settings);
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

Tally replay(const std::string &file, const Request &request) {
  std::ifstream in(file);
  if (!in)
    throw std::runtime_error(file + ": " + std::strerror(errno));
  const Problem problem = read_problem(in, file);

  const std::clock_t start = std::clock();
  const Network network(problem, request.settings.cuts);
  const SolverResult result = solve(network, request.settings);
  const std::clock_t time = std::clock() - start;

  if (auto violation = find_violation(network, result.solution))
    throw std::runtime_error(file + ": " + *violation);
  const int64_t bound = result.lower_bound.value_or(0);
  return {1, result.cost == bound, problem.instruction_count(), result.cost, bound, time};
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
  Tally total;
  for (const std::string &file : request.files) {
    const Tally tally = replay(file, request);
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
