// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From the `init` that a caller gives, of any type, to the form of a scan.

#include <scansion/backends/common/scan/forms.hpp>
#include <scansion/detail/support/arguments.hpp>
#include <scansion/detail/support/conversions.hpp>

#include <type_traits>

namespace scansion::detail {

// Under a bitwise operator `init` is a pattern of bits, so ~0 fits an unsigned type too.
template <class T, class Op, class Init>
KOKKOS_FORCEINLINE_FUNCTION bool init_fits(Init const& init) {
  if constexpr (is_integer<T> &&
                acts_like<Bare<Op>, Operation::BitAnd, Operation::BitOr, Operation::BitXor>)
    return detail::fits<std::make_signed_t<T>>(init) || detail::fits<std::make_unsigned_t<T>>(init);
  else
    return detail::fits<T>(init);
}

// What a public call passes on, until the type of the values is known.
template <bool Exclusive, class Init>
struct GivenInit {
  Init const& value;
};

template <class Init>
GivenInit<false, Init> inclusive_from(Init const& init) {
  return {init};
}

template <class Init>
GivenInit<true, Init> exclusive_from(Init const& init) {
  return {init};
}

// The form of a scan of T under Op. Refuses an init that T cannot hold.
template <class T, class Op, bool Exclusive, class Init>
FromInit<T, Exclusive> checked_form([[maybe_unused]] Label const& call,
                                    GivenInit<Exclusive, Init> const& init) {
  static_assert(std::is_constructible_v<T, Init const&>,
                "A scan's initial value must convert to the type of its output.");
  if constexpr (may_not_fit<T, Init>) {
    if (!init_fits<T, Op>(init.value))
      refuse(call, "init is ", +static_cast<Underlying<Init>>(init.value),
             ", which does not fit the type of out");
  }
  return {static_cast<T>(init.value)};
}

template <class T, class Op>
Inclusive checked_form(Label const& /*call*/, Inclusive form) {
  return form;
}

// The same conversion for a call inside a kernel, which cannot throw.
template <class T, class Op, class Init>
KOKKOS_FORCEINLINE_FUNCTION T init_in_kernel(Init const& init) {
  static_assert(std::is_constructible_v<T, Init const&>,
                "A scan's initial value must convert to the type of its values.");
  if constexpr (may_not_fit<T, Init>) {
    if (!init_fits<T, Op>(init))
      Kokkos::abort("scansion: the init of a scan in a kernel does not fit the type of its values");
  }
  return static_cast<T>(init);
}

} // namespace scansion::detail
