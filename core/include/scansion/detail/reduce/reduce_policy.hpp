// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From the arguments of a parallel_reduce to the reduction for its kind of policy.

#include <scansion/detail/reduce/ranges.hpp>
#include <scansion/detail/reduce/results.hpp>
#include <scansion/detail/reduce/teams.hpp>
#include <scansion/detail/support/policies.hpp>

#include <string>

namespace scansion::detail {

inline constexpr char const* parallel_reduce_call = "scansion::parallel_reduce";

template <class Policy>
using IfPolicyOrCount = std::enable_if_t<is_count<Policy> || is_valid<OwnSpace, Policy>, int>;

template <class Policy, class Functor>
using ReduceOver = decltype(detail::reduce_over(std::declval<Label>(), std::declval<Policy>(),
                                                std::declval<Functor>(), {}));

template <class Policy, class Functor, class... Results>
void reduce_policy(std::string const& name, Policy const& policy, Functor const& functor,
                   Results&&... results) {
  detail::with_results<typename Policy::work_tag>(
      parallel_reduce_call, policy.space(), functor,
      [&](auto const& reducing, auto const& addresses) {
        constexpr bool is_supported = is_valid<ReduceOver, Policy, decltype(reducing)>;
        static_assert(is_supported, "scansion::parallel_reduce takes a count, a RangePolicy, an "
                                    "MDRangePolicy or a TeamPolicy.");
        if constexpr (is_supported)
          detail::reduce_over(Label(parallel_reduce_call, name), policy, reducing, addresses);
      },
      std::forward<Results>(results)...);
}

struct UnreadResultScratch {
  static constexpr char const* label = "scansion::scratch::unread_result";
  static constexpr bool fenced_on_return = false;
};

// With no result, the functor's final() stores the value itself.
template <class Policy, class Functor>
void reduce_policy(std::string const& name, Policy const& policy, Functor const& functor) {
  using T = std::add_lvalue_reference_t<TypeOrVoid<NamedValue, Functor>>;
  constexpr bool has_final =
      is_valid<FinalCall, Functor, T> || is_valid<FinalCall, Functor, typename Policy::work_tag, T>;
  static_assert(has_final,
                "A reduction with no result needs a functor with a value_type and final().");
  if constexpr (has_final) {
    using Unread = Kokkos::View<Plain<T>, typename Policy::execution_space::memory_space,
                                Kokkos::MemoryUnmanaged>;
    Scratch const slot = take_scratch<UnreadResultScratch>(policy.space(), sizeof(T));
    detail::reduce_policy(name, policy, functor, Unread(slot.as<Plain<T>>()));
  }
}

} // namespace scansion::detail
