// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Kokkos::parallel_reduce, with the same bits on every back end and at every thread count. A call
/// ports by changing its namespace.
///
/// A policy may have any tag, index type or instance, and a functor any size. A functor with
/// `value_type` and `final` needs no result. A value is a number, or a struct with a default
/// constructor and `+=`. Its destructor must be trivial, and on a device it may take 8 kB. A `join`
/// need not commute.
///
/// The bits depend on the policy as follows.
///
/// - A count or a range: on the number of indices, and not on the first index, the schedule or the
///   chunk size.
/// - An MDRangePolicy: on the box, and not on the tiles. The last index is the fastest on every
///   space, unless the policy says Iterate::Left.
/// - A TeamPolicy: on the sizes of the league and the team, and on what the functor does with its
///   vector lanes.
///
/// A team policy takes one value of scratch for each thread, at level 0 up to 128 bytes and else at
/// level 1, and keeps one value for each team in memory. So the `team_size_max` of your functor may
/// be a little too large, which Kokkos refuses.

#include <scansion/detail/reduce/reduce_policy.hpp>

#include <string>

namespace scansion {

/// Reduces what a functor adds to its values, as Kokkos::parallel_reduce does. The functor is
/// called exactly once for each index, and the contributions are joined pairwise, in the order of
/// the indices.
///
/// \param label            ends the label of the kernels, after "scansion::parallel_reduce::"
/// \param policy_or_count  a RangePolicy, MDRangePolicy or TeamPolicy, or a number of indices
/// \param functor          functor([tag,] indices or team member, a value& for each result). It may
///                         have init, join and final
/// \param results          host variables, rank-0 Views or reducers. Any that the host takes fences
///                         the policy's instance
///
/// Refuses a negative count, and a View that is not allocated.
///
/// \code
/// // in = {3, 1, 4, 1}
/// int sum = 0;
/// int most = 0;
/// scansion::parallel_reduce("stats", in.size(), KOKKOS_LAMBDA(int i, int& total, int& largest) {
///   total += in(i);
///   largest = in(i) > largest ? in(i) : largest;
/// }, sum, Kokkos::Max<int>(most));
/// // sum == 9
/// // most == 4
/// \endcode
template <class Policy, class Functor, class... Results, detail::IfPolicyOrCount<Policy> = 0>
void parallel_reduce(std::string const& label, Policy const& policy_or_count,
                     Functor const& functor, Results&&... results) {
  detail::reduce_policy(label,
                        detail::policy_for<Functor>(detail::parallel_reduce_call, policy_or_count),
                        functor, std::forward<Results>(results)...);
}

/// The same, with no label.
template <class Policy, class Functor, class... Results, detail::IfPolicyOrCount<Policy> = 0>
void parallel_reduce(Policy const& policy_or_count, Functor const& functor, Results&&... results) {
  scansion::parallel_reduce(std::string(), policy_or_count, functor,
                            std::forward<Results>(results)...);
}

/// Does not compile: a reduction over a nested range stays with Kokkos.
template <class Nested, class... Arguments, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION void parallel_reduce(Nested const& /*range*/, Arguments&&... /*arguments*/) {
  static_assert(sizeof(Nested) == 0, "Inside a kernel, keep Kokkos::parallel_reduce. It repeats "
                                     "for a given team size and vector length.");
}

} // namespace scansion
