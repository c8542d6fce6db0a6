// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Kokkos::parallel_scan, on Scansion's engines: a call ports by changing its namespace.
///
/// Each index gets exactly one final call, and no call after it. On one host thread there is no
/// other call. Otherwise a tuned back end makes at most one call before it, and the portable one
/// two. As in Kokkos, a functor must advance the accumulator alike in both kinds of call.
///
/// - The accumulator's type is the first of these that the call accepts: the functor's
///   `value_type`, the type in its call operator, the type of `total`, or the one built-in number
///   type that fits. It is moved bit by bit, so a type with a destructor does not compile.
/// - The functor may have `init` and `join`, with or without the work tag. Otherwise `T()` and `+=`
///   stand in. The host calls `init` too.
/// - A count is anything that converts to an integer. It runs on the functor's `execution_space` or
///   `device_type`, or else on the default space.
/// - The CUDA engine takes functors of nearly 32 kB, or 4 kB before CUDA 12.1 and under Clang.
///   Larger ones go to the portable engine.

#include <scansion/collective_arguments.hpp>
#include <scansion/detail/collectives/nested_work.hpp>
#include <scansion/detail/scan/scan_policy.hpp>

#include <string>

namespace scansion {

/// Scans what a functor accumulates, as Kokkos::parallel_scan does.
///
/// \param label            ends the label of the kernels, after "scansion::parallel_scan::"
/// \param policy_or_count  a Kokkos::RangePolicy, or a number of indices
/// \param functor          functor([tag,] i, accumulator, is_final) adds element i to the
///                         accumulator, which holds all before i when `is_final` is true
///
/// Refuses a negative count.
///
/// \code
/// // in = {3, 1, 4, 1}
/// scansion::parallel_scan("offsets", in.size(), KOKKOS_LAMBDA(int i, int& sum, bool is_final) {
///   if (is_final)
///     out(i) = sum;
///   sum += in(i);
/// });
/// // out == {0, 3, 4, 8}
/// \endcode
template <class Policy, class Functor, class = detail::IfRangeOrCount<Policy>>
void parallel_scan(std::string const& label, Policy const& policy_or_count,
                   Functor const& functor) {
  auto const& policy = detail::policy_for<Functor>(detail::parallel_scan_call, policy_or_count);
  using T = detail::ScanValue<Functor, typename std::decay_t<decltype(policy)>::work_tag, void>;
  detail::scan_policy<T>(label, policy, functor, detail::StoreAt<T>{});
}

/// The same, and stores the accumulator's last value in `total`.
///
/// \param total  a host variable, which fences the policy's instance, or a rank-0 View
///
/// Also refuses a `total` that is too narrow for the value.
template <class Policy, class Functor, class Total, class = detail::IfRangeOrCount<Policy>>
void parallel_scan(std::string const& label, Policy const& policy_or_count, Functor const& functor,
                   Total&& total) {
  auto const& policy = detail::policy_for<Functor>(detail::parallel_scan_call, policy_or_count);
  using Range = std::decay_t<decltype(policy)>;
  using T = detail::ScanValue<Functor, typename Range::work_tag,
                              detail::ValueOfTotal<std::decay_t<Total>>>;
  detail::deliver<T>(
      detail::parallel_scan_call, "total",
      detail::Context<typename Range::execution_space>{policy.space()}, std::forward<Total>(total),
      [&](auto store_at) { detail::scan_policy<T>(label, policy, functor, store_at); });
}

/// The first call, with no label.
template <class Policy, class Functor, class = detail::IfRangeOrCount<Policy>>
void parallel_scan(Policy const& policy_or_count, Functor const& functor) {
  scansion::parallel_scan(std::string(), policy_or_count, functor);
}

/// The second call, with no label.
template <class Policy, class Functor, class Total, class = detail::IfRangeOrCount<Policy>>
void parallel_scan(Policy const& policy_or_count, Functor const& functor, Total&& total) {
  scansion::parallel_scan(std::string(), policy_or_count, functor, std::forward<Total>(total));
}

/// Inside a kernel, over a TeamThreadRange, ThreadVectorRange or TeamVectorRange. Every caller gets
/// the total.
template <class Nested, class Functor, class T, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION void parallel_scan(Nested const& range, Functor const& functor, T& total) {
  using Source = detail::ScanFunctor<Functor const&, void, typename Nested::index_type, T>;
  total = detail::run_nested(range, detail::FunctorWork<Source, T>{{{}, functor, 0}});
}

/// The same, with no total.
template <class Nested, class Functor, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION void parallel_scan(Nested const& range, Functor const& functor) {
  detail::ScanValue<Functor, void, void> total;
  scansion::parallel_scan(range, functor, total);
}

} // namespace scansion
