// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scans and reductions across a group of lanes. All its lanes call. Those below `busy` hold values,
// and the operator never sees the others.

#include <scansion/backends/common/scan/carry.hpp>
#include <scansion/backends/common/support/identities.hpp>
#include <scansion/backends/cuda/warp/lanes.hpp>

namespace scansion::detail::cuda {

template <class T, class Op>
__device__ void combine_if(bool wanted, Op const& op, T const& left, T& value) {
  if constexpr (is_integer<T> && sizeof(T) == 4 && is_sum<Op>) {
    add_if(wanted, left, value);
  } else if (wanted) {
    value = detail::combine(op, left, value);
  }
}

// How many steps a scan of `members` takes. It is at least 3, since skipping those saves no time.
__device__ inline int scan_steps(int members) {
  return bit_length(greater(members - 1, 7));
}

// Calls body(distance in lanes) for steps of 1, 2, 4, ... members below `span`, which is
// 1 << scan_steps(members).
template <class Group, class Body>
__device__ void for_each_step(Group const& lanes, int span, Body const& body) {
#pragma unroll
  for (int step = 1; step < warp_size; step *= 2) {
    if (step >= lanes.width || (step >= 8 && step >= span))
      break;
    body(step * lanes.stride);
  }
}

// The exclusive sum over the members, with one shuffle per step. The sum starts again every `span`
// lanes.
template <class Group, class T>
__device__ T sum_below(Group const& lanes, T own, int span = warp_size) {
  T sum = own;
  if constexpr (is_integer<T>) {
    for_each_step(lanes, span, [&](int distance) {
      combine_if(distance <= (lanes.lane & (span - 1)), Add{}, lanes.show(sum).up(distance), sum);
    });
    return static_cast<T>(wrapping(sum) - wrapping(own));
  } else {
    // Rounding rules out the subtraction. In a butterfly, `sum` covers an aligned block of lanes.
    T below = zero<T>();
    for_each_step(lanes, span, [&](int bit) {
      T const other_half = lanes.show(sum).across(bit);
      combine_if((lanes.lane & bit) != 0, Add{}, other_half, below);
      sum += other_half;
    });
    return below;
  }
}

// The steps of Kogge and Stone (1973). One ballot tells each lane how far its segment reaches, so
// the flags are never shuffled. No member from `span` on may hold a value.
template <class Group, class C, class Op>
__device__ Folds<C> scan_lanes(Group const& lanes, C const& own, int busy, Op const& op,
                               int span = warp_size) {
  if constexpr (is_sum_of_numbers<C, Op>) {
    C const before{sum_below(lanes, own.value, span)};
    C const inclusive = detail::join(op, before, own);
    return {{before, false}, inclusive, lanes.show(inclusive).at(busy - 1)};
  } else {
    bool const has_value = lanes.lane < busy;
    unsigned const heads = C::segmented ? lanes.ballot(has_value && own.restarts) : 0;
    unsigned const heads_so_far = heads & ~lanes.above();
    int const start = heads_so_far == 0 ? 0 : (bit_length(heads_so_far) - 1) & -lanes.stride;
    int const reach = has_value ? lanes.lane - start : 0;

    auto value = own.value;
    for_each_step(lanes, span, [&](int distance) {
      combine_if(distance <= reach, op, lanes.show(value).up(distance), value);
    });
    auto const inclusive = lanes.show(value);
    return {{C::of(inclusive.up(lanes.stride), (heads & lanes.below()) != 0),
             lanes.lane < lanes.stride},
            C::of(value, heads_so_far != 0),
            C::of(inclusive.at(busy - 1), heads != 0)};
  }
}

// A scan of flags as ones and zeros.
__device__ inline Folds<Carry<int, false>> count_lanes(Lanes const& lanes, bool flag) {
  unsigned const flags = lanes.ballot(flag && lanes.ends_member());
  int const before = count_bits(flags & lanes.below());
  return {{{before}, false}, {before + (flag ? 1 : 0)}, {count_bits(flags)}};
}

// A butterfly from near lanes to far, which keeps the operands in order and leaves the same bits in
// every lane. Members are single lanes, and all of them exist.
template <class Group, class T, class Op>
__device__ T reduce_lanes(Group const& lanes, T value, int busy, Op const& op) {
  if constexpr (has_redux<T, Op>) {
    if (lanes.width == warp_size)
      return redux<Op>(value, lanes.lane < busy);
  }
  constexpr bool commutes =
      std::is_arithmetic_v<T> && computes<Op, Operation::Sum, Operation::Prod>;
#pragma unroll
  for (int bit = 1; bit < warp_size; bit *= 2) {
    if (bit >= lanes.width)
      break;
    T const other = lanes.show(value).across(bit);
    bool const is_right = (lanes.lane & bit) != 0;
    if (((lanes.lane | bit) & -bit) < busy)
      value = is_right && !commutes ? detail::combine(op, other, value)
                                    : detail::combine(op, value, other);
    else if (is_right)
      value = other;
  }
  return value;
}

// The value of the lowest lane in `candidates`, if there is one.
template <class Group, class T>
__device__ T lowest_of(Group const& lanes, unsigned candidates, T const& value,
                       T const& otherwise) {
  T const found = lanes.show(value).at(lowest_bit(candidates));
  return candidates != 0 ? found : otherwise;
}

} // namespace scansion::detail::cuda
