// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// An element list turned inside out: for each point, the corners that lie on it.
//
// Corner c of element e has the number e << corner_bits | c, so that no kernel divides.

#include <scansion/backends/common/coloring/greedy_problem.hpp>
#include <scansion/detail/sort/vertex_order.hpp>
#include <scansion/detail/support/arguments.hpp>
#include <scansion/detail/support/public_types.hpp>

#include <climits>

namespace scansion::detail {

struct ElementShape {
  int count = 0;
  int corners = 0; // of one element
  int corner_bits = 0;
  int num_owned = 0;

  KOKKOS_FUNCTION Index num_corners() const { return Index{count} * corners; }
  KOKKOS_FUNCTION int number(int element, int c) const { return element << corner_bits | c; }
  KOKKOS_FUNCTION int element_of(int number) const { return number >> corner_bits; }
  KOKKOS_FUNCTION int corner_of(int number) const { return number & ((1 << corner_bits) - 1); }
};

template <class View>
ElementShape checked_shape(Label const& call, ElementList<View> const& list) {
  auto const capacity = static_cast<Index>(list.points.extent(0));
  auto const corners = static_cast<Index>(list.points.extent(1));
  if (list.count < 0 || list.count > capacity)
    refuse(call, "the count is ", list.count, ", but the list has ", capacity, " rows");
  if (list.num_owned < 0 || list.num_owned > list.num_points)
    refuse(call, "num_owned is ", list.num_owned, " and num_points ", list.num_points,
           ", but they must rise from 0");
  int const corner_bits = bit_width(greater<Index>(corners, 1) - 1);
  if (corner_bits > 30 || list.count > INT_MAX >> corner_bits ||
      list.num_owned >= INT_MAX - list.count)
    refuse(call, list.count, " elements of ", corners, " corners on ", list.num_owned,
           " points are too many for 32-bit ids");
  return {static_cast<int>(list.count), static_cast<int>(corners), corner_bits,
          static_cast<int>(list.num_owned)};
}

// Exempt points all become the point `num_owned`.
template <class Id>
struct ReadElement {
  Id const* ids;
  Index element_stride;
  Index corner_stride;
  std::uint64_t num_points;
  ElementShape shape;
  unsigned* points;

  KOKKOS_FUNCTION Id const& id(int element, int c) const {
    return ids[element * element_stride + c * corner_stride];
  }

  KOKKOS_FUNCTION void operator()(Index e, FirstIndex& bad_id) const {
    auto const element = static_cast<int>(e);
    for (int c = 0; c < shape.corners; ++c) {
      auto const point = static_cast<std::uint64_t>(id(element, c));
      if (point >= num_points)
        bad_id.note(shape.number(element, c));
      points[shape.number(element, c)] =
          static_cast<unsigned>(lesser<std::uint64_t>(point, shape.num_owned));
    }
  }
};

// Refuses an index out of range. Fences `exec`.
template <class Exec, class View>
void read_points(Label const& call, Exec const& exec, ElementList<View> const& list,
                 ElementShape const& shape, unsigned* points) {
  require_access<Exec, View>();
  ReadElement<typename View::non_const_value_type> const read{
      list.points.data(),
      static_cast<Index>(list.points.stride(0)),
      static_cast<Index>(list.points.stride(1)),
      static_cast<std::uint64_t>(list.num_points),
      shape,
      points};
  if (auto const bad_id = reduce_indices<FirstIndex>(call, exec, shape.count, read);
      bad_id.found()) {
    int const element = shape.element_of(static_cast<int>(bad_id.index));
    int const c = shape.corner_of(static_cast<int>(bad_id.index));
    refuse(call, "element ", element, " has point ", +fetch(call, exec, &read.id(element, c)),
           " in column ", c, ", but indices must lie in [0, ", list.num_points, ")");
  }
}

// The items of a RowGrouper: each element has an entry for each of its corners on an owned point.
struct OwnedCorners {
  ElementShape shape;
  VertexOrder order;
  unsigned const* points;

  template <class Visit>
  void operator()(Index rank, Visit const& visit) const {
    int const first = shape.number(order[rank], 0);
    for (int number = first; number < first + shape.corners; ++number)
      if (static_cast<int>(points[number]) < shape.num_owned)
        visit(points[number], number, true);
  }
};

// Lists the corners in the order of their elements, and counts those on each owned point.
struct ListCorners {
  ElementShape shape;
  VertexOrder order;
  unsigned const* points;
  int* corners;
  Index* counts;

  KOKKOS_FUNCTION void operator()(Index rank) const {
    for (int c = 0; c < shape.corners; ++c) {
      int const number = shape.number(order[rank], c);
      corners[rank * shape.corners + c] = number;
      if (static_cast<int>(points[number]) < shape.num_owned)
        Kokkos::atomic_add(counts + points[number], Index{1});
    }
  }
};

// A RowGrouper for corners, by a radix sort.
template <class Exec>
struct SortingCornerGrouper {
  static std::size_t scratch_bytes(Index num_corners) {
    return radix_table_size<Exec>(num_corners) * sizeof(Index) + num_corners * (2 * sizeof(int));
  }

  static int const* group(Label const& call, Exec const& exec, Index num_elements,
                          OwnedCorners const& items, Index num_points, Index* offsets,
                          void* scratch) {
    Index const size = items.shape.num_corners();
    auto* const table = static_cast<Index*>(scratch);
    auto* corners = reinterpret_cast<int*>(table + radix_table_size<Exec>(size));

    detail::fill(call / "clear_counts", exec, Span<Index>{offsets, num_points + 1}, Index{0});
    for_each_index(call / "list_corners", exec, num_elements,
                   ListCorners{items.shape, items.order, items.points, corners, offsets});
    exclusive_sum_in_place(call / "offsets", exec, offsets, num_points + 1);
    auto const key = rising(items.points, items.shape.num_owned);
    if (int* spare = corners + size; size > 0)
      radix_sort(call / "sort_corners", exec, corners, spare, size, key, key.bits, table);
    return corners;
  }
};

struct IncidenceScratch {
  static constexpr char const* label = "scansion::scratch::incidence";
  static constexpr bool fenced_on_return = true;
};

// Lasts until the next one is made.
struct Incidence {
  Scratch memory;
  unsigned const* points; // of each corner, by its number
  int const* corners;     // on owned points: by point, then by the order of the elements
};

// Also writes to `offsets` where each owned point's corners start, and where the last ones end.
// Refuses an index out of range. Fences `exec`.
template <class Exec, class View>
Incidence find_incidence(Label const& call, Exec const& exec, ElementList<View> const& list,
                         ElementShape const& shape, VertexOrder const& order, Index* offsets) {
  using Grouper = RowGrouperFor<Exec, SortingCornerGrouper<Exec>>;
  std::size_t const grouper_bytes = Grouper::scratch_bytes(shape.num_corners());
  Index const numbers = Index{shape.count} << shape.corner_bits;
  Scratch const memory =
      take_scratch<IncidenceScratch>(exec, grouper_bytes + numbers * sizeof(unsigned));
  auto* const points = reinterpret_cast<unsigned*>(memory.as<char>() + grouper_bytes);

  read_points(call / "read_points", exec, list, shape, points);
  return {memory, points,
          Grouper::group(call / "invert", exec, shape.count, OwnedCorners{shape, order, points},
                         shape.num_owned, offsets, memory.data)};
}

} // namespace scansion::detail
