#include "solve/scramble.h"

#include "solve/iterative.h"
#include "solve/random.h"

namespace ra2ise {

Solution scramble(const Network &network, uint64_t seed) {
  constexpr int highest_price = 12;
  Random random(seed * network.node_count() + network.problem().instruction_count());
  Allocation allocation(network);
  Router router(allocation);
  RouteOptions options;
  const int scarcity = random.below(4);
  for (int reg = 0; reg < RegSet::capacity; reg++)
    if (random.below(4) < scarcity)
      options.shunned.add(reg);
  const int odds = 1 + random.below(8);
  options.add_prices = [&](NodeId, std::span<Score> scores) {
    if (random.one_in(odds))
      for (Score &score : scores)
        score += random.below(highest_price) * allocation.scale();
  };
  allocate_iteratively(allocation, router, options);
  return allocation.solution();
}

} // namespace ra2ise
