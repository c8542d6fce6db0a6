// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A functor written for Kokkos::parallel_scan, as the source, operator and sink of a scan.

#include <scansion/backends/common/scan/problem.hpp>
#include <scansion/detail/support/functor_traits.hpp>

#include <type_traits>
#include <utility>

namespace scansion::detail {

// Picks the scan's operator() out of an overload set, unless that holds a template.
template <class Tag>
struct Signature {
  template <class R, class F, class I, class T, class B>
  static T accumulator(R (F::*)(Tag, I, T&, B) const);
  template <class R, class F, class I, class T, class B>
  static T accumulator(R (F::*)(Tag const&, I, T&, B) const);
};

template <>
struct Signature<void> {
  template <class R, class F, class I, class T, class B>
  static T accumulator(R (F::*)(I, T&, B) const);
};

template <class F, class Tag>
using InSignature = decltype(Signature<Tag>::accumulator(&F::operator()));

template <class F, class Tag, class T>
constexpr bool accumulates() {
  if constexpr (std::is_void_v<T> || std::is_array_v<T>)
    return false;
  else if constexpr (std::is_void_v<Tag>)
    return std::is_invocable_v<F const&, int const&, T&, bool const&>;
  else
    return std::is_invocable_v<F const&, Tag const&, int const&, T&, bool const&>;
}

// Candidates are tried one at a time, since a generic lambda may fail hard on a wrong one.
template <class F, class Tag, class First = void, class... Rest>
constexpr auto first_scan_value() {
  if constexpr (accumulates<F, Tag, First>())
    return Type<First>{};
  else if constexpr (sizeof...(Rest) > 0)
    return first_scan_value<F, Tag, Rest...>();
  else
    return Type<void>{};
}

// A class with many kernels may have a value_type for some reduction, and templates among its
// operators. So each guess must fit the call. The usual types come last, unless any type would fit.
template <class F, class Tag, class Total>
constexpr auto scan_value() {
  using Declared = decltype(first_scan_value<F, Tag, TypeOrVoid<NamedValue, F>,
                                             TypeOrVoid<InSignature, F, Tag>, Total>());
  if constexpr (!std::is_same_v<Declared, Type<void>>)
    return Declared{};
  else if constexpr (accumulates<F, Tag, int>() && accumulates<F, Tag, double>())
    return Type<void>{};
  else
    return first_scan_value<F, Tag, int, long, long long, unsigned, unsigned long,
                            unsigned long long, double, float>();
}

template <class F, class Tag, class Total>
using ScanValue = typename decltype(scan_value<F, Tag, Total>())::type;

// Held is the functor, or inside a kernel a reference to it.
template <class Held, class Tag, class I, class T>
struct ScanFunctor : CallsUserCode {
  static_assert(!std::is_void_v<T>,
                "A scan's functor must be callable, as const, with ([tag,] index, accumulator&, "
                "bool). Name the accumulator's type as value_type; it may not be an array.");
  static_assert(std::is_void_v<T> || std::is_trivially_destructible_v<T>,
                "A scan's accumulator is moved bit by bit, so it may not own memory: its "
                "destructor must be trivial.");

  Held functor;
  I begin;

  KOKKOS_FORCEINLINE_FUNCTION void call(I const i, T& value, bool const is_final) const {
    call_tagged<Tag>(functor, i, value, is_final);
  }

  KOKKOS_FORCEINLINE_FUNCTION T identity() const { return identity_of<Tag, T>(functor); }

  KOKKOS_FORCEINLINE_FUNCTION T join(T left, T const& right) const {
    join_by<Tag>(functor, left, right);
    return left;
  }

  KOKKOS_FORCEINLINE_FUNCTION T pass(Range range, T value, bool is_final) const {
    auto const end = static_cast<I>(begin + range.end);
    for (auto i = static_cast<I>(begin + range.begin); i < end; ++i)
      call(i, value, is_final);
    return value;
  }

  KOKKOS_FUNCTION T fold(Range range) const { return pass(range, identity(), false); }
  KOKKOS_FUNCTION T scan(Range range, T const& before) const { return pass(range, before, true); }

  KOKKOS_FORCEINLINE_FUNCTION T operator[](Index i) const {
    T value = identity();
    call(static_cast<I>(begin + i), value, false);
    return value;
  }

  KOKKOS_FORCEINLINE_FUNCTION void finish(Index i, T before) const {
    call(static_cast<I>(begin + i), before, true);
  }
};

} // namespace scansion::detail
