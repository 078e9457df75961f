// Shortest-path steps across one link of the relaxation.
#pragma once

#include "solve/smoothing.h"

namespace ra2ise {

// What conflicts charge for the handovers at one link.
struct Surcharges {
  Amount stay = 0;
  Amount inherit = 0;
};

// Across a link a value may be stored, and then either stays in its register or leaves it. To leave
// costs a move even within one class, which is what makes a tie to a surviving value cost anything.
// A saved value stays saved up to the next bundle, since it gains nothing by forgetting.
//
// BEFORE and AFTER are the costs of the rest of the path, by the state at that end of the link.
// READ is the cost of each state of its use.
template <int N> class Passage {
public:
  using States = Profile<N>;

  Passage(const Fares &fares, const Smoothing &smoothing, const Surcharges &surcharges)
      : m_fares(fares), m_soft(smoothing), m_surcharges(surcharges) {}

  States forward(const States &before) const { return go_on(store(before)); }
  States backward(const States &after) const { return unstore(come_back(after)); }

  // The use is served either after the value has gone on, or by the place that it leaves.
  States forward(const States &before, const States &read) const {
    const States stored = store(before);
    const States fetched = fetch(read);
    return m_soft.min(go_on(stored) + m_soft.min(fetched, shared(read)),
                      leave(stored + m_soft.min(fetched, own(read))));
  }

  States backward(const States &after, const States &read) const {
    const States fetched = fetch(read);
    return unstore(m_soft.min(come_back(after + m_soft.min(fetched, shared(read))),
                              unleave(after) + m_soft.min(fetched, own(read))));
  }

  // The cost of each state of the use.
  States to_use(const States &before, const States &after) const {
    const States stored = store(before);
    const States gone_on = go_on(stored) + after;
    const States left = stored + unleave(after);
    States read = serve(m_soft.min(gone_on, left), left);
    read.saved = m_soft.min(read.saved, in_registers(merged(gone_on)));
    return read;
  }

  // These two are for a value that dies at its use.
  States from_last_use(const States &read) const { return m_soft.min(fetch(read), own(read)); }
  States to_last_use(const States &before) const { return serve(before, before); }

  // A value may enter a bundle as dirty although it is saved.
  States forget(const States &x) const { return {in_registers(merged(x)), x.saved}; }
  States unforget(const States &x) const { return {x.dirty, merged(x)}; }

private:
  using Row = Amounts<N>;

  static Row in_registers(const Row &x) { return x + Row::only(~just_memory, 0); }
  static Row only_memory(const Row &x) { return x + Row::only(just_memory, 0); }
  States stay(const States &x) const {
    return {x.dirty + m_surcharges.stay, in_registers(x.saved) + m_surcharges.stay};
  }
  States own(const States &read) const { return States::either(read.dirty + m_surcharges.inherit); }
  static States shared(const States &read) { return States::either(in_registers(read.saved)); }

  Row merged(const States &x) const { return m_soft.min(x.dirty, x.saved); }
  States go_on(const States &x) const { return m_soft.min(stay(x), leave(x)); }
  States come_back(const States &x) const { return m_soft.min(stay(x), unleave(x)); }

  States store(const States &x) const {
    return {x.dirty, m_soft.min(x.saved, x.dirty + m_fares.store)};
  }

  States unstore(const States &x) const {
    return {m_soft.min(x.dirty, x.saved + m_fares.store), x.saved};
  }

  // Memory is always left, if only for memory.
  States leave(const States &x) const {
    States result = {Row::filled(unaffordable), Row::filled(x.saved[memory_class]) + m_fares.load};
    for (const Fares::Bank &bank : m_fares.banks)
      result = m_soft.min(result, States{hop(x.dirty, bank.inside, bank.dirty_move),
                                         hop(x.saved, bank.inside, bank.saved_move)});
    return result;
  }

  States unleave(const States &x) const {
    States result = {Row::filled(unaffordable),
                     Row::only(just_memory, m_soft.min(x.saved + m_fares.load))};
    for (const Fares::Bank &bank : m_fares.banks)
      result = m_soft.min(result, States{hop(x.dirty, bank.dirty_move, bank.inside),
                                         hop(x.saved, bank.saved_move, bank.inside)});
    return result;
  }

  Row hop(const Row &x, const ClassAmounts &enter, const ClassAmounts &exit) const {
    return Row::filled(m_soft.min(x + enter)) + exit;
  }

  // What it costs from each state to make a copy for the use.
  States fetch(const States &read) const {
    const Row stored = only_memory(read.saved);
    const Row targets = Row::from([&](int i) { return lesser(read.dirty[i], stored[i]); });
    return unstore(unleave({read.dirty, targets}));
  }

  // The use gets a copy from one of SOURCES, or takes over one of VACATED.
  States serve(const States &sources, const States &vacated) const {
    const States copied = leave(store(sources));
    const Row inherited = merged(vacated) + m_surcharges.inherit;
    return {in_registers(m_soft.min(merged(copied), inherited)), only_memory(copied.saved)};
  }

  const Fares &m_fares;
  const Smoothing &m_soft;
  Surcharges m_surcharges;
};

} // namespace ra2ise
