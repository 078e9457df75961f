#include "solve/construct.h"

#include "solve/iterative.h"
#include "solve/trace.h"

#include <cstdlib>
namespace ra2ise {
namespace {
int kn(const char *name, int otherwise) {
  const char *text = getenv(name);
  return text ? atoi(text) : otherwise;
}
const int rent_share = kn("RENT", 14);
const int regret_share = kn("REGRET", 0);
const int regret_cap = kn("RCAP", 4);

// The router compares lanes with memory, which it takes to be free.
void add_prices(const Allocation &allocation, const Guide &guide, NodeId id,
                std::span<Score> scores) {
  const Network &network = allocation.network();
  const Relaxation &relaxation = *guide.relaxation;
  const Advice &advice = guide.advice[id];
  // The router would charge a use that shares its passer's register for it a second time.
  const bool pays_rent = network.node(id).role != Node::use || network.passer(id) == none;
  for (size_t lane = 0; lane < scores.size(); lane++) {
    const int index = relaxation.classes.of_place(network.kind_at(id), static_cast<Place>(lane));
    const int64_t rent = pays_rent ? std::min(advice.rent[index], price_limit) : 0;
    const int64_t regret = std::min(advice.regret[index], regret_cap * relaxation.granule);
    scores[lane] += static_cast<Score>((rent * rent_share + regret * regret_share) *
                                       allocation.scale() / 16 / relaxation.scale);
  }
}

} // namespace

void construct(Allocation &allocation, Router &router, const Construction &construction,
               const Guide *guide, int salt) {
  RouteOptions options;
  options.salt = salt % max_lanes;
  if (guide) {
    options.shunned = guide->shunned;
    options.add_prices = [&](NodeId id, std::span<Score> scores) {
      add_prices(allocation, *guide, id, scores);
    };
  }
  if (construction.allocator == Allocator::iterative)
    allocate_iteratively(allocation, router, options);
  else
    allocate_by_traces(allocation, router, options,
                       {construction.allocator == Allocator::trace, construction.full_update});
}

} // namespace ra2ise
