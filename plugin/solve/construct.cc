#include "solve/construct.h"

#include "solve/iterative.h"
#include "solve/rounding.h"
#include "solve/trace.h"

namespace ra2ise {
namespace {

// In sixteenths. At its full price a register is worth no more than memory to the value that should
// have it.
constexpr int rent_share = 14;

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
    scores[lane] +=
        static_cast<Score>(rent * rent_share * allocation.scale() / 16 / relaxation.scale);
  }
}

} // namespace

void construct(Allocation &allocation, Router &router, const Construction &construction,
               const Guide *guide) {
  if (guide && construction.allocator == Allocator::rounding)
    return allocate_by_rounding(allocation, router, *guide);
  RouteOptions options;
  if (guide) {
    options.shunned = guide->shunned;
    options.add_prices = [&](NodeId id, std::span<Score> scores) {
      add_prices(allocation, *guide, id, scores);
    };
  }
  if (construction.allocator <= Allocator::iterative)
    allocate_iteratively(allocation, router, options);
  else
    allocate_by_traces(allocation, router, options,
                       {construction.allocator == Allocator::trace, construction.full_update});
}

} // namespace ra2ise
