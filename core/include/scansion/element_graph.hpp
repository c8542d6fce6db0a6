// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Element coloring: no two elements of one color share a point.

#include <scansion/coloring.hpp>
#include <scansion/detail/incidence.hpp>
#include <scansion/distance_two.hpp>

namespace scansion {

/// Its vertices are the elements.
template <class MemorySpace>
using ElementGraph = DistanceTwoGraph<MemorySpace>;

namespace detail {

// The rows of a TwoHops with a net for each owned point, and an empty one for all that are exempt.
// The offsets of the incidence lie in the place of the nets' rows already.
struct WriteElementRows {
  ElementShape shape;
  unsigned const* points;
  int const* corners;
  Index* row_map;
  int* entries;

  KOKKOS_FUNCTION void operator()(Index i) const {
    Index const size = shape.num_corners();
    if (i < size)
      entries[size + i] = shape.element_of(corners[i]);
    if (i < shape.count) {
      row_map[i] = i * shape.corners;
      for (int c = 0; c < shape.corners; ++c)
        entries[row_map[i] + c] =
            shape.count + static_cast<int>(points[shape.number(static_cast<int>(i), c)]);
    }
    Index* const nets = row_map + shape.count;
    if (i <= shape.num_owned)
      nets[i] += size;
    if (i == shape.num_owned)
      nets[i + 1] = nets[i];
  }
};

} // namespace detail

/// The graph that joins elements with a common point that is not exempt. It holds two ints for each
/// index in the list, and no edges. Throws std::invalid_argument, naming the element, for an index
/// out of range. Fences `exec`.
template <class Exec, class View>
ElementGraph<typename Exec::memory_space> element_graph(Exec const& exec,
                                                        ElementList<View> const& list) {
  using namespace detail;
  char const* const call = "scansion::element_graph";
  ElementShape const shape = checked_shape(call, list);
  Index const size = shape.num_corners();
  Index const num_nets = shape.num_owned + 1;
  auto const row_map = allocate<Index>(exec, "scansion::row_map", shape.count + num_nets + 1);
  Incidence const incidence =
      find_incidence(call, exec, list, shape, Sequence{}, row_map.data() + shape.count);
  auto const entries = allocate<int>(exec, "scansion::entries", 2 * size);
  for_each_index(
      call, exec, std::max({size, Index{shape.count}, num_nets}),
      WriteElementRows{shape, incidence.points, incidence.corners, row_map.data(), entries.data()});
  OwnedRows<typename Exec::memory_space> const rows{row_map, entries};
  return DistanceTwoKind<Exec>::make(call, exec, GraphInternals::make(rows, false), shape.count,
                                     false);
}

} // namespace scansion
