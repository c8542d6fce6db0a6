// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Forms of a scan: how each segment starts, and whether a result includes its own element.
//
//   resume(op, folded)                    the running value of a segment whose elements so far fold
//                                         to `folded`
//   advance(op, running, element, head)   takes `element` into the running value and returns its
//                                         result; at a head the old running value is not read
//
// An exclusive sum of integers may also have `must_rise`. Then it has:
//
//   falls(before, after)                  whether that step of the running value is refused
//   refuse_fall(i, before, after)         which an engine calls at least for the first such element

#include <scansion/backends/common/scan/carry.hpp>
#include <scansion/backends/common/support/identities.hpp>

namespace scansion::detail {

struct Inclusive {
  static constexpr bool has_init = false;
  static constexpr bool exclusive = false;
  static constexpr bool must_rise = false;

  template <class Op, class T>
  KOKKOS_FORCEINLINE_FUNCTION T resume(Op const& /*op*/, T const& folded) const {
    return folded;
  }

  template <class Op, class T>
  KOKKOS_FORCEINLINE_FUNCTION T advance(Op const& op, T& running, T const& element,
                                        bool head) const {
    running = head ? element : detail::combine(op, running, element);
    return running;
  }
};

template <class T, bool Exclusive>
struct FromInit {
  static constexpr bool has_init = true;
  static constexpr bool exclusive = Exclusive;
  static constexpr bool must_rise = false;

  T init;

  template <class Op>
  KOKKOS_FORCEINLINE_FUNCTION T resume(Op const& op, T const& folded) const {
    return detail::combine(op, init, folded);
  }

  template <class Op>
  KOKKOS_FORCEINLINE_FUNCTION T advance(Op const& op, T& running, T const& element,
                                        bool head) const {
    T const before = head ? init : running;
    running = detail::combine(op, before, element);
    return Exclusive ? before : running;
  }
};

template <class T>
using InclusiveFrom = FromInit<T, false>;

template <class T>
using ExclusiveFrom = FromInit<T, true>;

// Arbitrary where there is neither an init nor an identity.
template <class T, class Op, class Form>
KOKKOS_FUNCTION T fold_of_nothing([[maybe_unused]] Form const& form) {
  if constexpr (Form::has_init)
    return form.init;
  else if constexpr (has_identity<Op, T>)
    return identity_of<Op, T>();
  else
    return blank<T>();
}

} // namespace scansion::detail
