// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The vertices grouped by color, and loops that take one color at a time.

#include <scansion/coloring.hpp>
#include <scansion/detail/coloring/class_loops.hpp>
#include <scansion/detail/coloring/class_sizes.hpp>

#include <climits>
#include <numeric>
#include <string>
#include <vector>

namespace scansion {

/// Color c has vertices(offsets[c]) up to, but not including, vertices(offsets[c + 1]), by rising
/// id.
template <class MemorySpace>
struct ColorClasses {
  Kokkos::View<int*, MemorySpace> vertices;
  std::vector<int> offsets{0}; ///< On the host.

  int num_colors() const { return static_cast<int>(offsets.size()) - 1; }
};

/// Throws std::invalid_argument for a color outside [0, num_colors). Fences `exec`.
template <class Exec, class MemorySpace>
ColorClasses<typename Exec::memory_space> color_classes(Exec const& exec,
                                                        Coloring<MemorySpace> const& coloring) {
  using namespace detail;
  char const* const call = "scansion::color_classes";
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
  for_each_index(call, exec, colors.size, CopyVertex{sorted.order, vertices.data()});
  auto const sizes = class_sizes(call, exec, colors, coloring.num_colors);
  std::partial_sum(sizes.begin(), sizes.end(), offsets.begin() + 1);
  return {vertices, offsets};
}

/// Calls functor(v), or functor(Tag{}, v), for each vertex: one kernel for each color, from color 0
/// up. Does not fence.
template <class Tag = void, class Exec, class MemorySpace, class Functor>
void for_each_color(std::string const& label, Exec const& exec,
                    ColorClasses<MemorySpace> const& classes, Functor const& functor) {
  using namespace detail;
  require_access<Exec, decltype(classes.vertices)>();
  require_class_offsets(classes.offsets, classes.vertices.extent(0));
  require_tagged_callable<Exec, Tag, Functor, int>();
  std::string const full_label = label_within(for_each_color_call, label);
  OnVertex<Tag, Functor> const body{functor, classes.vertices.data()};
  for (int c = 0; c < classes.num_colors(); ++c)
    launch_loop(full_label, IndexPolicy<Exec>(exec, classes.offsets[c], classes.offsets[c + 1]),
                body);
}

/// Calls functor([Tag{},] v, value&), and reduces over all colors as Kokkos::parallel_reduce does
/// over a range. `result` is a variable, a rank-0 View or a reducer. Fences `exec` for a variable,
/// and for a reducer whose result the host can read.
template <class Tag = void, class Exec, class MemorySpace, class Functor, class Result>
void for_each_color(std::string const& label, Exec const& exec,
                    ColorClasses<MemorySpace> const& classes, Functor const& functor,
                    Result&& result) {
  using namespace detail;
  require_access<Exec, decltype(classes.vertices)>();
  require_class_offsets(classes.offsets, classes.vertices.extent(0));
  using Given = std::decay_t<Result>;
  auto const reduce = [&](auto type, auto const& reducer, auto&& target) {
    using T = typename decltype(type)::type;
    require_tagged_callable<Exec, Tag, Functor, int, T>();
    ReduceClass<Tag, Functor, T, std::decay_t<decltype(reducer)>> const body{
        {functor, classes.vertices.data()}, reducer};
    reduce_classes<T>(label_within(for_each_color_call, label), exec, classes.offsets, body,
                      target);
  };

  if constexpr (Kokkos::is_reducer<Given>::value) {
    reduce(Type<typename Given::value_type>{}, result, result.view());
    using Memory = typename Given::result_view_type::memory_space;
    if (Kokkos::SpaceAccessibility<Kokkos::HostSpace, Memory>::accessible)
      fence(exec, for_each_color_call);
  } else if constexpr (Kokkos::is_view<Given>::value) {
    reduce(Type<typename Given::value_type>{}, NoReducer{}, result);
  } else {
    static_assert(std::is_lvalue_reference_v<Result>,
                  "A result must be a variable, a rank-0 View or a reducer.");
    reduce(Type<Given>{}, NoReducer{}, result);
  }
}

} // namespace scansion
