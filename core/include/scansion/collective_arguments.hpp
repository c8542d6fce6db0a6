// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// What the collectives of a Warp and of a Team take and return.

#include <scansion/detail/collectives/group_scan.hpp>
#include <scansion/operators.hpp>

namespace scansion {

/// Several adjacent values in each member. Member r holds those from r * Size on.
template <class T, int Size>
struct Items {
  T values[Size]; ///< In the order of the scan.

  /// The same as values[j].
  KOKKOS_FORCEINLINE_FUNCTION T& operator[](int j) { return values[j]; }
  /// The same as values[j].
  KOKKOS_FORCEINLINE_FUNCTION T const& operator[](int j) const { return values[j]; }
};

/// A member's own result, and the fold of all values without `init`, which every member gets. After
/// a segmented scan that is the fold of the last segment. A part that is not read costs nothing.
template <class Values, class T = Values>
struct Scanned {
  Values value; ///< One result, or Items of them.
  T total;      ///< Arbitrary if no value took part.
};

/// A segment starts at each value whose flag is not zero. Items take Items of flags.
template <class Flags>
KOKKOS_FORCEINLINE_FUNCTION detail::SegmentFlags<Flags, false> head(Flags const& flags) {
  return {flags};
}

/// A segment ends at each value whose flag is not zero.
///
/// tail(flag) with the flags 0, 1, 0, 1 gives the same two segments as head(flag) with 1, 0, 1, 0:
///
/// \verbatim
/// x                                 3  1  4  1
/// flag                              0  1  0  1
/// segmented_reduce(tail(flag), x)   4  4  5  5
/// \endverbatim
template <class Flags>
KOKKOS_FORCEINLINE_FUNCTION detail::SegmentFlags<Flags, true> tail(Flags const& flags) {
  return {flags};
}

/// In place of `init`: every member calls its own callback(total) once, which returns the init.
///
/// It does not go with segments. For two tiles of two members, after `RunningPrefix<int>
/// running{0}`:
///
/// \verbatim
/// x                                                3  1    4  1
/// exclusive_scan(x, prefix_from(running)).value    0  3    4  8
/// running.value, afterwards                        4  4    9  9
/// \endverbatim
template <class Callback>
KOKKOS_FORCEINLINE_FUNCTION auto prefix_from(Callback&& callback) {
  return detail::PrefixFrom<std::remove_reference_t<Callback>>{callback};
}

/// The usual such callback, for scanning a long row tile by tile. `value` is the fold so far.
template <class T, class Op = Sum>
struct RunningPrefix {
  T value;    ///< Starts as the init of the whole row.
  Op op = {}; ///< That of the scan.

  /// Takes in a tile's total, and returns the fold of all before that tile.
  KOKKOS_FUNCTION T operator()(T const& total) {
    T const before = value;
    value = static_cast<T>(op(before, total));
    return before;
  }
};

} // namespace scansion
