// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// One result for a whole array. The rules of scan.hpp hold here too.

#include <scansion/detail/reduce/reduce_input.hpp>
#include <scansion/scan.hpp>

namespace scansion {

/// Combines all elements: result = in(0) op ... op in(n - 1), in the type of `result`. They are
/// grouped pairwise, in the same way on every back end. An empty input gives the identity of a
/// built-in or a standard operator.
///
/// \param exec    an execution space instance, or a Workspace
/// \param in      a rank-1 View, or generated(n, f)
/// \param result  a host variable, which fences `exec`, or a rank-0 View, which does not
/// \param op      any associative functor. With reproducible(op), no compiler flag changes the bits
///
/// Refuses an empty input under an operator whose identity is not known.
///
/// A scan groups its values in another way, so its last result may differ in the last bits.
///
/// \code
/// // in = {3, 1, 4, 1}
/// int result = 0;
/// scansion::reduce(exec, in, result);
/// // result == 9
/// scansion::reduce(exec, in, result, scansion::Max{});
/// // result == 4
/// \endcode
template <class Exec, class In, class Result, class Op = Sum>
void reduce(Exec const& exec, In const& in, Result&& result, Op const& op = {}) {
  detail::reduce_input(detail::context_of(exec), in, std::forward<Result>(result), op,
                       detail::Inclusive{});
}

/// The same from an initial value: result = init op (in(0) op ... op in(n - 1)). Refuses an `init`
/// that the type of `result` cannot hold.
template <class Exec, class In, class Result, class Op, class Init>
void reduce(Exec const& exec, In const& in, Result&& result, Op const& op, Init const& init) {
  detail::reduce_input(detail::context_of(exec), in, std::forward<Result>(result), op,
                       detail::inclusive_from(init));
}

} // namespace scansion
