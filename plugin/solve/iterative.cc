#include "solve/iterative.h"

#include "solve/legalise.h"

namespace ra2ise {

void allocate_iteratively(Allocation &allocation, Router &router, const RouteOptions &options) {
  const Network &network = allocation.network();
  const int count = network.problem().value_count();

  // Values with the most references for their length choose first. Constants and others that are
  // never stored lose less by going without.
  std::vector<int64_t> density(count);
  for (ValueId value = 0; value < count; value++) {
    int64_t references = 0;
    int64_t length = 1;
    for (NodeId id : network.nodes_of(value)) {
      for (const Port &port : network.ports(id))
        references += allocation.unit(port.instruction);
      for (const Span &span : network.spans(id))
        length += span.side == Span::through ? span.last - span.first + 1 : 0;
    }
    density[value] =
        references * (network.problem().kind_of(value).slot_bytes() ? 32 : 16) / length;
  }
  std::vector<ValueId> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](ValueId a, ValueId b) { return density[a] > density[b]; });

  std::vector<NodeId> unplaced;
  for (ValueId value : order) {
    unplaced.clear();
    std::ranges::copy_if(network.nodes_of(value), std::back_inserter(unplaced),
                         [&](NodeId id) { return !allocation.state(id).placed(); });
    router.route(unplaced, options);
  }
  allocation.delta();
  allocation.commit();
  legalise(allocation, router);
}

} // namespace ra2ise
