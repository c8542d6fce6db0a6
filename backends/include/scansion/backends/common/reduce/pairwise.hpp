// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The problem that every back end's reduction solves, and the one grouping that they all use.
//
// The leaves are joined pairwise: 0 with 1, 2 with 3, then those two results, and so on. A node
// with no right sibling moves up as it is. So seven leaves give
//
//   ((a b) (c d)) ((e f) g)
//
// Any 2^k leaves that start at a multiple of 2^k are a subtree. An engine may therefore cut its
// work into tiles of any such size, and no tuning changes a bit. Results that users keep depend on
// this tree.
//
// A Problem has:
//
//   value_type, size           the size is at least 1
//   load(i)                    leaf i, which an engine asks for exactly once
//   operator()(left, right)    joins two adjacent subtrees
//   finish(root)               is called once, by one thread
//   static constexpr bool
//     exact                    every grouping gives the same bits
//     reproducible             subnormal numbers must be kept
//     calls_user_code          the cost of a leaf is unknown,
//     uneven                   and the caller has said that it varies

#include <scansion/backends/common/memory/span.hpp>
#include <scansion/backends/common/tuning.hpp>

namespace scansion::detail {

// Whether to compile several copies of the code for a leaf, so that their loads overlap. A functor
// that holds many Views has a long body as a rule, which gains nothing and takes long to compile.
template <class Problem>
inline constexpr bool
    unrolls_leaves = sizeof(Problem) <= tuning::max_unrolled_functor_bytes &&
                     sizeof(typename Problem::value_type) <= tuning::max_unrolled_value_bytes;

// Leaves the root of `count` values in values[0]. group.for_each(n, body) must end in a barrier.
template <class Group, class Op, class T>
KOKKOS_FUNCTION void join_pairwise(Group const& group, Op const& op, T* values, int count) {
  for (int step = 1; step < count; step *= 2)
    group.for_each((count + step - 1) / (2 * step), [&](int pair) {
      T* const left = values + 2 * step * pair;
      *left = op(*left, left[step]);
    });
}

} // namespace scansion::detail
