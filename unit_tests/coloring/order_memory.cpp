// SPDX-License-Identifier: BSD-3-Clause
// The orders that run on the host take memory in proportion to the graph as it is stored.

#include "coloring/oracle.hpp"
#include "runtime/failing_new.hpp"

#include <scansion/distance_two.hpp>

namespace scansion::test {

SCANSION_SUITE(OrderMemory);

// At distance 2 a star is a clique. Keeping an int for each of its edges would take 2 * size bytes
// for each vertex.
TYPED_TEST(OrderMemory, StarAtDistanceTwo) {
  constexpr long most_bytes_per_vertex = 256;
  constexpr int size = 1'500; // the time grows as its square
  auto const hops = distance_two_graph(TypeParam{}, build<TypeParam>(star(size, 0)));
  for (Order const order : host_orders) {
    start_counting_bytes();
    int const num_colors = color(TypeParam{}, hops, {order}).num_colors;
    long const bytes = stop_counting_bytes();
    EXPECT_EQ(num_colors, size);
    EXPECT_GT(bytes, size);
    EXPECT_LT(bytes, most_bytes_per_vertex * size) << "order " << static_cast<int>(order);
  }
}

// One bit for each color would take 8 kB for each vertex.
TEST(NearbyColors, StaySmallInALargeCliqueAndNextToOne) {
  constexpr int num_colors = 64'000;
  constexpr int inside = 0;
  constexpr int outside = 1;
  start_counting_bytes();
  detail::NearbyColors nearby(2);
  int added = nearby.add(outside, num_colors - 1) ? 1 : 0;
  for (int color = 0; color < num_colors; ++color)
    added += nearby.add(inside, color) ? 1 : 0;
  EXPECT_LT(stop_counting_bytes(), 512);
  EXPECT_EQ(added, num_colors + 1);
}

} // namespace scansion::test
