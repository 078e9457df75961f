// Many short lists in one array.
#pragma once

#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace ra2ise {

template <class T> class Lists {
public:
  using Entries = std::vector<std::pair<int, T>>;

  Lists() = default;

  // COUNT lists. Each of ENTRIES names its list, where it keeps its order.
  Lists(int count, const Entries &entries) : m_starts(count + 2), m_items(entries.size()) {
    for (const auto &[list, item] : entries)
      m_starts[list + 2]++;
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    for (const auto &[list, item] : entries)
      m_items[m_starts[list + 1]++] = item;
  }

  std::span<const T> operator[](int list) const {
    return {m_items.data() + m_starts[list], m_items.data() + m_starts[list + 1]};
  }

private:
  std::vector<int> m_starts;
  std::vector<T> m_items;
};

} // namespace ra2ise
