// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A coloring as Kokkos Kernels' handles hold it.

#include <scansion/detail/coloring/color_check.hpp>

#include <cstdint>
#include <limits>

namespace scansion::detail {

template <class Color>
struct NumberFromOne {
  int const* from;
  Color* to;

  KOKKOS_FUNCTION void operator()(Index v) const { to[v] = static_cast<Color>(from[v] + 1); }
};

template <class Exec, class MemorySpace, class Handle>
void store_in_handle(Exec const& exec, Coloring<MemorySpace> const& coloring, Handle& handle) {
  using Colors = typename Handle::color_view_t;
  using Color = typename Colors::value_type;
  require_access<Exec, Colors, decltype(coloring.colors)>();
  Label const call = "scansion::store_coloring";
  require_colors_in_range(call, exec, coloring);
  constexpr auto most_colors = static_cast<std::uint64_t>(std::numeric_limits<Color>::max());
  if (static_cast<std::uint64_t>(coloring.num_colors) > most_colors)
    refuse(call, "num_colors is ", coloring.num_colors, ", but the handle's colors end at ",
           most_colors);

  auto const from = const_span(coloring.colors);
  Colors const colors =
      allocate<Color, Exec, typename Colors::memory_space>(exec, "scansion::colors", from.size);
  for_each_index(call / "number_from_one", exec, from.size,
                 NumberFromOne<Color>{from.data, colors.data()});
  fence(exec, call / "number_from_one");
  handle.set_vertex_colors(colors);
}

} // namespace scansion::detail
