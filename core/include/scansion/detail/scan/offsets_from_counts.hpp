// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// An exclusive sum that also delivers its total, and checks its counts.

#include <scansion/detail/scan/count_check.hpp>
#include <scansion/detail/scan/scan_views.hpp>
#include <scansion/detail/support/totals.hpp>

namespace scansion::detail {

template <class Offset, class Total>
struct StoreLastOffset {
  Offset* last_offset;
  Total copy;

  KOKKOS_FUNCTION void operator()(Offset const& total) const {
    *last_offset = total;
    copy(total);
  }
};

template <class Source, class Offsets, class Total>
auto checked_offsets(Label const& call, Source const& counts, Offsets const& offsets,
                     Total const& total) {
  auto const output = checked_output(call, "counts", counts, "offsets", offsets, counts.size + 1);
  if (total.address != nullptr) {
    require_apart(call, "offsets", output, "total", Placement(total.address));
    if constexpr (!is_generated<Source>)
      require_apart(call, "total", Placement(total.address), "counts", counts);
  }
  return output;
}

// The exclusive sum of `counts` from `first`. Only integers can wrap, so only they are checked.
template <class Exec, class Source, class Offset, class Sink, class Total>
void sum_counts(Label const& call, Context<Exec> const& context, Source const& counts,
                Offset const& first, Sink const& sink, Total const& total,
                [[maybe_unused]] Alarm<BadCount<Offset>> const& alarm) {
  if (counts.size == 0)
    report_total(call, context.exec, total, first);
  else if constexpr (is_integer<Offset>)
    run_scan(call, context,
             scan_problem<Offset>(counts.size, counts_as(counts, alarm), Add{},
                                  RisingFrom<Offset, ElementOf<Source>>{{first}, alarm}, NoHeads{},
                                  sink, total));
  else
    run_scan(call, context,
             scan_problem<Offset>(counts.size, counts, Add{}, ExclusiveFrom<Offset>{first},
                                  NoHeads{}, sink, total));
}

// Calls run(alarm, store_at), whose kernels sum counts and call store_at(sum), and gives that sum
// to `total`. A host variable keeps its value if the counts are refused.
template <class Offset, class Exec, class Total, class Run>
void deliver_checked_sum(Label const& call, Context<Exec> const& context, Total&& total,
                         Run const& run) {
  auto const deliver_to = [&](auto&& target, Alarm<BadCount<Offset>> const& alarm) {
    detail::deliver<Offset>(call, "total", context, target,
                            [&](auto const& store_at) { run(alarm, store_at); });
  };
  if constexpr (is_view_of_rank<std::decay_t<Total>>(0)) {
    with_alarm(call, context, BadCount<Offset>{},
               [&](auto const& alarm) { deliver_to(total, alarm); });
  } else {
    auto sum = blank<Offset>();
    with_fenced_alarm(call, context, BadCount<Offset>{},
                      [&](auto const& alarm) { deliver_to(sum, alarm); });
    assign_total(call, "total", std::forward<Total>(total), sum);
  }
}

template <class Exec, class Counts, class Offsets, class Total, class Offset>
void write_offsets(Label const& call, Context<Exec> const& context, Counts const& counts,
                   Offsets const& offsets, Offset const& first, Total const& total,
                   Alarm<BadCount<Offset>> const& alarm) {
  require_scan_types<Exec, Counts, Offsets, Add>();
  auto const input = source_of<Exec>(counts);
  auto const output = checked_offsets(call, input, offsets, total);
  sum_counts(call, context, input, first, output,
             StoreLastOffset<Offset, Total>{&output[input.size], total}, alarm);
}

template <class Exec, class Counts, class Offsets,
          class Offset = typename Offsets::non_const_value_type>
void offsets_from_counts(Label const& call, Context<Exec> const& context, Counts const& counts,
                         Offsets const& offsets, NoTotal /*none*/) {
  with_alarm(call, context, BadCount<Offset>{}, [&](auto const& alarm) {
    write_offsets(call, context, counts, offsets, Offset{}, StoreAt<Offset>{}, alarm);
  });
}

template <class Exec, class Counts, class Offsets, class Total,
          class Offset = typename Offsets::non_const_value_type>
void offsets_from_counts(Label const& call, Context<Exec> const& context, Counts const& counts,
                         Offsets const& offsets, Total&& total) {
  deliver_checked_sum<Offset>(
      call, context, std::forward<Total>(total), [&](auto const& alarm, auto const& store_at) {
        write_offsets(call, context, counts, offsets, Offset{}, store_at, alarm);
      });
}

inline constexpr char const* counts_to_offsets_call = "scansion::counts_to_offsets";

} // namespace scansion::detail
