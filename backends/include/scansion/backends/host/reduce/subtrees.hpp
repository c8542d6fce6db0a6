// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// One thread's part of the pairwise tree: the largest whole subtrees within a range of leaves.

#include <scansion/backends/common/reduce/pairwise.hpp>

namespace scansion::detail::host {

// Calls visit(subtree) for each of them, from left to right. [3, 13) has [3, 4), [4, 8), [8, 12)
// and [12, 13).
template <class Visit>
void for_each_subtree(Range leaves, Visit const& visit) {
  Index const longest = bit_floor(leaves.size());
  for (Index first = leaves.begin; first < leaves.end;) {
    Index length = (first | longest) & -(first | longest);
    while (first + length > leaves.end)
      length /= 2;
    visit(Range{first, first + length});
    first += length;
  }
}

// A stack of the roots of those subtrees, for a range that grows to the right.
template <class Problem>
class Subtrees {
public:
  using T = typename Problem::value_type;

  // Lengths rise and then fall, so each occurs twice at most.
  static Index capacity(Index leaves) { return 2 * bit_width(leaves); }

  Subtrees(Problem const& problem, T* stack, Index first)
      : problem_(problem), stack_(stack), leaves_{first, first} {}

  Index end() const { return leaves_.end; }

  // Adds the subtree of the next `length` leaves. As a binary counter carries, it joins its left
  // sibling if that lies in the range, and so on upwards.
  void push(T root, Index length) {
    Index first = leaves_.end;
    leaves_.end += length;
    for (; (first & length) != 0 && first - length >= leaves_.begin; length *= 2) {
      root = problem_(stack_[--depth_], root);
      first -= length;
    }
    stack_[depth_++] = root;
  }

  // The root of the whole tree, once the range holds all leaves.
  T root() const {
    T right = stack_[depth_ - 1];
    for (int k = depth_ - 2; k >= 0; --k)
      right = problem_(stack_[k], right);
    return right;
  }

private:
  Problem const& problem_;
  T* stack_;
  Range leaves_;
  int depth_ = 0;
};

// The root of leaf(first), ..., leaf(first + Count - 1), with no loop.
template <int Count, class Problem, class Leaf>
[[gnu::always_inline]] inline typename Problem::value_type
join_unrolled(Problem const& problem, Leaf const& leaf, Index first) {
  if constexpr (Count == 1) {
    return leaf.load(first);
  } else {
    auto const left = host::join_unrolled<Count / 2>(problem, leaf, first);
    return problem(left, host::join_unrolled<Count / 2>(problem, leaf, first + Count / 2));
  }
}

// A subtree of a fixed length, which pays for one push.
template <class Problem>
struct Batch {
  using T = typename Problem::value_type;

  static constexpr int part = unrolls_leaves<Problem> ? tuning::host_unrolled_leaves : 1;
  static constexpr int parts = sizeof(T) <= tuning::max_unrolled_value_bytes ? 16 : 1;
  static constexpr int length = part * parts;

  T const* roots; // of the parts

  T const& load(Index k) const { return roots[k]; }

  static T root(Problem const& problem, Index first) {
    RawArray<T, parts> roots;
    for (int k = 0; k < parts; ++k)
      roots[k] = host::join_unrolled<part>(problem, problem, first + k * part);
    return host::join_unrolled<parts>(problem, Batch{&roots[0]}, 0);
  }
};

// Pushes the leaves up to `end`.
template <class Problem>
void push_leaves(Problem const& problem, Subtrees<Problem>& subtrees, Index end) {
  if constexpr (Problem::exact) {
    // From left to right, which a compiler can vectorize.
    for_each_subtree({subtrees.end(), end}, [&](Range leaves) {
      auto root = problem.load(leaves.begin);
      for (Index i = leaves.begin + 1; i < leaves.end; ++i)
        root = problem(root, problem.load(i));
      subtrees.push(root, leaves.size());
    });
  } else {
    constexpr int batch = Batch<Problem>::length;
    for (Index i = subtrees.end(); i < end; i = subtrees.end()) {
      if (batch > 1 && i % batch == 0 && i + batch <= end)
        subtrees.push(Batch<Problem>::root(problem, i), batch);
      else
        subtrees.push(problem.load(i), 1);
    }
  }
}

} // namespace scansion::detail::host
