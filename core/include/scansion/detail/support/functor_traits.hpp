// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Calling the members of a functor as Kokkos does: with a work tag, unless that is void.

#include <scansion/backends/select.hpp>

#include <type_traits>
#include <utility>

namespace scansion::detail {

template <class T>
struct Type {
  using type = T;
};

template <class Void, template <class...> class Expression, class... Args>
struct Detect {
  using type = void;
  static constexpr bool found = false;
};

template <template <class...> class Expression, class... Args>
struct Detect<std::void_t<Expression<Args...>>, Expression, Args...> {
  using type = Expression<Args...>;
  static constexpr bool found = true;
};

template <template <class...> class Expression, class... Args>
using TypeOrVoid = typename Detect<void, Expression, Args...>::type;

template <template <class...> class Expression, class... Args>
inline constexpr bool is_valid = Detect<void, Expression, Args...>::found;

template <class F>
using NamedValue = typename F::value_type;

template <class F, class... Args>
using InitCall = decltype(std::declval<F const&>().init(std::declval<Args>()...));

template <class F, class... Args>
using JoinCall = decltype(std::declval<F const&>().join(std::declval<Args>()...));

template <class F, class... Args>
using FinalCall = decltype(std::declval<F const&>().final(std::declval<Args>()...));

SCANSION_DETAIL_MAY_CALL_HOST
template <class Tag, class F, class... Args>
KOKKOS_FORCEINLINE_FUNCTION void call_tagged(F const& functor, Args&... arguments) {
  if constexpr (std::is_void_v<Tag>)
    functor(arguments...);
  else
    functor(Tag{}, arguments...);
}

SCANSION_DETAIL_MAY_CALL_HOST
template <class Tag, class T, class F>
KOKKOS_FORCEINLINE_FUNCTION T identity_of([[maybe_unused]] F const& functor) {
  T value = T();
  if constexpr (is_valid<InitCall, F, Tag, T&>)
    functor.init(Tag{}, value);
  else if constexpr (is_valid<InitCall, F, T&>)
    functor.init(value);
  return value;
}

SCANSION_DETAIL_MAY_CALL_HOST
template <class Tag, class F, class T>
KOKKOS_FORCEINLINE_FUNCTION void join_by([[maybe_unused]] F const& functor, T& left,
                                         T const& right) {
  if constexpr (is_valid<JoinCall, F, Tag, T&, T const&>)
    functor.join(Tag{}, left, right);
  else if constexpr (is_valid<JoinCall, F, T&, T const&>)
    functor.join(left, right);
  else
    left += right;
}

SCANSION_DETAIL_MAY_CALL_HOST
template <class Tag, class F, class T>
KOKKOS_FUNCTION void finalize_by([[maybe_unused]] F const& functor, [[maybe_unused]] T& value) {
  if constexpr (is_valid<FinalCall, F, Tag, T&>)
    functor.final(Tag{}, value);
  else if constexpr (is_valid<FinalCall, F, T&>)
    functor.final(value);
}

template <class Exec, class Tag, class Functor, class... Args>
void require_tagged_callable() {
  if constexpr (std::is_void_v<Tag>)
    require_callable_in_kernels<Exec, Functor, Args...>();
  else
    require_callable_in_kernels<Exec, Functor, Tag const, Args...>();
}

} // namespace scansion::detail
