// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The graph of an element list, whose nets are the points.

#include <scansion/detail/elements/incidence.hpp>
#include <scansion/detail/graph/two_hop_kind.hpp>

namespace scansion::detail {

// The rows of a TwoHops: one for each block, and then a net for each owned point. A point that lies
// inside one block joins nothing, so no row names it.
struct BlocksAndPoints {
  ElementShape shape;
  int block_size;
  int num_blocks;
  Index const* offsets;
  unsigned const* points;
  int const* corners;

  template <class Emit>
  KOKKOS_FUNCTION void operator()(Index row, Emit const& emit) const {
    if (row < num_blocks)
      list_points(piece(row, block_size, shape.count), emit);
    else
      list_blocks(row - num_blocks, emit);
  }

  template <class Emit>
  KOKKOS_FUNCTION void list_points(Range block, Emit const& emit) const {
    for (auto element = static_cast<int>(block.begin); element < block.end; ++element) {
      for (int c = 0; c < shape.corners; ++c) {
        auto const point = static_cast<int>(points[shape.number(element, c)]);
        if (point < shape.num_owned &&
            (shape.element_of(corners[offsets[point]]) < block.begin ||
             shape.element_of(corners[offsets[point + 1] - 1]) >= block.end))
          emit(num_blocks + point);
      }
    }
  }

  template <class Emit>
  KOKKOS_FUNCTION void list_blocks(Index point, Emit const& emit) const {
    Index block_end = 0;
    for (Index i = offsets[point]; i < offsets[point + 1]; ++i) {
      if (int const element = shape.element_of(corners[i]); element >= block_end) {
        int const block = element / block_size;
        emit(block);
        block_end = (block + Index{1}) * block_size;
      }
    }
  }
};

template <class Exec, class View>
DistanceTwoGraph<typename Exec::memory_space>
graph_of_elements(Exec const& exec, ElementList<View> const& list, int block_size) {
  Label const call = "scansion::element_graph";
  ElementShape const shape = checked_shape(call, list);
  if (block_size < 1)
    refuse(call, "the block size is ", block_size, ", but must be positive");
  auto const num_blocks = static_cast<int>(ceil_div(shape.count, block_size));

  Scratch const memory = take_scratch<KeyScratch>(exec, (shape.num_owned + 1) * sizeof(Index));
  auto* const offsets = memory.as<Index>();
  Incidence const incidence = find_incidence(call, exec, list, shape, VertexOrder{}, offsets);
  auto const rows = collect_rows(
      call, exec, num_blocks + shape.num_owned,
      BlocksAndPoints{shape, block_size, num_blocks, offsets, incidence.points, incidence.corners});
  return DistanceTwoKind<Exec>::make(call, exec, GraphInternals::unchecked(rows), num_blocks,
                                     block_size == 1 ? Nets::OfLiveRows : Nets::Separate);
}

} // namespace scansion::detail
