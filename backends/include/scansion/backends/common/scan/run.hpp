// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// One thread's part of a tile: adjacent elements in a team's fast memory, which it folds and then
// scans, a Pack at a time.

#include <scansion/backends/common/scan/problem.hpp>

namespace scansion::detail {

template <class Problem>
struct Run {
  using T = typename Problem::value_type;
  using Carry = typename Problem::carry_type;

  // A plain sum starts from zero, which takes a choice out of the chain from element to element.
  // Intel's OpenCL compiler for CPUs (2025.3) then vectorizes the fold wrongly.
  static constexpr bool from_zero =
      is_sum_of_numbers<Carry, typename Problem::op_type> && !is_sycl_pass;

  T* stage;
  HeadWord const* head_words;
  int begin; // in the tile
  int count;

  // Calls visit(element, is_head, is_first) from left to right. With Write, keeps what it changes.
  template <bool Write, class Visit>
  KOKKOS_FUNCTION void for_each(Visit const& visit) const {
    int k = 0;
    // A power of two: unrolled by 3, nvcc 13.0 runs past the end if the operator can abort.
    SCANSION_DETAIL_UNROLL(4)
    for (; k + Pack<T>::size <= count; k += Pack<T>::size) {
      auto& stored = *reinterpret_cast<Pack<T>*>(stage + begin + k);
      Pack<T> pack = stored;
      HeadWord const bits = heads(k);
      SCANSION_DETAIL_UNROLL(pack_bytes)
      for (int j = 0; j < Pack<T>::size; ++j)
        visit(pack.items[j], (bits >> j & 1U) != 0, !from_zero && k + j == 0);
      if constexpr (Write)
        stored = pack;
    }
    SCANSION_DETAIL_UNROLL(1)
    for (; k < count; ++k)
      visit(stage[begin + k], (heads(k) & 1U) != 0, !from_zero && k == 0);
  }

  KOKKOS_FUNCTION HeadWord heads(int k) const {
    return Problem::segmented ? heads_from(head_words, begin + k) : 0;
  }

  // Arbitrary for an empty run.
  KOKKOS_FUNCTION Carry carry(Problem const& problem) const {
    T folded = stage[begin];
    if constexpr (from_zero)
      folded = zero<T>();
    bool restarts = false;
    for_each<false>([&](T const& element, bool head, bool first) {
      folded = head || first ? element : problem(folded, element);
      restarts |= head;
    });
    return Carry::of(folded, restarts);
  }

  // Replaces the elements with their results, and returns the running value.
  KOKKOS_FUNCTION T scan(Problem const& problem, Prefix<Carry> const& before,
                         [[maybe_unused]] Index tile_begin) const {
    T running = problem.resume(before);
    if constexpr (from_zero && !Problem::has_init)
      running = before.empty ? zero<T>() : running;
    [[maybe_unused]] bool fell = false;
    for_each<true>([&](T& element, bool head, bool first) {
      element = problem.advance(running, element, head || (first && before.empty));
      if constexpr (Problem::must_rise)
        fell |= problem.form.falls(element, running);
    });
    if constexpr (Problem::must_rise) {
      if (Index const first = tile_begin + begin; fell)
        problem.refuse_first_fall(Range{first, first + count}, Window<T>{stage, tile_begin},
                                  running);
    }
    return running;
  }
};

} // namespace scansion::detail
