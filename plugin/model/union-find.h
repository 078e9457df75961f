// Disjoint sets of small integers.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace ra2ise {

class UnionFind {
public:
  explicit UnionFind(int count = 0) : m_parent(count) {
    std::iota(m_parent.begin(), m_parent.end(), 0);
  }

  int size() const { return static_cast<int>(m_parent.size()); }

  // Makes a new set, and returns its only member.
  int add() {
    m_parent.push_back(size());
    return size() - 1;
  }

  // The least member of the set that holds ITEM.
  int find(int item) {
    while (m_parent[item] != item)
      item = m_parent[item] = m_parent[m_parent[item]];
    return item;
  }

  // Merges two sets, and returns the least member of the result.
  int unite(int a, int b) {
    a = find(a);
    b = find(b);
    return m_parent[std::max(a, b)] = std::min(a, b);
  }

private:
  std::vector<int> m_parent;
};

} // namespace ra2ise
