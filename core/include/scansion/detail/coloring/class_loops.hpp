// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A caller's functor over the vertices of one class, and the reduction of such loops.

#include <scansion/backends/select.hpp>
#include <scansion/detail/support/functor_traits.hpp>
#include <scansion/detail/support/public_types.hpp>
#include <scansion/detail/support/totals.hpp>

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

  template <class... Value>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Value&... value) const {
    int const v = vertices[i];
    call_tagged<Tag>(functor, v, value...);
  }
};

struct NoReducer {};

// The Body of a Reduction. As in Kokkos, a reducer takes the place of the functor's own members.
template <class Tag, class Functor, class T, class Reducer>
struct ReduceClass {
  // Not a base: after an over-aligned functor, `reducer` would lie in its tail padding, which SYCL
  // cannot pass to a kernel.
  OnVertex<Tag, Functor> on_vertex;
  Reducer reducer;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, T& value) const { on_vertex(i, value); }

  KOKKOS_FUNCTION auto const& rules() const {
    if constexpr (std::is_same_v<Reducer, NoReducer>)
      return on_vertex.functor;
    else
      return reducer;
  }

  KOKKOS_FUNCTION T identity() const { return identity_of<Tag, T>(rules()); }
  KOKKOS_FUNCTION void join(T& value, T const& other) const { join_by<Tag>(rules(), value, other); }
  KOKKOS_FUNCTION void finalize(T& value) const { finalize_by<Tag>(rules(), value); }
};

template <class Body, class T, class Total>
struct JoinClasses {
  Body body;
  Span<T const> partials;
  Total total;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    T value = body.identity();
    for (Index k = 0; k < partials.size; ++k)
      body.join(value, partials[k]);
    body.finalize(value);
    total(value);
  }
};

struct PartialScratch {
  static constexpr char const* label = "scansion::scratch::class_partials";
  static constexpr bool fenced_on_return = false;
};

// Each class leaves its result in the device's memory, so that no fence parts the launches.
template <class T, class Exec, class Body, class Result>
void reduce_classes(Label const& label, Exec const& exec, std::vector<int> const& offsets,
                    Body const& body, Result&& result) {
  Index const num_colors = static_cast<Index>(offsets.size()) - 1;
  Scratch const memory = take_scratch<PartialScratch>(exec, num_colors * sizeof(T));
  T* const partials = memory.as<T>();
  detail::deliver<T>(
      for_each_color_call, "result", Context<Exec>{exec}, std::forward<Result>(result),
      [&](auto total) {
        for (Index k = 0; k < num_colors; ++k)
          launch_reduction<typename Exec::memory_space>(
              label / "reduce_class", IndexPolicy<Exec>(exec, offsets[k], offsets[k + 1]), body,
              partials + k);
        for_each_index(label / "join_classes", exec, 1,
                       JoinClasses<Body, T, decltype(total)>{body, {partials, num_colors}, total});
      });
  hand_back_scratch(for_each_color_call, exec);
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
  using Given = std::decay_t<Result>;
  auto const reduce = [&](auto type, auto const& reducer, auto&& target) {
    using T = typename decltype(type)::type;
    require_tagged_callable<Exec, Tag, Functor, int, T>();
    ReduceClass<Tag, Functor, T, std::decay_t<decltype(reducer)>> const body{
        {functor, classes.vertices.data()}, reducer};
    reduce_classes<T>(Label(for_each_color_call, name), exec, classes.offsets, body, target);
  };

  if constexpr (Kokkos::is_reducer<Given>::value) {
    reduce(Type<typename Given::value_type>{}, result, result.view());
    using Memory = typename Given::result_view_type::memory_space;
    if (Kokkos::SpaceAccessibility<Kokkos::HostSpace, Memory>::accessible)
      fence(exec, Label(for_each_color_call) / "fetch");
  } else if constexpr (Kokkos::is_view<Given>::value) {
    reduce(Type<typename Given::value_type>{}, NoReducer{}, result);
  } else {
    static_assert(std::is_lvalue_reference_v<Result>,
                  "A result must be a variable, a rank-0 View or a reducer.");
    reduce(Type<Given>{}, NoReducer{}, result);
  }
}

} // namespace scansion::detail
