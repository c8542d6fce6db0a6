// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Element lists for tests.

#include "coloring/oracle.hpp"

#include <scansion/element_list.hpp>

namespace scansion::test {

struct TestElements {
  int corners;
  int num_points;
  int num_owned;
  AdjacencyLists tuples;

  int count() const { return static_cast<int>(tuples.size()); }

  // Element e of the result is element order[e] of this list.
  TestElements reordered(std::vector<int> const& order) const {
    TestElements other{corners, num_points, num_owned, {}};
    for (int const e : order)
      other.tuples.push_back(tuples[e]);
    return other;
  }

  // As an MD code holds them: a type in the last column, and spare rows that hold anything.
  template <class Exec, class Id = int, class Layout = Kokkos::LayoutRight>
  auto list() const {
    constexpr int spare_rows = 3;
    Kokkos::View<Id**, Layout, typename Exec::memory_space> const all("list", count() + spare_rows,
                                                                      corners + 1);
    auto const host = Kokkos::create_mirror_view(all);
    std::fill_n(host.data(), host.span(), static_cast<Id>(-7));
    for (int e = 0; e < count(); ++e)
      for (int c = 0; c < corners; ++c)
        host(e, c) = tuples[e][c];
    Kokkos::deep_copy(all, host);
    return element_list(Kokkos::subview(all, Kokkos::ALL, std::pair(0, corners)), count(),
                        num_points, num_owned);
  }
};

// Nearby points, as in a molecule, with repeats inside and between tuples. The last fifth of the
// points are exempt.
inline TestElements random_elements(int count, int corners, int num_points) {
  TestElements elements{corners, num_points, num_points - num_points / 5, AdjacencyLists(count)};
  std::mt19937 random(count + corners);
  for (auto& tuple : elements.tuples)
    for (auto const base = random() % num_points; static_cast<int>(tuple.size()) < corners;)
      tuple.push_back(static_cast<int>((base + random() % 6) % num_points));
  return elements;
}

inline std::vector<int> ids_in_random_order(int size) {
  std::vector<int> order = ids(size);
  std::shuffle(order.begin(), order.end(), std::mt19937(size));
  return order;
}

} // namespace scansion::test
