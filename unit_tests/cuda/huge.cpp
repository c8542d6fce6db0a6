// SPDX-License-Identifier: BSD-3-Clause
// Graphs and segments past 32 bits, which only a GPU makes and checks in a test's time.

#include "support/spaces.hpp"

#include <scansion/coloring.hpp>
#include <scansion/segmented_scan.hpp>

namespace scansion::test {
namespace {

using Gpu = Kokkos::Cuda;

#define SCANSION_NEEDS_GIB(gib)                                                                    \
  if (!huge_tests_wanted())                                                                        \
    GTEST_SKIP() << "needs " #gib " GiB; set SCANSION_HUGE_TESTS=1";                               \
  if (free_device_bytes() >> 30 < (gib))                                                           \
  GTEST_SKIP() << "needs " #gib " GiB of free device memory"

std::size_t free_device_bytes() {
  std::size_t available = 0;
  std::size_t total = 0;
  EXPECT_EQ(cudaMemGetInfo(&available, &total), cudaSuccess);
  return available;
}

template <class IsRight>
Index first_wrong(Index count, IsRight const& is_right) {
  return detail::reduce_indices<detail::FirstIndex>(
             "check", Gpu{}, count,
             KOKKOS_LAMBDA(Index i, detail::FirstIndex & wrong) {
               if (!is_right(i))
                 wrong.note(i);
             })
      .index;
}

// Each vertex is joined to the 32 before it and the 32 after it.
struct Ring {
  static constexpr int reach = 32;
  static constexpr int degree = 2 * reach;

  int size;

