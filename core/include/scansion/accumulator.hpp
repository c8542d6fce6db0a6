// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Scattered sums in fixed point, shaped like Kokkos' ScatterView. No order of the threads or of
/// the terms changes a bit, on any back end.
///
/// A GPU adds by integer atomics. On a CPU each thread adds to a copy of its own, and touches only
/// the blocks of 256 sums that its terms reach. Each word of a sum takes 8 bytes, once for each
/// copy and once more for all, and each sum 8 further bytes.

#include <scansion/detail/sums/sum_array.hpp>

#include <cstdint>

namespace scansion {

/// An array of sums that kernels of Exec add to. Copies share their memory, as Views do.
///
/// With 2^e the least power of two that reaches the bound, each term is rounded toward zero to a
/// multiple of 2^(e - 62), or with two words of 2^(e - 125). The rest is exact. A sum is NaN if it,
/// or any of its terms, is NaN, or exceeds the bound by over two millionths.
template <int Rank, class Exec = Kokkos::DefaultExecutionSpace, int Words = 1>
class Accumulator {
public:
  /// One with no sums and no bound, to be assigned later.
  Accumulator() = default;

  /// As accumulator(exec, totals, bound).
  template <class Totals>
  Accumulator(Exec const& exec, Totals const& totals, double bound) : sums_(exec, totals, bound) {}

  /// In a kernel: the calling thread's way to the sums, as in `access()(i, k) += term`, or with
  /// `-=`. Take it once for all of a thread's terms. A term at an index outside the extents is
  /// dropped, and the next call on the sums refuses it.
  KOKKOS_FORCEINLINE_FUNCTION auto access() const { return sums_.access(); }

  /// The number of sums along an axis.
  KOKKOS_FUNCTION std::int64_t extent(int axis) const { return sums_.extent(axis); }

  /// Takes the extents of `totals`, and keeps the sums that lie within them. Unless they are the
  /// same as before, it allocates, fences `exec`, and no longer shares memory with earlier copies.
  template <class Totals>
  void resize(Exec const& exec, Totals const& totals) {
    sums_.resize(exec, totals);
  }

  /// Clears the sums, and adds them to nothing.
  void reset(Exec const& exec) const { sums_.reset(exec); }

private:
  friend struct detail::AccumulatorParts;

  detail::SumArray<Rank, Exec, Words> sums_;
};

/// Makes an accumulator whose sums are zero. Does not fence.
///
/// \param totals  a View of float or double, of rank 1 to 3 and any layout. Only its shape is read
/// \param bound   the largest magnitude of a term or of a finished sum. Partial sums may be larger
///
/// Throws std::invalid_argument unless the bound lies between 2^-800 and 2^800. Here three bonds
/// pull on the atoms of a chain:
///
/// \code
/// // pull = {0.5, 2.0, 1.0}
/// auto const sums = scansion::accumulator(exec, force, 1e6);
/// Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(exec, 0, 3), KOKKOS_LAMBDA(int bond) {
///   auto const on = sums.access();
///   on(bond) += pull(bond);
///   on(bond + 1) -= pull(bond);
/// });
/// scansion::contribute(exec, force, sums);
/// // force == {0.5, 1.5, -1.0, -1.0}
/// \endcode
template <class Exec, class Totals>
Accumulator<static_cast<int>(Totals::rank), Exec> accumulator(Exec const& exec,
                                                              Totals const& totals, double bound) {
  return {exec, totals, bound};
}

/// The same with two words for each sum, for terms that lie far below the bound.
///
/// With one word, this term would be rounded to zero:
///
/// \code
/// auto const sums = scansion::wide_accumulator(exec, total, 1e6);
/// Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(exec, 0, 1), KOKKOS_LAMBDA(int i) {
///   sums.access()(i) += 0x1p-60;
/// });
/// scansion::assign(exec, total, sums);
/// // total == {0x1p-60}
/// \endcode
template <class Exec, class Totals>
Accumulator<static_cast<int>(Totals::rank), Exec, 2>
wide_accumulator(Exec const& exec, Totals const& totals, double bound) {
  return {exec, totals, bound};
}

/// Adds each sum to its element of `totals`, and clears the sums for the next step. Neither fences
/// nor allocates.
///
/// \param totals   a View of float or double, of the accumulator's rank and any layout
/// \param has_nan  optional: a rank-0 View of int, which is set to 1 if a sum is NaN, and else kept
///
/// In pinned memory, the host can look at `has_nan` with no fence.
///
/// Throws std::invalid_argument if an extent of `totals` is smaller than the accumulator's.
template <class Totals, int Rank, class Exec, int Words, class Flag = detail::NoFlag>
void contribute(Exec const& exec, Totals const& totals, Accumulator<Rank, Exec, Words> const& sums,
                Flag const& has_nan = {}) {
  detail::AccumulatorParts::array_of(sums).template deposit<detail::Deposit::Add>(
      "scansion::contribute", exec, totals, has_nan);
}

/// As contribute, but each sum replaces its element of `totals`. That saves clearing them first.
template <class Totals, int Rank, class Exec, int Words, class Flag = detail::NoFlag>
void assign(Exec const& exec, Totals const& totals, Accumulator<Rank, Exec, Words> const& sums,
            Flag const& has_nan = {}) {
  detail::AccumulatorParts::array_of(sums).template deposit<detail::Deposit::Assign>(
      "scansion::assign", exec, totals, has_nan);
}

} // namespace scansion
