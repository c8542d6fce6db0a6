// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// An exclusive sum that also delivers its total.

#include <scansion/detail/scan_views.hpp>
#include <scansion/detail/totals.hpp>

namespace scansion::detail {

template <class Offset, class Total>
struct StoreLastOffset {
  Offset* last_offset;
  StoreAt<Total> copy;

  KOKKOS_FUNCTION void operator()(Offset const& total) const {
    *last_offset = total;
    copy(total);
  }
};

inline constexpr char const* counts_to_offsets_call = "scansion::counts_to_offsets";

template <class Exec, class Counts, class Offsets, class Total = typename Offsets::value_type>
void offsets_from_counts(Context<Exec> const& context, Counts const& counts, Offsets const& offsets,
                         StoreAt<Total> total = {}) {
  require_scan_types<Exec, Counts, Offsets, Sum>();
  using Offset = typename Offsets::value_type;
  char const* const call = counts_to_offsets_call;

  auto const input = source_of<Exec>(counts);
  auto const output = checked_output(call, "counts", input, "offsets", offsets, input.size + 1);
  if (total.address != nullptr) {
    require_apart(call, "offsets", output, "total", Placement(total.address));
    if constexpr (!is_generated<Counts>)
      require_apart(call, "total", Placement(total.address), "counts", input);
  }

  StoreLastOffset<Offset, Total> const store_total{&output[input.size], total};
  if (input.size == 0)
    report_total(call, context.exec, store_total, Offset{});
  else
    run_scan(call, context,
             scan_problem<Offset>(input.size, input, Sum{}, ExclusiveFrom<Offset>{Offset{}},
                                  NoHeads{}, output, store_total));
}

} // namespace scansion::detail
