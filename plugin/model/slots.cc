#include "model/slots.h"

#include <map>

namespace ra2ise {
namespace {

// The points at which memory must hold a value: 2i is the crossbar before instruction i, and
// 2i + 1 the instruction.
struct Tenancy {
  ValueId value = none;
  int references = 0;
  std::vector<std::pair<int, int>> intervals;
};

// Disjoint closed intervals, from their last point to their first.
using Calendar = std::map<int, int>;

bool is_free(const Calendar &calendar, const Tenancy &tenancy) {
  return std::ranges::all_of(tenancy.intervals, [&](const std::pair<int, int> &interval) {
    auto next = calendar.lower_bound(interval.first);
    return next == calendar.end() || next->second > interval.second;
  });
}

void merge_intervals(std::vector<std::pair<int, int>> &intervals) {
  std::ranges::sort(intervals);
  size_t kept = 0;
  for (const auto &[first, last] : intervals)
    if (first <= intervals[kept].second + 1)
      intervals[kept].second = std::max(intervals[kept].second, last);
    else
      intervals[++kept] = {first, last};
  intervals.resize(kept + 1);
}

std::vector<Tenancy> find_tenancies(const Network &network, const Solution &solution,
                                    const std::vector<Edit> &edits) {
  const Problem &problem = network.problem();
  std::vector<Tenancy> tenancies(problem.value_count());
  for (const Edit &edit : edits)
    if (edit.from == in_memory || edit.to == in_memory) {
      tenancies[edit.value].references++;
      tenancies[edit.value].intervals.emplace_back(2 * edit.before, 2 * edit.before);
    }
  for (NodeId id = 0; id < network.node_count(); id++) {
    if (!solution[id].saved)
      continue;
    Tenancy &tenancy = tenancies[network.node(id).value];
    tenancy.references += static_cast<int>(network.ports(id).size());
    // The crossbars on either side count too: their stores come before their loads.
    for (const Span &span : network.spans(id))
      tenancy.intervals.emplace_back(2 * span.first, 2 * span.last + 2);
  }
  for (ValueId value = 0; value < problem.value_count(); value++)
    tenancies[value].value = value;
  std::erase_if(tenancies, [&](const Tenancy &tenancy) {
    return tenancy.intervals.empty() || problem.kind_of(tenancy.value).slot_bytes() == 0;
  });
  for (Tenancy &tenancy : tenancies)
    merge_intervals(tenancy.intervals);
  return tenancies;
}

} // namespace

std::vector<Slot> assign_slots(const Network &network, const Solution &solution,
                               const std::vector<Edit> &edits, bool share) {
  std::vector<Tenancy> tenancies = find_tenancies(network, solution, edits);
  std::ranges::stable_sort(tenancies, std::greater(), &Tenancy::references);
  std::vector<Slot> slots;
  std::vector<Calendar> calendars;
  for (const Tenancy &tenancy : tenancies) {
    const int bytes = network.problem().kind_of(tenancy.value).slot_bytes();
    size_t s = share ? 0 : slots.size();
    while (s < slots.size() && (slots[s].bytes != bytes || !is_free(calendars[s], tenancy)))
      s++;
    if (s == slots.size()) {
      slots.push_back({bytes, 0, {}});
      calendars.emplace_back();
    }
    slots[s].references += tenancy.references;
    slots[s].values.push_back(tenancy.value);
    for (const auto &[first, last] : tenancy.intervals)
      calendars[s].emplace(last, first);
  }
  std::ranges::stable_sort(slots, std::greater(), &Slot::references);
  return slots;
}

} // namespace ra2ise
