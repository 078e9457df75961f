#include "solve/rounding.h"

#include "solve/legalise.h"

namespace ra2ise {
namespace {

// The register of WEB's class that is free for most of its nodes, or none if it is in memory.
int pick_register(const Allocation &allocation, const Guide &guide, std::span<const NodeId> web) {
  const Network &network = allocation.network();
  const RegSet choices =
      guide.relaxation->classes.members(guide.advice[web[0]].choice) - guide.shunned;
  if (choices.size() <= 1)
    return choices.empty() ? none : *choices;
  std::array<int, RegSet::capacity> votes{};
  for (NodeId id : web) {
    const PlaceSet free = allocation.free_places(id);
    for (int reg : choices)
      votes[reg] += (free & place_bit(network.kind_at(id).lane_at(reg))) != 0;
  }
  const Kind &kind = network.kind_at(web[0]);
  auto merit = [&](int reg) {
    const Place lane = kind.lane_at(reg);
    return std::tuple(votes[reg], allocation.used_regs().contains(reg),
                      lane == nowhere ? -max_lanes : -kind.lanes()[lane].rank);
  };
  int best = *choices;
  for (int reg : choices)
    if (merit(reg) > merit(best))
      best = reg;
  return best;
}

// Places the nodes of WEB. Those that must wait in memory for the router are added to HOMELESS.
void colour(Allocation &allocation, const Guide &guide, std::span<const NodeId> web,
            std::vector<NodeId> &homeless) {
  const Network &network = allocation.network();
  const int reg = pick_register(allocation, guide, web);
  for (NodeId id : web) {
    const Place lane = network.kind_at(id).lane_at(reg);
    if (lane != nowhere && (allocation.free_places(id) & place_bit(lane))) {
      allocation.place(id, {lane, guide.advice[id].saved && !network.node(id).written});
      continue;
    }
    allocation.place(id, State::at(in_memory));
    if (guide.advice[id].choice != memory_class)
      homeless.push_back(id);
  }
}

} // namespace

void allocate_by_rounding(Allocation &allocation, Router &router, const Guide &guide) {
  // Large webs are the hardest to fit, so they choose first.
  std::vector<std::span<const NodeId>> webs(guide.webs.begin(), guide.webs.end());
  std::ranges::stable_sort(webs, std::greater(), std::ranges::size);
  std::vector<NodeId> homeless;
  for (std::span<const NodeId> web : webs)
    colour(allocation, guide, web, homeless);

  std::vector<NodeId> ripped;
  for (NodeId id : homeless)
    allocation.rip_with_uses(id, ripped);
  RouteOptions options;
  options.shunned = guide.shunned;
  router.route_all(ripped, options);
  allocation.delta();
  allocation.commit();
  legalise(allocation, router);
}

} // namespace ra2ise
