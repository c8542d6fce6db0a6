// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Offsets across ranks. Each rank checks its counts while it adds them up, before the collective,
// so that all ranks hear of a bad one.

#include <scansion/detail/mpi/scan.hpp>
#include <scansion/detail/scan/offsets_from_counts.hpp>

namespace scansion::detail::mpi {

struct DiscardResults {
  template <class T>
  KOKKOS_FUNCTION void operator()(Index /*i*/, T const& /*result*/) const {}
};

// The sum of this rank's counts. Refuses bad ones, and fences.
template <class Offset, class Exec, class Source>
Offset own_sum(Label const& call, Context<Exec> const& context, Source const& counts) {
  Offset sum{};
  if (counts.size == 0)
    return sum;
  if constexpr (is_integer<Offset>) {
    with_fenced_alarm(call, context, BadCount<Offset>{}, [&](auto const& alarm) {
      sum = fold_part<Offset>(call, context, counts_as(counts, alarm), counts.size,
                              SumKeepingTopBit{});
    });
    // A scan names the bad count, or finds that unsigned offsets hold the sum after all.
    if (has_top_bit(sum))
      deliver_checked_sum<Offset>(call, context, sum, [&](auto const& alarm, auto const& store_at) {
        sum_counts(call, context, counts, Offset{}, DiscardResults{}, store_at, alarm);
      });
    return sum;
  } else {
    return fold_part<Offset>(call, context, counts, counts.size, Add{});
  }
}

// Writes this rank's offsets, and returns the sum over all ranks. The last rank adds up its counts
// too, since any other may want that sum.
template <class Offset, class Exec, class Counts, class Offsets, class Total>
Offset write_own_offsets(Exchange<Offset>& ranks, Context<Exec> const& context,
                         Counts const& counts, Offsets const& offsets, Total const& total) {
  Label const call = ranks.call();
  auto const input = source_of<Exec>(counts);
  checked_offsets(call, input, offsets, total);

  Offset first{};
  Offset sum{};
  ranks.share(own_sum<Offset>(call, context, input), [&](int rank, Offset const& of_rank) {
    if (rank == ranks.rank())
      first = sum;
    sum = join_on_host(Add{}, sum, of_rank);
    if constexpr (is_integer<Offset>) {
      if (sum < of_rank) {
        Sentence sentence;
        BadCount<Offset>::explain_large_sum(sentence, "rank ", rank);
        refuse(call, sentence.c_str());
      }
    }
  });
  with_alarm(call, context, BadCount<Offset>{}, [&](auto const& alarm) {
    write_offsets(call, context, counts, offsets, first, StoreAt<Offset>{}, alarm);
  });
  return sum;
}

template <class Exec, class Counts, class Offsets, class Total>
void counts_to_offsets(Context<Exec> const& context, MPI_Comm comm, Counts const& counts,
                       Offsets const& offsets, Total&& total) {
  require_scan_types<Exec, Counts, Offsets, Add>();
  using Offset = typename Offsets::non_const_value_type;
  Label const call = "scansion::mpi::counts_to_offsets";
  together<Offset>(call, comm, [&](Exchange<Offset>& ranks) {
    if (ranks.is_alone()) {
      offsets_from_counts(call, context, counts, offsets, std::forward<Total>(total));
    } else if constexpr (std::is_same_v<Total, NoTotal>) {
      write_own_offsets(ranks, context, counts, offsets, StoreAt<Offset>{});
    } else {
      detail::deliver<Offset>(
          call, "total", context, std::forward<Total>(total), [&](auto const& store_at) {
            Offset const sum = write_own_offsets(ranks, context, counts, offsets, store_at);
            require_fit<std::remove_pointer_t<decltype(store_at.address)>>(call, "total", sum);
            report_total(call, context.exec, store_at, sum);
          });
    }
  });
}

} // namespace scansion::detail::mpi
