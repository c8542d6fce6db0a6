// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Reductions over a RangePolicy or an MDRangePolicy.

#include <scansion/detail/reduce/reduce_functor.hpp>
#include <scansion/detail/support/box.hpp>

#include <utility>

namespace scansion::detail {

template <class Policy>
inline constexpr bool is_dynamic =
    std::is_same_v<typename Policy::schedule_type::type, Kokkos::Dynamic>;

template <class I>
struct RangeIndices {
  Index begin;

  template <class Functor, class Values>
  KOKKOS_FORCEINLINE_FUNCTION void call(Functor const& functor, Values& values, Index k) const {
    functor.call(values, static_cast<I>(begin + k));
  }
};

template <class Functor, class... Properties>
void reduce_over(Label const& label, Kokkos::RangePolicy<Properties...> const& policy,
                 Functor const& functor, typename Functor::Addresses const& results) {
  using Policy = Kokkos::RangePolicy<Properties...>;
  using I = typename Policy::index_type;
  Functor::template require_callable<typename Policy::execution_space, I>();
  auto const begin = static_cast<Index>(policy.begin());
  Index const count = greater<Index>(static_cast<Index>(policy.end()) - begin, 0);
  detail::reduce_leaves(label, policy.space(), functor,
                        CalledLeaves<RangeIndices<I>, is_dynamic<Policy>>{{begin}, count}, results);
}

template <class I, bool FirstIsFastest, class Axes>
struct BoxIndices;

// The points of a box in order. Tiles play no part, since their default differs between spaces.
template <class I, bool FirstIsFastest, std::size_t... Axis>
struct BoxIndices<I, FirstIsFastest, std::index_sequence<Axis...>> {
  static constexpr int rank = sizeof...(Axis);

  template <std::size_t>
  using IndexOn = I;

  Box<rank> box;
  Index lower[rank];

  KOKKOS_FUNCTION static constexpr std::size_t place_of(std::size_t axis) {
    return FirstIsFastest ? axis : rank - 1 - axis;
  }

  template <class Policy>
  explicit BoxIndices(Policy const& policy) : box(), lower{policy.m_lower[Axis]...} {
    ((box.extents[place_of(Axis)] = greater<Index>(policy.m_upper[Axis] - lower[Axis], 0)), ...);
  }

  template <class Exec, class Functor>
  static void require_callable() {
    Functor::template require_callable<Exec, IndexOn<Axis>...>();
  }

  template <class Functor, class Values>
  KOKKOS_FORCEINLINE_FUNCTION void call(Functor const& functor, Values& values, Index k) const {
    auto const point = box.point(k);
    functor.call(values, static_cast<I>(lower[Axis] + point[place_of(Axis)])...);
  }
};

// Kokkos' default direction differs between a CPU and a GPU, and the bits must not. So the last
// index is the fastest, unless the policy itself says Iterate::Left.
template <class Functor, class... Properties>
void reduce_over(Label const& label, Kokkos::MDRangePolicy<Properties...> const& policy,
                 Functor const& functor, typename Functor::Addresses const& results) {
  using Policy = Kokkos::MDRangePolicy<Properties...>;
  using Pattern = typename Policy::iteration_pattern;
  constexpr Kokkos::Iterate direction = Pattern::inner_direction == Kokkos::Iterate::Default
                                            ? Pattern::outer_direction
                                            : Pattern::inner_direction;
  using Indices = BoxIndices<typename Policy::index_type, direction == Kokkos::Iterate::Left,
                             std::make_index_sequence<Pattern::rank>>;
  Indices::template require_callable<typename Policy::execution_space, Functor>();
  Indices const indices(policy);
  detail::reduce_leaves(label, policy.space(), functor,
                        CalledLeaves<Indices, is_dynamic<Policy>>{indices, indices.box.size()},
                        results);
}

} // namespace scansion::detail
