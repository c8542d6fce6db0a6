// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A functor written for Kokkos::parallel_reduce, as a problem for the reduction engines.
//
// Each index gets fresh values to add to, and is a leaf of the pairwise tree. So the bits depend on
// no thread's share, and a compiler cannot fuse a product in the functor with a running sum.

#include <scansion/backends/select.hpp>
#include <scansion/detail/reduce/tuple.hpp>
#include <scansion/detail/support/functor_traits.hpp>

#include <utility>

namespace scansion::detail {

// As in Kokkos, a single result that is no reducer follows the functor's own init, join and final.
struct FunctorsOwnRules {};

template <class T>
using DeclaredZero = decltype(Kokkos::reduction_identity<T>::sum());

// Several such results are each a sum.
template <class T>
struct PlainSum {
  KOKKOS_FUNCTION void init([[maybe_unused]] T& value) const {
    if constexpr (is_valid<DeclaredZero, T>)
      value = Kokkos::reduction_identity<T>::sum();
  }
};

template <class Tag, class Functor, class Reducers, class Values, class Positions>
struct ReduceFunctor;

// Result K has the type T, and its init, join and final come from element K of the reducers.
template <class Tag, class Functor, class Reducers, class... T, std::size_t... K>
struct ReduceFunctor<Tag, Functor, Reducers, Tuple<T...>, std::index_sequence<K...>> {
  using Values = Tuple<T...>;
  using Addresses = Tuple<T*...>;

  static constexpr bool exact = (std::is_integral_v<T> && ...);

  Functor functor;
  Reducers reducers;

  template <class Exec, class... Args>
  static void require_callable() {
    using Tagged =
        std::conditional_t<std::is_void_v<Tag>,
                           std::is_invocable<Functor const&, Args const&..., T&...>,
                           std::is_invocable<Functor const&, Tag, Args const&..., T&...>>;
    static_assert(Tagged::value,
                  "A reduction's functor must be callable, as const, with ([tag,] "
                  "the indices or a team member, a reference to each result's type).");
    require_tagged_callable<Exec, Tag, Functor, Args const..., T...>();
  }

  KOKKOS_FORCEINLINE_FUNCTION Values identity() const {
    return as_written(detail::tuple_of(detail::identity_of<Tag, T>(rules<K>())...));
  }

  template <class... Args>
  KOKKOS_FORCEINLINE_FUNCTION void call(Values& values, Args const&... arguments) const {
    detail::call_tagged<Tag>(functor, arguments..., detail::element<K>(values)...);
  }

  KOKKOS_FORCEINLINE_FUNCTION Values join(Values left, Values const& right) const {
    (detail::join_by<Tag>(rules<K>(), detail::element<K>(left), detail::element<K>(right)), ...);
    return as_written(left);
  }

  KOKKOS_FUNCTION void finish(Values values, Addresses const& results) const {
    (detail::finalize_by<Tag>(rules<K>(), detail::element<K>(values)), ...);
    ((*detail::element<K>(results) = detail::element<K>(values)), ...);
  }

  // For values that a later reduction takes up.
  KOKKOS_FUNCTION void finish(Values const& values, Values* partial) const { *partial = values; }

  // Keeps a compiler that may regroup sums from seeing where the values came from.
  KOKKOS_FORCEINLINE_FUNCTION static Values as_written(Values const& values) {
    if constexpr (relaxed_math)
      return detail::tuple_of(detail::concealed(detail::element<K>(values))...);
    else
      return values;
  }

private:
  template <std::size_t Position>
  KOKKOS_FORCEINLINE_FUNCTION auto const& rules() const {
    if constexpr (std::is_same_v<Reducers, Tuple<FunctorsOwnRules>>)
      return functor;
    else
      return detail::element<Position>(reducers);
  }
};

// Fresh values of a large type would cost more than most functors, so a leaf then takes a run of
// indices. This is part of the grouping, and not for tuning.
template <class Values>
inline constexpr Index indices_per_leaf = sizeof(Values) <= 256 ? 1
                                                                : bit_floor(sizeof(Values) / 32);

// The leaves of a ReduceFunctor. indices.call(functor, values, k) calls it for its kth index.
template <class Indices, bool Uneven = false>
struct CalledLeaves {
  static constexpr bool calls_user_code = true;
  static constexpr bool uneven = Uneven;

  Indices indices;
  Index num_indices;

  template <class Values>
  Index count() const {
    return ceil_div(num_indices, indices_per_leaf<Values>);
  }

  template <class Functor, class Values = typename Functor::Values>
  KOKKOS_FORCEINLINE_FUNCTION Values load(Functor const& functor, Index leaf) const {
    Values values = functor.identity();
    if constexpr (indices_per_leaf<Values> == 1) {
      indices.call(functor, values, leaf);
    } else {
      Range const run = piece(leaf, indices_per_leaf<Values>, num_indices);
      for (Index k = run.begin; k < run.end; ++k)
        indices.call(functor, values, k);
    }
    return Functor::as_written(values);
  }
};

// Values that earlier kernels have left in memory.
template <class Values>
struct StoredLeaves {
  static constexpr bool calls_user_code = false;
  static constexpr bool uneven = false;

  Values const* partials;
  Index size;

  template <class>
  Index count() const {
    return size;
  }

  template <class Functor>
  KOKKOS_FORCEINLINE_FUNCTION Values load(Functor const& /*functor*/, Index leaf) const {
    return partials[leaf];
  }
};

struct PartialScratch {
  static constexpr char const* label = "scansion::scratch::partials";
  static constexpr bool fenced_on_return = false;
};

// A Problem of pairwise.hpp.
template <class Functor, class Leaves, class Destination>
struct FunctorReduction {
  using value_type = typename Functor::Values;

  static constexpr bool exact = Functor::exact;
  static constexpr bool reproducible = true;
  static constexpr bool calls_user_code = Leaves::calls_user_code;
  static constexpr bool uneven = Leaves::uneven;

  Functor functor;
  Leaves leaves;
  Destination destination;
  Index size;

  KOKKOS_FORCEINLINE_FUNCTION value_type load(Index i) const { return leaves.load(functor, i); }

  KOKKOS_FORCEINLINE_FUNCTION value_type operator()(value_type const& left,
                                                    value_type const& right) const {
    return functor.join(left, right);
  }

  KOKKOS_FUNCTION void finish(value_type const& root) const { functor.finish(root, destination); }
};

template <class Problem>
struct FinishNoLeaves {
  Problem problem;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    problem.finish(problem.functor.identity());
  }
};

// `destination` is the Addresses of the results, or that of a partial one. Does not fence.
template <class Exec, class Functor, class Leaves, class Destination>
void reduce_leaves(Label const& label, Exec const& exec, Functor const& functor,
                   Leaves const& leaves, Destination const& destination) {
  using Problem = FunctorReduction<Functor, Leaves, Destination>;
  Index const size = leaves.template count<typename Functor::Values>();
  auto const problem = untracked([&] { return Problem{functor, leaves, destination, size}; });
  if (size > 0)
    run_reduction(label, Context<Exec>{exec}, problem);
  else
    for_each_index(label / "store_result", exec, 1, FinishNoLeaves<Problem>{problem});
}

} // namespace scansion::detail
