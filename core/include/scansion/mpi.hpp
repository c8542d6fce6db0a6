// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Scans of an array that is spread over the ranks of an MPI communicator, in the order of the
/// ranks. It also brings in the coloring across ranks.
///
/// Each rank passes its own part, which may be empty, and the rules of scan.hpp hold for that part.
/// Every rank of `comm` must make the same call, with the same operator, init and types of values
/// and keys. The operator, and an equality of keys, must be callable on the host too.
///
/// A call makes one MPI_Allgather of a few bytes per rank, on the calling thread and from host
/// memory, and may fence `exec` before it. The results are then written asynchronously. It cannot
/// be captured in a CUDA graph.
///
/// If any rank refuses its arguments, all ranks throw std::invalid_argument, and none writes
/// anything. That holds for bad counts and offsets on a device too. Any other failure before the
/// collective reaches the others as std::runtime_error. Three errors stay on their own rank, and
/// keep nobody waiting inside the call:
///
/// - A `total` too narrow for the sum, which shows after the results are written.
/// - A failure after the collective, such as of an allocation.
/// - A communicator that is null or an intercommunicator, or MPI not running. A communicator from
///   an MPI-4 session needs no MPI_Init.

#include <scansion/detail/mpi/counts_to_offsets.hpp>
#include <scansion/detail/mpi/scan.hpp>
#include <scansion/detail/mpi/segmented_scan.hpp>
#include <scansion/mpi_coloring.hpp>
#include <scansion/segmented_scan.hpp>

namespace scansion::mpi {

/// An inclusive scan of the whole array: out(i) combines all earlier ranks' elements, and then
/// in(0) op ... op in(i).
///
/// \param comm  an intracommunicator
/// \param in    this rank's part
///
/// The other arguments are those of scansion::inclusive_scan.
///
/// \verbatim
///          rank 0   rank 1   rank 2
/// in       {3, 1}   {}       {4, 1}
/// out      {3, 4}   {}       {8, 9}
/// \endverbatim
template <class Exec, class In, class Out, class Op = Sum>
void inclusive_scan(Exec const& exec, MPI_Comm comm, In const& in, Out const& out,
                    Op const& op = {}) {
  detail::mpi::scan("scansion::mpi::inclusive_scan", detail::context_of(exec), comm, in, out, op,
                    detail::Inclusive{});
}

/// The same with `init` once, before the first element of the whole array.
template <class Exec, class In, class Out, class Op, class Init>
void inclusive_scan(Exec const& exec, MPI_Comm comm, In const& in, Out const& out, Op const& op,
                    Init const& init) {
  detail::mpi::scan("scansion::mpi::inclusive_scan", detail::context_of(exec), comm, in, out, op,
                    detail::inclusive_from(init));
}

/// An exclusive scan of the whole array: out(i) combines `init`, all earlier ranks' elements, and
/// then in(0) op ... op in(i - 1).
///
/// \verbatim
///               rank 0   rank 1
/// in            {3, 1}   {4, 1}
/// out, from 0   {0, 3}   {4, 8}
/// \endverbatim
template <class Exec, class In, class Out, class Init, class Op = Sum>
void exclusive_scan(Exec const& exec, MPI_Comm comm, In const& in, Out const& out, Init const& init,
                    Op const& op = {}) {
  detail::mpi::scan("scansion::mpi::exclusive_scan", detail::context_of(exec), comm, in, out, op,
                    detail::exclusive_from(init));
}

/// The n + 1 offsets of this rank's n counts. offsets(0) is the sum of all earlier ranks' counts,
/// and offsets(n) is the next rank's offsets(0). Refuses what scansion::counts_to_offsets does.
///
/// \verbatim
///          rank 0      rank 1
/// counts   {2, 1}      {3}
/// offsets  {0, 2, 3}   {3, 6}
/// \endverbatim
template <class Exec, class Counts, class Offsets>
void counts_to_offsets(Exec const& exec, MPI_Comm comm, Counts const& counts,
                       Offsets const& offsets) {
  detail::mpi::counts_to_offsets(detail::context_of(exec), comm, counts, offsets,
                                 detail::NoTotal{});
}

/// Also stores the sum of all ranks' counts in `total`, a host scalar or a rank-0 View. Ranks that
/// want no total may make the call above instead.
template <class Exec, class Counts, class Offsets, class Total>
void counts_to_offsets(Exec const& exec, MPI_Comm comm, Counts const& counts,
                       Offsets const& offsets, Total&& total) {
  detail::mpi::counts_to_offsets(detail::context_of(exec), comm, counts, offsets,
                                 std::forward<Total>(total));
}

/// An inclusive scan of each segment. Segments may span any number of ranks.
///
/// A rank's first element starts a segment only if its flag is set, its key differs from the last
/// one on an earlier rank, or 0 is among its offsets. Offsets count from that element, and are
/// refused if they fall. Those outside the rank's elements stand for the segments of other ranks.
///
/// So a rank may pass just its own starts, none at all, or a signed copy of the global offsets less
/// its first index. uniform(length) does not compile, since its heads would take a second
/// collective to find.
///
/// \verbatim
///          rank 0   rank 1
/// keys     {7, 2}   {2, 5}
/// in       {3, 1}   {4, 1}
/// out      {3, 1}   {5, 1}
/// \endverbatim
template <class Exec, class Segments, class In, class Out, class Op = Sum>
void segmented_inclusive_scan(Exec const& exec, MPI_Comm comm, Segments const& segments,
                              In const& in, Out const& out, Op const& op = {}) {
  detail::mpi::segmented_scan("scansion::mpi::segmented_inclusive_scan", detail::context_of(exec),
                              comm, detail::as_segments(segments), in, out, op,
                              detail::Inclusive{});
}

/// `init` enters once for each segment, however many ranks that spans.
template <class Exec, class Segments, class In, class Out, class Op, class Init>
void segmented_inclusive_scan(Exec const& exec, MPI_Comm comm, Segments const& segments,
                              In const& in, Out const& out, Op const& op, Init const& init) {
  detail::mpi::segmented_scan("scansion::mpi::segmented_inclusive_scan", detail::context_of(exec),
                              comm, detail::as_segments(segments), in, out, op,
                              detail::inclusive_from(init));
}

/// The exclusive scan of each such segment, from `init`.
///
/// \verbatim
///               rank 0   rank 1
/// keys          {7, 2}   {2, 5}
/// in            {3, 1}   {4, 1}
/// out, from 0   {0, 0}   {1, 0}
/// \endverbatim
template <class Exec, class Segments, class In, class Out, class Init, class Op = Sum>
void segmented_exclusive_scan(Exec const& exec, MPI_Comm comm, Segments const& segments,
                              In const& in, Out const& out, Init const& init, Op const& op = {}) {
  detail::mpi::segmented_scan("scansion::mpi::segmented_exclusive_scan", detail::context_of(exec),
                              comm, detail::as_segments(segments), in, out, op,
                              detail::exclusive_from(init));
}

} // namespace scansion::mpi
