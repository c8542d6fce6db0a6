// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A caller's functor over the vertices of one class, and the reduction of such loops.

#include <scansion/detail/reduce/results.hpp>
#include <scansion/detail/support/public_types.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace scansion::detail {

inline constexpr char const* for_each_color_call = "scansion::for_each_color";

// A caller may have filled a ColorClasses by hand.
inline void require_class_offsets(std::vector<int> const& offsets, std::size_t num_vertices) {
  if (offsets.empty() || offsets.front() < 0 || !std::is_sorted(offsets.begin(), offsets.end()) ||
      static_cast<std::size_t>(offsets.back()) > num_vertices)
    refuse(for_each_color_call, "the ", offsets.size(),
           " offsets of the classes must be one or more, "
           "must not fall, and must lie in [0, ",
           num_vertices, "]");
}

template <class Tag, class Functor>
struct OnVertex {
  Functor functor;
  int const* vertices;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i) const {
    int const v = vertices[i];
    call_tagged<Tag>(functor, v);
  }
};

struct ClassIndices {
  int const* vertices;

  template <class Functor, class Values>
  KOKKOS_FORCEINLINE_FUNCTION void call(Functor const& functor, Values& values, Index k) const {
    functor.call(values, vertices[k]);
  }
};

// Each class leaves its values in the device's memory, so that no fence parts the launches.
template <class Exec, class MemorySpace, class Functor>
void reduce_classes(Label const& label, Exec const& exec, ColorClasses<MemorySpace> const& classes,
                    Functor const& functor, typename Functor::Addresses const& result) {
  using Values = typename Functor::Values;
  Functor::template require_callable<Exec, int>();
  Scratch const memory = take_scratch<PartialScratch>(exec, classes.num_colors() * sizeof(Values));
  auto* const partials = memory.as<Values>();
  Index count = 0;
  for (int c = 0; c < classes.num_colors(); ++c)
    if (Range const members{classes.offsets[c], classes.offsets[c + 1]}; members.size() > 0)
      detail::reduce_leaves(
          label / "reduce_class", exec, functor,
          CalledLeaves<ClassIndices>{{classes.vertices.data() + members.begin}, members.size()},
          partials + count++);
  detail::reduce_leaves(label / "join_classes", exec, functor,
                        StoredLeaves<Values>{partials, count}, result);
}

template <class Tag, class Exec, class MemorySpace, class Functor>
void loop_over_classes(std::string const& name, Exec const& exec,
                       ColorClasses<MemorySpace> const& classes, Functor const& functor) {
  require_access<Exec, decltype(classes.vertices)>();
  require_class_offsets(classes.offsets, classes.vertices.extent(0));
  require_tagged_callable<Exec, Tag, Functor, int>();
  Label const label(for_each_color_call, name);
  OnVertex<Tag, Functor> const body{functor, classes.vertices.data()};
  for (int c = 0; c < classes.num_colors(); ++c)
    launch_loop(label / "visit_class",
                IndexPolicy<Exec>(exec, classes.offsets[c], classes.offsets[c + 1]), body);
}

template <class Tag, class Exec, class MemorySpace, class Functor, class Result>
void reduce_over_classes(std::string const& name, Exec const& exec,
                         ColorClasses<MemorySpace> const& classes, Functor const& functor,
                         Result&& result) {
  require_access<Exec, decltype(classes.vertices)>();
  require_class_offsets(classes.offsets, classes.vertices.extent(0));
  detail::with_results<Tag>(
      for_each_color_call, exec, functor,
      [&](auto const& reducing, auto const& address) {
        detail::reduce_classes(Label(for_each_color_call, name), exec, classes, reducing, address);
      },
      std::forward<Result>(result));
}

} // namespace scansion::detail