  KOKKOS_FUNCTION Index num_entries() const { return Index{size} * degree; }
  KOKKOS_FUNCTION int neighbor(Index v, Index k) const {
    return static_cast<int>(v + size + (k < reach ? k - reach : k - reach + 1)) % size;
  }
};

Graph<Array<Index, Gpu>, Array<int, Gpu>> view_of(Ring ring) {
  auto const row_map = detail::allocate<Index>(Gpu{}, "row_map", ring.size + 1);
  auto const entries = detail::allocate<int>(Gpu{}, "entries", ring.num_entries());
  detail::for_each_index(
      "row_map", Gpu{}, ring.size + 1, KOKKOS_LAMBDA(Index v) { row_map(v) = v * Ring::degree; });
  detail::for_each_index(
      "entries", Gpu{}, ring.num_entries(),
      KOKKOS_LAMBDA(Index e) { entries(e) = ring.neighbor(e / Ring::degree, e % Ring::degree); });
  return graph_view(row_map, entries);
}

// Each vertex also has a self-loop, for the builder to drop.
BuiltGraph<Gpu::memory_space> built_from_edges(Ring ring) {
  Index const num_edges = Index{ring.size} * (Ring::reach + 1);
  Kokkos::View<int* [2], Kokkos::LayoutRight, Gpu::memory_space> const edges("edges", num_edges);
  detail::for_each_index(
      "edges", Gpu{}, num_edges, KOKKOS_LAMBDA(Index e) {
        edges(e, 0) = static_cast<int>(e % ring.size);
        edges(e, 1) = static_cast<int>((e + e / ring.size) % ring.size);
      });
  return graph_from_edges(Gpu{}, ring.size, edges);
}

// A row is right if it rises, has the right length, and holds only neighbors.
Index first_wrong_row(Ring ring, Index const* row_map, int const* entries) {
  return first_wrong(
      ring.size, KOKKOS_LAMBDA(Index v) {
        bool right = row_map[v] == v * Ring::degree && row_map[v + 1] == (v + 1) * Ring::degree;
        int const* const row = entries + v * Ring::degree;
        for (int k = 0; k < Ring::degree; ++k) {
          Index const apart = row[k] < v ? v - row[k] : row[k] - v;
          right = right && row[k] > (k == 0 ? -1 : row[k - 1]) && row[k] < ring.size &&
                  apart != 0 && detail::lesser(apart, ring.size - apart) <= Ring::reach;
        }
        return right;
      });
}

// First-fit in any order gives a vertex the lowest color that none of its neighbors has.
Index first_wrong_color(Ring ring, int const* colors) {
  return first_wrong(
      ring.size, KOKKOS_LAMBDA(Index v) {
        detail::ColorWindow near;
        for (int k = 0; k < Ring::degree; ++k)
          near.take(colors[ring.neighbor(v, k)]);
        return colors[v] == (near.full() ? int{Ring::degree} : near.first_free());
      });
}

template <class AnyGraph>
void expect_ring_colored(Ring ring, AnyGraph const& graph) {
  auto const coloring = color(Gpu{}, graph);
  EXPECT_EQ(first_wrong_color(ring, coloring.colors.data()), detail::no_index);
  EXPECT_TRUE(is_valid_coloring(Gpu{}, graph, coloring));

  // A clash that only the last rows show.
  int const v = ring.size - 2 * Ring::degree;
  Kokkos::deep_copy(slice(coloring.colors, v, v + 1), slice(coloring.colors, v + 1, v + 2));
  EXPECT_FALSE(is_valid_coloring(Gpu{}, graph, coloring));
  EXPECT_NE(first_wrong_color(ring, coloring.colors.data()), detail::no_index);
}

TEST(CudaHuge, AViewOfMoreThanFourBillionEntries) {
  SCANSION_NEEDS_GIB(19);
  Ring const ring{(1 << 26) + 100'003};
  expect_ring_colored(ring, view_of(ring));
}

TEST(CudaHuge, ABuiltGraphOfMoreThanTwoBillionEntries) {
  SCANSION_NEEDS_GIB(52);
  Ring const ring{(1 << 25) + 100'003};
  auto const graph = built_from_edges(ring);
  ASSERT_EQ(static_cast<Index>(graph.entries().extent(0)), ring.num_entries());
  ASSERT_EQ(first_wrong_row(ring, graph.row_map().data(), graph.entries().data()),
            detail::no_index);
  expect_ring_colored(ring, graph);
}

// The sum of the elements before `i`. It has no period, so neither a lost carry nor a wrapped index
// gives the right byte for long.
KOKKOS_FUNCTION std::uint8_t sum_before(Index i) {
  return static_cast<std::uint8_t>(static_cast<std::uint64_t>(i) * 0x9e3779b97f4a7c15U >> 56);
}

void expect_segments_of(Index length, Index count) {
  Index const num_segments = detail::ceil_div(count, length);
  auto const data = detail::allocate<std::uint8_t>(Gpu{}, "data", count);
  auto const flags = detail::allocate<std::uint8_t>(Gpu{}, "flags", count);
  auto const starts = detail::allocate<Index>(Gpu{}, "starts", num_segments + 1);
  detail::for_each_index(
      "flags", Gpu{}, count, KOKKOS_LAMBDA(Index i) { flags(i) = i % length == 0 ? 1 : 0; });
  detail::for_each_index(
      "starts", Gpu{}, num_segments + 1,
      KOKKOS_LAMBDA(Index s) { starts(s) = detail::lesser(s * length, count); });

  for (std::string const kind : {"offsets", "flags", "uniform"}) {
    detail::for_each_index(
        "data", Gpu{}, count,
        KOKKOS_LAMBDA(Index i) { data(i) = sum_before(i + 1) - sum_before(i); });
    if (kind == "offsets")
      segmented_inclusive_scan(Gpu{}, offsets(starts), data, data);
    else if (kind == "flags")
      segmented_inclusive_scan(Gpu{}, head_flags(flags), data, data);
    else
      segmented_inclusive_scan(Gpu{}, uniform(length), data, data);
    Index const wrong = first_wrong(
        count, KOKKOS_LAMBDA(Index i) {
          return data(i) ==
                 static_cast<std::uint8_t>(sum_before(i + 1) - sum_before(i - i % length));
        });
    EXPECT_EQ(wrong, detail::no_index) << kind << " of length " << length;
  }
}

// Several heads to a word of bits, many tiles to a segment, and a length that is itself too large.
TEST(CudaHuge, SegmentsOverMoreThanFourBillionElements) {
  SCANSION_NEEDS_GIB(10);
  constexpr Index wrap = Index{1} << 32;
  for (Index const length : {Index{29}, Index{1'000'003}, wrap + 5})
    expect_segments_of(length, wrap + 3'000'001);
}

} // namespace
} // namespace scansion::test
