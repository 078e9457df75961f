// Looking things up in a sorted vector.
#pragma once

#include <algorithm>
#include <span>

namespace ra2ise {

// The ITEMS whose FIELD, by which they are sorted, is KEY.
template <class Items, class Key, class Field>
auto equal_run(const Items &items, const Key &key, Field field) {
  return std::span(std::ranges::lower_bound(items, key, {}, field),
                   std::ranges::upper_bound(items, key, {}, field));
}

} // namespace ra2ise
