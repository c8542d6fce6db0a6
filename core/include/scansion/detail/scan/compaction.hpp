// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Compaction as an inclusive scan of tallies. A tally is twice the number of kept items, plus one
// if the last item is kept, so that the sink need not ask again.

#include <scansion/backends/select.hpp>
#include <scansion/detail/support/totals.hpp>

#include <cstdint>

namespace scansion::detail {

struct JoinTallies {
  template <class Tally>
  KOKKOS_FORCEINLINE_FUNCTION Tally operator()(Tally left, Tally right) const {
    return (left & ~Tally{1}) + right;
  }
};

template <class Keep>
struct TallyKept : CallsUserCode {
  Keep keep;

  SCANSION_DETAIL_MAY_CALL_HOST
  KOKKOS_FORCEINLINE_FUNCTION unsigned operator[](Index i) const { return keep(i) ? 3 : 0; }
};

template <class Emit>
struct EmitKept {
  Emit emit;

  SCANSION_DETAIL_MAY_CALL_HOST
  template <class Tally>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Tally tally) const {
    if (tally % 2 == 1)
      emit(i, static_cast<Index>(tally / 2) - 1);
  }
};

template <class Count>
struct StoreKeptCount {
  Count count;

  KOKKOS_FUNCTION void operator()(std::uint64_t tally) const {
    count(static_cast<Index>(tally / 2));
  }
};

template <class Exec, class Keep, class Emit, class Count = StoreAt<Index>>
void compact_indices(Label const& call, Context<Exec> const& context, Index size, Keep const& keep,
                     Emit const& emit, Count const& count = {}) {
  static_assert(std::is_invocable_v<Keep const&, Index>,
                "A compaction's keep must be callable, as const, with an index.");
  static_assert(std::is_invocable_v<Emit const&, Index, Index>,
                "A compaction's emit must be callable, as const, with an index and a position.");
  require_callable_in_kernels<Exec, Keep, Index>();
  require_callable_in_kernels<Exec, Emit, Index, Index>();
  auto const scan_as = [&](auto tally) {
    run_scan(call, context,
             scan_problem<decltype(tally)>(
                 size, TallyKept<std::decay_t<Keep>>{{}, keep}, JoinTallies{}, Inclusive{},
                 NoHeads{}, EmitKept<std::decay_t<Emit>>{emit}, StoreKeptCount<Count>{count}));
  };

  if (size < 0)
    refuse(call, "the size is ", size);
  if (size > INT32_MAX)
    scan_as(std::uint64_t{});
  else if (size > 0)
    scan_as(typename TuningFor<Exec>::Tally{});
  else if (count.address != nullptr)
    report_total(call, context.exec, count, Index{0});
}

inline constexpr char const* compact_call = "scansion::compact";

} // namespace scansion::detail
