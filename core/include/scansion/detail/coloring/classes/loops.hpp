// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A caller's functor over the vertices of one class, and the reduction of such loops.

#include <scansion/backends/common/coloring/greedy_problem.hpp>
#include <scansion/detail/reduce/results.hpp>
#include <scansion/detail/support/public_types.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace scansion::detail {

enum class Direction { Forward, Backward };

// The classes as a loop sees them.
struct ClassTour {
  Direction direction;
  std::vector<int> const& offsets;
  int const* vertices; // null if each class is a range of ids

  int num_colors() const { return static_cast<int>(offsets.size()) - 1; }

  Range at_step(int step) const {
    int const color = direction == Direction::Forward ? step : num_colors() - 1 - step;
    return {offsets[color], offsets[color + 1]};
  }
};

inline char const* loop_call(Direction direction) {
  return direction == Direction::Forward ? "scansion::for_each_color"
                                         : "scansion::reverse_for_each_color";
}

// A caller may have filled a ColorClasses by hand.
template <class Exec, class MemorySpace>
ClassTour tour_of(ColorClasses<MemorySpace> const& classes, Direction direction) {
  require_access<Exec, decltype(classes.vertices)>();
  std::vector<int> const& offsets = classes.offsets;
  if (offsets.empty() || offsets.front() < 0 || !std::is_sorted(offsets.begin(), offsets.end()) ||
      static_cast<std::size_t>(offsets.back()) > classes.vertices.extent(0))
    refuse(loop_call(direction), "the ", offsets.size(),
           " offsets of the classes must be one or more, must not fall, and must lie in [0, ",
           classes.vertices.extent(0), "]");
  return {direction, offsets, classes.vertices.data()};
}

template <class Exec, class MemorySpace>
ClassTour tour_of(ColorPermutation<MemorySpace> const& by_color, Direction direction) {
  return {direction, by_color.offsets(), nullptr};
}

// The vertices of one class, from its first on.
struct ClassIndices {
  VertexOrder vertices;
  Index first;

  KOKKOS_FORCEINLINE_FUNCTION int operator[](Index k) const { return vertices[first + k]; }

  template <class Functor, class Values>
  KOKKOS_FORCEINLINE_FUNCTION void call(Functor const& functor, Values& values, Index k) const {
    functor.call(values, (*this)[k]);
  }
};

template <class Tag, class Functor>
struct OnVertex {
  Functor functor;
  ClassIndices members;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index k) const {
    int const v = members[k];
    call_tagged<Tag>(functor, v);
  }
};

// Each class leaves its values in the device's memory, so that no fence parts the launches.
template <class Exec, class Functor>
void reduce_classes(Label const& label, Exec const& exec, ClassTour const& tour,
                    Functor const& functor, typename Functor::Addresses const& result) {
  using Values = typename Functor::Values;
  Functor::template require_callable<Exec, int>();
  Scratch const memory = take_scratch<PartialScratch>(exec, tour.num_colors() * sizeof(Values));
  auto* const partials = memory.as<Values>();
  Index count = 0;
  for (int step = 0; step < tour.num_colors(); ++step)
    if (Range const members = tour.at_step(step); members.size() > 0)
      detail::reduce_leaves(
          label / "reduce_class", exec, functor,
          CalledLeaves<ClassIndices>{{{tour.vertices}, members.begin}, members.size()},
          partials + count++);
  detail::reduce_leaves(label / "join_classes", exec, functor,
                        StoredLeaves<Values>{partials, count}, result);
}

template <class Tag, class Exec, class Classes, class Functor>
void loop_over_classes(Direction direction, std::string const& name, Exec const& exec,
                       Classes const& classes, Functor const& functor) {
  ClassTour const tour = tour_of<Exec>(classes, direction);
  require_tagged_callable<Exec, Tag, Functor, int>();
  Label const label(loop_call(direction), name);
  OnVertex<Tag, Functor> body{functor, {{tour.vertices}, 0}};
  for (int step = 0; step < tour.num_colors(); ++step) {
    Range const members = tour.at_step(step);
    body.members.first = members.begin;
    for_each_index(label / "visit_class", exec, members.size(), body);
  }
}

template <class Tag, class Exec, class Classes, class Functor, class Result>
void reduce_over_classes(Direction direction, std::string const& name, Exec const& exec,
                         Classes const& classes, Functor const& functor, Result&& result) {
  ClassTour const tour = tour_of<Exec>(classes, direction);
  detail::with_results<Tag>(
      loop_call(direction), exec, functor,
      [&](auto const& reducing, auto const& address) {
        detail::reduce_classes(Label(loop_call(direction), name), exec, tour, reducing, address);
      },
      std::forward<Result>(result));
}

} // namespace scansion::detail
