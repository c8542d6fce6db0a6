// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// An exclusive sum that also delivers its total.

#include <scansion/detail/scan_views.hpp>

#include <type_traits>

namespace scansion::detail {

// Stores the total as the last offset, and where the caller wants it.
template <class Offset, class Total>
struct StoreTotal {
  Offset* last_offset;
  Total* copy; // or null

  KOKKOS_FUNCTION void operator()(Offset const& total) const {
    *last_offset = total;
    if (copy != nullptr)
      *copy = static_cast<Total>(total);
  }
};

template <class Offset, class Total>
struct StoreZeroTotal {
  StoreTotal<Offset, Total> store_total;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const { store_total(Offset{}); }
};

inline constexpr char const* counts_to_offsets_call = "scansion::counts_to_offsets";

template <class Exec, class Counts, class Offsets, class Total = Index>
void offsets_from_counts(Exec const& exec, Counts const& counts, Offsets const& offsets,
                         Total* total = nullptr) {
  require_scan_types<Exec, Counts, Offsets, Sum>();
  using Offset = typename Offsets::value_type;
  char const* const call = counts_to_offsets_call;

  auto const input = const_span(counts);
  auto const output = checked_output(call, "counts", counts, "offsets", offsets, input.size + 1);
  if (total != nullptr) {
    require_apart(call, "offsets", output, "total", Span<Total>{total, 1});
    require_apart(call, "total", Span<Total>{total, 1}, "counts", input);
  }

  StoreTotal<Offset, Total> const store_total{&output[input.size], total};
  if (input.size == 0)
    for_each_index(call, exec, 1, StoreZeroTotal<Offset, Total>{store_total});
  else
    run_scan(call, exec,
             scan_problem<Offset>(input.size, input, Sum{}, ExclusiveFrom<Offset>{Offset{}},
                                  NoHeads{}, output, store_total));
}

template <class Total, class Exec, class Counts, class Offsets>
Total offsets_with_total(Exec const& exec, Counts const& counts, Offsets const& offsets) {
  offsets_from_counts(exec, counts, offsets);
  using Offset = typename Offsets::value_type;
  Offset const last = fetch(counts_to_offsets_call, exec, &const_span(offsets)[counts.extent(0)]);
  auto const total = static_cast<Total>(last);
  if constexpr (is_integer<Total> && is_integer<Offset>) {
    if (static_cast<Offset>(total) != last || (total > 0) != (last > 0))
      refuse(counts_to_offsets_call, "the total ", +last, " does not fit the variable given");
  }
  return total;
}

template <class Exec, class Counts, class Offsets, class Total>
void offsets_with_total_view(Exec const& exec, Counts const& counts, Offsets const& offsets,
                             Total const& total) {
  if (total.data() == nullptr)
    refuse(counts_to_offsets_call, "the View for total is not allocated");
  if constexpr (Kokkos::SpaceAccessibility<Exec, typename Total::memory_space>::accessible) {
    offsets_from_counts(exec, counts, offsets, total.data());
  } else {
    static_assert(std::is_same_v<typename Total::value_type, typename Offsets::value_type>,
                  "A total in another memory space must have the value type of the offsets.");
    offsets_from_counts(exec, counts, offsets);
    Kokkos::deep_copy(exec, total, Kokkos::subview(offsets, counts.extent(0)));
  }
}

} // namespace scansion::detail
