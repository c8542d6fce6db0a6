// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The results of a functor's reduction: variables, rank-0 Views and reducers, in any mix.
//
// A kernel writes each one where it lies, or else to a slot from which the host takes it after a
// fence.

#include <scansion/backends/common/memory/transfer.hpp>
#include <scansion/detail/reduce/reduce_functor.hpp>
#include <scansion/detail/support/totals.hpp>

#include <utility>

namespace scansion::detail {

template <class Result>
inline constexpr bool is_reducer = Kokkos::is_reducer<Result>::value;

template <class Result>
inline constexpr bool is_variable = !is_reducer<Result> && !Kokkos::is_view<Result>::value;

template <class Result>
using Plain = std::remove_cv_t<std::remove_reference_t<Result>>;

template <class Result>
using ValueOfResult = std::conditional_t<is_variable<Plain<Result>>, Plain<Result>,
                                         TypeOrVoid<NamedValue, Plain<Result>>>;

// Result is as a forwarding reference deduces it.
template <class Result>
constexpr bool is_valid_result() {
  using T = ValueOfResult<Result>;
  constexpr bool is_array =
      std::is_array_v<T> || std::is_pointer_v<T> ||
      (Kokkos::is_view<Plain<Result>>::value && !is_view_of_rank<Plain<Result>>(0));
  constexpr bool is_writable =
      is_variable<Plain<Result>> ? std::is_same_v<Result, T&> : !std::is_const_v<T>;
  static_assert(!is_array, "A reduction into an array is not supported. Reduce into a struct that "
                           "holds the array and has +=.");
  static_assert(is_array || is_writable,
                "A result must be a non-const variable, a rank-0 View or a reducer.");
  static_assert(std::is_trivially_destructible_v<T>,
                "A reduction's value is moved bit by bit, so it may not own memory: its "
                "destructor must be trivial.");
  return !is_array && is_writable && std::is_trivially_destructible_v<T>;
}

template <bool Alone, class Result>
auto rules_of([[maybe_unused]] Result const& result) {
  if constexpr (is_reducer<Result>)
    return result;
  else if constexpr (Alone)
    return FunctorsOwnRules{};
  else
    return PlainSum<ValueOfResult<Result>>{};
}

template <class Result>
decltype(auto) view_of_result(Result const& result) {
  if constexpr (is_reducer<Result>)
    return result.view();
  else
    return result;
}

template <class Result>
using MemoryOfResult =
    typename Plain<decltype(detail::view_of_result(std::declval<Result>()))>::memory_space;

// A reducer that the host can read may stand for a variable, whose value the caller expects at
// once.
template <class Exec, class Result>
constexpr bool goes_through_host() {
  if constexpr (is_variable<Result>)
    return true;
  else
    return !Kokkos::SpaceAccessibility<Exec, MemoryOfResult<Result>>::accessible ||
           (is_reducer<Result> &&
            Kokkos::SpaceAccessibility<Kokkos::HostSpace, MemoryOfResult<Result>>::accessible);
}

// Where the kernel writes result K.
template <class Exec, std::size_t K, class Result, class Values>
auto* address_of_result([[maybe_unused]] Label const& call, [[maybe_unused]] Result const& result,
                        [[maybe_unused]] Values* slot) {
  if constexpr (!is_variable<Result>) {
    if (detail::view_of_result(result).data() == nullptr)
      refuse(call, "the View for result ", K, " is not allocated");
  }
  if constexpr (goes_through_host<Exec, Result>())
    return &detail::element<K>(*slot);
  else
    return detail::view_of_result(result).data();
}

template <class Exec, class Result, class T>
void assign_result([[maybe_unused]] Label const& call, [[maybe_unused]] Exec const& exec,
                   [[maybe_unused]] Result& result, [[maybe_unused]] T const& value) {
  if constexpr (is_variable<Plain<Result>>) {
    result = value;
  } else if constexpr (goes_through_host<Exec, Plain<Result>>()) {
    using Memory = MemoryOfResult<Plain<Result>>;
    T* const address = detail::view_of_result(result).data();
    if constexpr (Kokkos::SpaceAccessibility<Kokkos::HostSpace, Memory>::accessible)
      *address = value;
    else
      transfer<Memory, Kokkos::HostSpace>(call, typename Memory::execution_space{}, address, &value,
                                          1);
  }
}

template <class Tag, class Exec, class Functor, class Run, std::size_t... K, class... Results>
void with_valid_results(Label const& call, Exec const& exec, Functor const& functor, Run const& run,
                        std::index_sequence<K...> positions, Results&... results) {
  using Values = Tuple<ValueOfResult<Results>...>;
  static_assert(sizeof(Values) <= max_value_bytes<Exec>,
                "On a device, a reduction's values may take 8 kB at most.");
  constexpr bool fences = (goes_through_host<Exec, Plain<Results>>() || ...);
  Scratch const slot = fences ? take_scratch<ResultScratch>(exec, sizeof(Values)) : Scratch{};

  auto const reducers = detail::tuple_of(detail::rules_of<sizeof...(K) == 1>(results)...);
  using Reducing =
      ReduceFunctor<Tag, Functor, Plain<decltype(reducers)>, Values, decltype(positions)>;
  run(untracked([&] {
        return Reducing{functor, reducers};
      }),
      detail::tuple_of(detail::address_of_result<Exec, K>(call, results, slot.as<Values>())...));

  if constexpr (fences) {
    auto const values =
        detail::fetch<Exec, Values, ResultMemory<Exec>>(call, exec, slot.as<Values>());
    (detail::assign_result(call, exec, results, detail::element<K>(values)), ...);
  }
}

// Calls run(reduce_functor, addresses), whose kernels must finish at those addresses, and gives the
// results their values.
template <class Tag, class Exec, class Functor, class Run, class... Results>
void with_results(Label const& call, Exec const& exec, Functor const& functor, Run const& run,
                  Results&&... results) {
  if constexpr ((is_valid_result<Results>() && ...))
    detail::with_valid_results<Tag>(call, exec, functor, run, std::index_sequence_for<Results...>{},
                                    results...);
}

} // namespace scansion::detail
