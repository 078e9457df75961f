// Rip-up-and-reroute search with Metropolis acceptance.
#pragma once

#include "solve/random.h"
#include "solve/router.h"

namespace ra2ise {

class Search {
public:
  // ALLOCATION is complete and committed, and ROUTER works on it.
  Search(Allocation &allocation, Router &router, uint64_t seed = 0);

  // Makes about TRIES moves for each crossbar or instruction that could be cheaper, cooling as it
  // goes. Leaves the allocation with a score no higher than it had. Returns early, with true, if
  // nothing could be cheaper.
  bool improve(int tries);

  // Reroutes each value whole in the lanes of lowest rank, where that costs nothing. Equal code
  // then tends to get equal registers, which lets GCC merge it.
  void tidy();

private:
  // Where a move starts: a node that takes part in a cost, and the instruction there.
  struct Seed {
    NodeId node;
    InstrId at;
  };

  std::vector<Seed> find_seeds();
  void make_move(const Seed &seed);
  void finish_move(const RouteOptions &options, int64_t tolerance);

  bool may_move(NodeId id);
  void rip_region(NodeId start, int size);
  int random_size();
  Place pick_lane(const Seed &seed);

  void evict_for(const Seed &seed);
  void rip_neighbours(const Seed &seed);
  void swap_registers(const Seed &seed);
  void release_charged_register();

  void close_gaps(const Charge &charge);

  void keep_if_best();
  void return_to_best();

  Allocation &m_allocation;
  const Network &m_network;
  Router &m_router;
  Random m_random;
  RegSet m_charged;
  int m_granule;
  int m_temperature = 0; // In 256ths of a unit of cost.

  NodeId m_seed = none; // The node at which the current move started.
  std::vector<NodeId> m_ripped;
  std::vector<NodeId> m_queue;
  std::vector<NodeId> m_rivals;
  std::vector<std::pair<NodeId, State>> m_chain;

  Solution m_best;
  int64_t m_best_score = 0;
};

} // namespace ra2ise
