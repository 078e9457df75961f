#include "solve/packing.h"

#include <cstring>
#include <stdexcept>

namespace ra2ise {

static_assert(std::is_trivially_copyable_v<SolverFigures> && std::is_trivially_copyable_v<State>);

std::string pack(const SolverResult &result) {
  const SolverFigures &figures = result;
  std::string bytes(reinterpret_cast<const char *>(&figures), sizeof figures);
  return bytes.append(reinterpret_cast<const char *>(result.solution.data()),
                      result.solution.size() * sizeof(State));
}

SolverResult unpack(std::string_view bytes, const Network &network) {
  SolverFigures figures;
  Solution solution(network.node_count());
  if (bytes.size() == sizeof figures + solution.size() * sizeof(State)) {
    std::memcpy(&figures, bytes.data(), sizeof figures);
    std::ranges::copy(bytes.substr(sizeof figures), reinterpret_cast<char *>(solution.data()));
    if (!find_violation(network, solution) && total_cost(network, solution) == figures.cost)
      return {figures, std::move(solution)};
  }
  throw std::runtime_error("a trial solved another problem");
}

} // namespace ra2ise
