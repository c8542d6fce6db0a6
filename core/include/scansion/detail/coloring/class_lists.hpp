// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The vertices sorted by color.

#include <scansion/detail/coloring/class_sizes.hpp>
#include <scansion/detail/coloring/color_check.hpp>
#include <scansion/detail/sort/vertex_order.hpp>

#include <climits>
#include <numeric>
#include <vector>

namespace scansion::detail {

template <class Exec, class MemorySpace>
ColorClasses<typename Exec::memory_space> list_classes(Exec const& exec,
                                                       Coloring<MemorySpace> const& coloring) {
  Label const call = "scansion::color_classes";
  auto const colors = const_span(coloring.colors);
  if (colors.size > INT_MAX)
    refuse(call, "colors has extent ", colors.size, ", but a graph has at most ", INT_MAX,
           " vertices");
  require_colors_in_range(call, exec, coloring);
  std::vector<int> offsets(std::size_t{1} + coloring.num_colors, 0);
  if (colors.size == 0)
    return {{}, offsets};

  SortedVertices const sorted = sort_vertices(
      call, exec, static_cast<int>(colors.size),
      rising(reinterpret_cast<unsigned const*>(colors.data), coloring.num_colors - 1));
  auto const vertices = allocate<int>(exec, "scansion::class_vertices", colors.size);
  for_each_index(call / "copy_vertices", exec, colors.size,
                 CopyVertex{sorted.order, vertices.data()});
  auto const sizes = class_sizes(call, exec, colors, coloring.num_colors);
  std::partial_sum(sizes.begin(), sizes.end(), offsets.begin() + 1);
  return {vertices, offsets};
}

} // namespace scansion::detail
