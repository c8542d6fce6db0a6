// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The checks on the arguments of bin_by_key.

#include <scansion/detail/sort/binning.hpp>
#include <scansion/detail/support/conversions.hpp>

namespace scansion::detail {

template <class View>
constexpr bool is_integer_output() {
  if constexpr (is_integer_view<View>(1))
    return !std::is_const_v<typename View::value_type>;
  else
    return false;
}

template <class Exec, class Keys, class Offsets, class Order>
void bin_views(Context<Exec> const& context, Keys const& keys, Index num_bins,
               Offsets const& offsets, Order const& order) {
  static_assert(
      is_view_of_rank<Keys>(1) || is_generated<Keys>,
      "The keys of bin_by_key must be a rank-1 Kokkos::View, or scansion::generated(n, f).");
  static_assert(std::is_integral_v<typename Keys::value_type>,
                "The keys of bin_by_key must be integers.");
  static_assert(
      is_integer_output<Offsets>() && is_integer_output<Order>(),
      "The offsets and the order of bin_by_key must be rank-1 Views of non-const integers.");
  require_access<Exec, Offsets, Order>();
  using Offset = typename Offsets::value_type;
  using Position = typename Order::value_type;

  Label const call = "scansion::bin_by_key";
  auto const input = source_of<Exec>(keys);
  if (num_bins < 0 || (num_bins == 0 && input.size > 0))
    refuse(call, "num_bins is ", num_bins, ", and there are ", input.size, " keys");
  if (static_cast<Index>(offsets.extent(0)) <= num_bins)
    refuse(call, "offsets has extent ", offsets.extent(0), ", but ", num_bins,
           " bins need one more than that many");
  if (!fits<Offset>(input.size) || !fits<Position>(greater<Index>(input.size - 1, 0)))
    refuse(call, "there are ", input.size, " keys, which is too many for the type of ",
           fits<Offset>(input.size) ? "order" : "offsets");

  auto const starts = checked_output(call, "keys", input, "offsets", offsets, num_bins + 1);
  auto const indices = checked_output(call, "keys", input, "order", order, input.size);
  require_apart(call, "offsets", starts, "order", indices);
  if constexpr (!is_generated<Keys>)
    require_apart(call, "offsets", starts, "keys", input);
  bin_indices(call, context, input, starts, StoreIndex<Position>{indices},
              is_same_array(indices, input));
}

} // namespace scansion::detail
