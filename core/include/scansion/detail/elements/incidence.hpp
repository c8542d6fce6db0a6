// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// An element list turned inside out: for each point, the corners that lie on it.
//
// Corner c of element e has the number e << corner_bits | c, so that no kernel divides.

#include <scansion/backends/common/coloring/greedy_problem.hpp>
#include <scansion/detail/sort/binning.hpp>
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

// The corners of all elements in their order, as the keys and the Order of a binning.
struct CornersInOrder {
  using index_type = int;

  ElementShape shape;
  VertexOrder order;
  unsigned const* points;
  int* corners;

  KOKKOS_FUNCTION int number(Index index) const {
    auto const k = static_cast<int>(index);
    return shape.number(order[k / shape.corners], k % shape.corners);
  }

  KOKKOS_FUNCTION unsigned operator()(Index index) const { return points[number(index)]; }
  KOKKOS_FUNCTION void operator()(Index position, Index index) const {
    corners[position] = number(index);
  }
};

struct CopyOffset {
  int const* from;
  Index* to;

  KOKKOS_FUNCTION void operator()(Index point) const { to[point] = from[point]; }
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
  Index const num_bins = Index{shape.num_owned} + 1; // the last is for the exempt points
  ScratchLayout layout;
  auto const points = layout.add<unsigned>(Index{shape.count} << shape.corner_bits);
  auto const corners = layout.add<int>(shape.num_corners());
  auto const starts = layout.add<int>(num_bins + 1);
  Scratch const memory = take_scratch<IncidenceScratch>(exec, layout.bytes());
  CornersInOrder const all{shape, order, points.in(memory), corners.in(memory)};

  read_points(call / "read_points", exec, list, shape, points.in(memory));
  bin_indices(call / "invert", Context<Exec>{exec},
              Generated<CornersInOrder>{{}, all, shape.num_corners()},
              Span<int>{starts.in(memory), num_bins + 1}, all);
  for_each_index(call / "copy_offsets", exec, num_bins, CopyOffset{starts.in(memory), offsets});
  return {memory, all.points, all.corners};
}

} // namespace scansion::detail
