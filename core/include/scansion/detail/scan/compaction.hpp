// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Compaction. For back ends with none of their own, it is an inclusive scan of tallies. A tally is
// twice the number of kept items, plus one if the last item is kept, so that the sink need not ask
// again.

#include <scansion/backends/common/scan/compact_problem.hpp>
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

template <class Tally, class Exec, class Keep, class Emit, class Count>
void scan_tallies(Label const& call, Context<Exec> const& context,
                  CompactProblem<Keep, Emit, Count> const& problem) {
  run_scan(call, context,
           scan_problem<Tally>(problem.size, TallyKept<Keep>{{}, problem.keep}, JoinTallies{},
                               Inclusive{}, NoHeads{}, EmitKept<Emit>{problem.emit},
                               StoreKeptCount<Count>{problem.count}));
}

template <class Exec, class Keep, class Emit, class Count = StoreAt<Index>>
void compact_indices(Label const& call, Context<Exec> const& context, Index size, Keep const& keep,
                     Emit const& emit, Count const& count = {}) {
  static_assert(std::is_invocable_v<Keep const&, Index>,
                "A compaction's keep must be callable, as const, with an index.");
  static_assert(std::is_invocable_v<Emit const&, Index, Index>,
                "A compaction's emit must be callable, as const, with an index and a position.");
  require_callable_in_kernels<Exec, Keep, Index>();
  require_callable_in_kernels<Exec, Emit, Index, Index>();

  if (size < 0)
    refuse(call, "the size is ", size);
  if (size == 0) {
    if (count.address != nullptr)
      report_total(call, context.exec, count, Index{0});
    return;
  }
  using Problem = CompactProblem<std::decay_t<Keep>, std::decay_t<Emit>, Count>;
  run_compaction(call, context, Problem{size, keep, emit, count}, [&](auto const& problem) {
    if (size > INT32_MAX)
      detail::scan_tallies<std::uint64_t>(call, context, problem);
    else
      detail::scan_tallies<typename TuningFor<Exec>::Tally>(call, context, problem);
  });
}

inline constexpr char const* compact_call = "scansion::compact";

} // namespace scansion::detail
