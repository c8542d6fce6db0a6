// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// The vertices grouped by color, and loops that take one color at a time.

#include <scansion/coloring.hpp>
#include <scansion/detail/coloring/classes/lists.hpp>
#include <scansion/detail/coloring/classes/loops.hpp>

#include <string>
#include <utility>
#include <vector>

namespace scansion {

/// Color c has vertices(offsets[c]) up to, but not including, vertices(offsets[c + 1]), by rising
/// id.
template <class MemorySpace>
struct ColorClasses {
  Kokkos::View<int*, MemorySpace> vertices; ///< By color, and then by id.
  std::vector<int> offsets{0};              ///< On the host.

  /// The number of classes.
  int num_colors() const { return static_cast<int>(offsets.size()) - 1; }
};

/// Groups the vertices by their colors. Fences `exec`.
///
/// Throws std::invalid_argument for a color outside [0, num_colors).
///
/// \code
/// // colors = {1, 0, 1, 0, 0}
/// auto const classes = scansion::color_classes(exec, scansion::Coloring<Memory>{colors, 2});
/// // classes.vertices == {1, 3, 4, 0, 2}
/// // classes.offsets == {0, 3, 5}
/// \endcode
template <class Exec, class MemorySpace>
ColorClasses<typename Exec::memory_space> color_classes(Exec const& exec,
                                                        Coloring<MemorySpace> const& coloring) {
  return detail::list_classes("scansion::color_classes", exec, coloring);
}

/// Runs one kernel for each color, from color 0 up, so that no two neighbors are visited at once.
/// Does not fence.
///
/// \param label    ends the label of the kernels, after "scansion::for_each_color::"
/// \param classes  a ColorClasses, or a ColorPermutation, whose new ids are then visited
/// \param functor  functor(v), or functor(Tag{}, v), is called once for each vertex
///
/// Throws std::invalid_argument if the offsets of the classes fall, or leave their vertices. Here
/// each edge of a path adds to both its ends, with no atomics:
///
/// \code
/// // colors = {0, 1, 0}
/// auto const classes = scansion::color_classes(exec, scansion::Coloring<Memory>{colors, 2});
/// scansion::for_each_color("count", exec, classes, KOKKOS_LAMBDA(int edge) {
///   degree(edge) += 1;
///   degree(edge + 1) += 1;
/// });
/// // degree == {1, 2, 2, 1}
/// \endcode
template <class Tag = void, class Exec, class Classes, class Functor>
void for_each_color(std::string const& label, Exec const& exec, Classes const& classes,
                    Functor const& functor) {
  detail::loop_over_classes<Tag>(detail::Direction::Forward, label, exec, classes, functor);
}

/// The same with a reduction over all colors, as parallel_reduce makes over a range. The result has
/// the same bits on every back end and at every thread count.
///
/// \param functor  is called as functor([Tag{},] v, value&). It may have init, join and final
/// \param result   a variable, a rank-0 View or a reducer
///
/// Fences `exec` for a variable, and for a reducer whose result the host can read.
template <class Tag = void, class Exec, class Classes, class Functor, class Result>
void for_each_color(std::string const& label, Exec const& exec, Classes const& classes,
                    Functor const& functor, Result&& result) {
  detail::reduce_over_classes<Tag>(detail::Direction::Forward, label, exec, classes, functor,
                                   std::forward<Result>(result));
}

/// As for_each_color, from the last color down. A symmetric sweep is one call of each.
///
/// \code
/// // colors = {0, 1, 2}
/// auto const classes = scansion::color_classes(exec, scansion::Coloring<Memory>{colors, 3});
/// scansion::reverse_for_each_color("count down", exec, classes, KOKKOS_LAMBDA(int v) {
///   steps(v) = v == 2 ? 1 : steps(v + 1) + 1;
/// });
/// // steps == {3, 2, 1}
/// \endcode
template <class Tag = void, class Exec, class Classes, class Functor>
void reverse_for_each_color(std::string const& label, Exec const& exec, Classes const& classes,
                            Functor const& functor) {
  detail::loop_over_classes<Tag>(detail::Direction::Backward, label, exec, classes, functor);
}

/// The same with a reduction, which joins the colors in the order of their visits.
template <class Tag = void, class Exec, class Classes, class Functor, class Result>
void reverse_for_each_color(std::string const& label, Exec const& exec, Classes const& classes,
                            Functor const& functor, Result&& result) {
  detail::reduce_over_classes<Tag>(detail::Direction::Backward, label, exec, classes, functor,
                                   std::forward<Result>(result));
}

} // namespace scansion
