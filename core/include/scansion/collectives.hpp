// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// The calls that Warp, SharedWarp and Team share.

#include <scansion/collective_arguments.hpp>
#include <scansion/detail/collectives/group_calls.hpp>

#include <cstdint>

namespace scansion {

/// Scans and reductions over the members of a warp or a team. Use it through those classes.
///
/// Every member makes the same calls in the same order. In all of them:
///
/// - `values` is this member's value, or Items of several. They are combined in their own type.
/// - `op` is any associative functor.
/// - `init` enters once on the left, and once in each segment. It may be prefix_from(callback).
/// - `flags` is head(flag) or tail(flag).
///
/// An `init` that the type of the values cannot hold stops the program. With four members:
///
/// \verbatim
/// x                                               3  1  4  1
/// flag                                            1  0  1  0
/// reduce(x)                                       9  9  9  9
/// reduce_to_first(x)                              9  ?  ?  ?
/// inclusive_scan(x).value                         3  4  8  9
/// exclusive_scan(x).value                         0  3  4  8
/// segmented_reduce(head(flag), x)                 4  4  5  5
/// segmented_inclusive_scan(head(flag), x).value   3  4  4  5
/// segmented_exclusive_scan(head(flag), x).value   0  3  0  4
/// \endverbatim
template <class Group>
class Collectives {
public:
  /// This member's number.
  KOKKOS_FORCEINLINE_FUNCTION int rank() const { return calls_.rank(); }
  /// The number of members.
  KOKKOS_FORCEINLINE_FUNCTION int size() const { return calls_.size(); }

  /// All values combined, in every member.
  template <class Values, class Op = Sum>
  KOKKOS_FORCEINLINE_FUNCTION auto reduce(Values const& values, Op const& op = {}) const {
    return calls_.scan_of(detail::NoFlags{}, values, op).template reduce<detail::Receivers::All>();
  }

  /// The same in member 0 alone, which is faster in a CUDA team. The others get arbitrary values.
  template <class Values, class Op = Sum>
  KOKKOS_FORCEINLINE_FUNCTION auto reduce_to_first(Values const& values, Op const& op = {}) const {
    return calls_.scan_of(detail::NoFlags{}, values, op)
        .template reduce<detail::Receivers::First>();
  }

  /// The result up to and including each value, as a Scanned.
  template <class Values, class Op = Sum>
  KOKKOS_FORCEINLINE_FUNCTION auto inclusive_scan(Values const& values, Op const& op = {}) const {
    return calls_.template finish<false>(calls_.scan_of(detail::NoFlags{}, values, op),
                                         detail::Inclusive{});
  }

  /// The same from an initial value.
  template <class Values, class Op, class Init>
  KOKKOS_FORCEINLINE_FUNCTION auto inclusive_scan(Values const& values, Op const& op,
                                                  Init const& init) const {
    return calls_.template finish<false>(calls_.scan_of(detail::NoFlags{}, values, op), init);
  }

  /// The result before each value, as a Scanned.
  template <class Values, class Init, class Op = Sum, detail::IfBuiltIn<Init, false> = 0>
  KOKKOS_FORCEINLINE_FUNCTION auto exclusive_scan(Values const& values, Init const& init,
                                                  Op const& op = {}) const {
    return calls_.template finish<true>(calls_.scan_of(detail::NoFlags{}, values, op), init);
  }

  /// With no `init`, a built-in operator starts from its identity.
  template <class Values, class Op = Sum, detail::IfBuiltIn<Op, true> = 0>
  KOKKOS_FORCEINLINE_FUNCTION auto exclusive_scan(Values const& values, Op const& op = {}) const {
    return exclusive_scan(values, detail::identity_for<Values, Op>(), op);
  }

  /// For each value, all values of its segment combined.
  template <class Flags, class Values, class Op = Sum>
  KOKKOS_FORCEINLINE_FUNCTION Values segmented_reduce(Flags const& flags, Values const& values,
                                                      Op const& op = {}) const {
    return calls_.scan_of(calls_.template heads_of<Values>(flags), values, op).segment_totals();
  }

  /// An inclusive scan that starts again at each segment.
  template <class Flags, class Values, class Op = Sum>
  KOKKOS_FORCEINLINE_FUNCTION auto
  segmented_inclusive_scan(Flags const& flags, Values const& values, Op const& op = {}) const {
    return calls_.template finish<false>(
        calls_.scan_of(calls_.template heads_of<Values>(flags), values, op), detail::Inclusive{});
  }

  /// The same, and each segment starts from `init`.
  template <class Flags, class Values, class Op, class Init>
  KOKKOS_FORCEINLINE_FUNCTION auto segmented_inclusive_scan(Flags const& flags,
                                                            Values const& values, Op const& op,
                                                            Init const& init) const {
    return calls_.template finish<false>(
        calls_.scan_of(calls_.template heads_of<Values>(flags), values, op), init);
  }

  /// An exclusive scan that starts again at each segment, from `init`.
  template <class Flags, class Values, class Init, class Op = Sum,
            detail::IfBuiltIn<Init, false> = 0>
  KOKKOS_FORCEINLINE_FUNCTION auto segmented_exclusive_scan(Flags const& flags,
                                                            Values const& values, Init const& init,
                                                            Op const& op = {}) const {
    return calls_.template finish<true>(
        calls_.scan_of(calls_.template heads_of<Values>(flags), values, op), init);
  }

  /// With no `init`, a built-in operator starts from its identity.
  template <class Flags, class Values, class Op = Sum, detail::IfBuiltIn<Op, true> = 0>
  KOKKOS_FORCEINLINE_FUNCTION auto
  segmented_exclusive_scan(Flags const& flags, Values const& values, Op const& op = {}) const {
    return segmented_exclusive_scan(flags, values, detail::identity_for<Values, Op>(), op);
  }

protected:
  KOKKOS_FORCEINLINE_FUNCTION Collectives(Group const& group, std::int64_t count)
      : calls_(group, count) {}

  KOKKOS_FORCEINLINE_FUNCTION bool has_value() const { return calls_.has_value(); }

private:
  detail::GroupCalls<Group> calls_;
};

} // namespace scansion
