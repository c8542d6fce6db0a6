// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The one seam between the algorithms and the back ends: execution space -> back end.

#include <scansion/backends/common/kokkos/versions.hpp>
#include <scansion/backends/common/sums/atomic_sums.hpp>
#include <scansion/backends/common/tuning.hpp>
#include <scansion/backends/host/coloring/greedy.hpp>
#include <scansion/backends/host/coloring/partial.hpp>
#include <scansion/backends/host/graph/row_builder.hpp>
#include <scansion/backends/host/graph/symmetry.hpp>
#include <scansion/backends/host/reduce/reduce.hpp>
#include <scansion/backends/host/scan/merge_path.hpp>
#include <scansion/backends/host/scan/scan.hpp>
#include <scansion/backends/host/sort/binning.hpp>
#include <scansion/backends/host/sums/private_sums.hpp>
#include <scansion/backends/host/team.hpp>
#include <scansion/backends/portable/greedy.hpp>
#include <scansion/backends/portable/reduce.hpp>
#include <scansion/backends/portable/scan.hpp>
#include <scansion/backends/portable/symmetry.hpp>
#include <scansion/backends/portable/team.hpp>

#include <cstdint>
#include <optional>

#ifdef KOKKOS_ENABLE_CUDA
#include <scansion/backends/cuda/device/operator_check.hpp>
#endif

// The CUDA back end needs the scoped memory model and thread scheduling of Volta.
#if defined(KOKKOS_ENABLE_CUDA) && !defined(KOKKOS_ARCH_KEPLER) &&                                 \
    !defined(KOKKOS_ARCH_MAXWELL) && !defined(KOKKOS_ARCH_PASCAL)
#define SCANSION_DETAIL_HAS_CUDA
#include <scansion/backends/cuda/block/groups.hpp>
#include <scansion/backends/cuda/device/compact.hpp>
#include <scansion/backends/cuda/device/greedy.hpp>
#include <scansion/backends/cuda/device/merge_path.hpp>
#include <scansion/backends/cuda/device/reduce.hpp>
#include <scansion/backends/cuda/device/scan.hpp>
#include <scansion/backends/cuda/sort/binning.hpp>
#endif

namespace scansion::detail {

enum class Backend { Portable, Host, Cuda };

template <class Exec>
inline constexpr Backend tuned_backend =
    launch_is_blocking<Exec> ? Backend::Host : Backend::Portable;

#ifdef SCANSION_DETAIL_HAS_CUDA
template <>
inline constexpr Backend tuned_backend<Kokkos::Cuda> = Backend::Cuda;
#endif

// The unit tests are built a second time with this macro, to run the portable back end everywhere.
template <class Exec>
inline constexpr Backend backend_for =
#ifdef SCANSION_DETAIL_FORCE_PORTABLE
    Backend::Portable;
#else
    tuned_backend<Exec>;
#endif

// The tuning of the kernels that `core` writes once for all back ends.
template <class Exec>
using TuningFor = std::conditional_t<runs_on_host<Exec>, tuning::Cpu, tuning::Gpu>;

template <class Exec, class Problem>
void run_scan(Label const& label, Context<Exec> const& context, Problem const& problem) {
  if constexpr (backend_for<Exec> == Backend::Host)
    host::scan(label, context, problem);
#ifdef SCANSION_DETAIL_HAS_CUDA
  else if constexpr (backend_for<Exec> == Backend::Cuda && cuda::can_scan<Problem>)
    cuda::scan(label, context, problem);
  else if constexpr (backend_for<Exec> == Backend::Cuda) {
    cuda::refuse_capture(label, context.exec);
    portable::scan(label, context, problem);
  }
#endif
  else
    portable::scan(label, context, problem);
  hand_back_scratch(label, context.exec);
}

// Solves a CompactProblem, or else calls by_scan(problem).
template <class Exec, class Problem, class ByScan>
void run_compaction([[maybe_unused]] Label const& label,
                    [[maybe_unused]] Context<Exec> const& context,
                    [[maybe_unused]] Problem const& problem,
                    [[maybe_unused]] ByScan const& by_scan) {
#ifdef SCANSION_DETAIL_HAS_CUDA
  if constexpr (backend_for<Exec> == Backend::Cuda && cuda::can_compact<Problem>)
    cuda::compact(label, context, problem);
  else
#endif
    by_scan(problem);
}

// For a Problem of pairwise.hpp.
template <class Exec, class Problem>
void run_reduction(Label const& label, Context<Exec> const& context, Problem const& problem) {
  if constexpr (backend_for<Exec> == Backend::Host)
    host::reduce(label, context, problem);
#ifdef SCANSION_DETAIL_HAS_CUDA
  else if constexpr (backend_for<Exec> == Backend::Cuda && cuda::can_reduce<Problem>)
    cuda::reduce(label, context, problem);
  else if constexpr (backend_for<Exec> == Backend::Cuda) {
    cuda::refuse_capture(label, context.exec);
    portable::reduce(label, context, problem);
  }
#endif
  else
    portable::reduce(label, context, problem);
  hand_back_scratch(label, context.exec);
}

// Folds each segment along the merge path, or else calls by_scan(problem). The merge path has a
// grouping of its own, so it is not for reproducible(op).
template <class Exec, class Problem, class ByScan>
void run_segmented_reduction([[maybe_unused]] Label const& label,
                             [[maybe_unused]] Context<Exec> const& context, Problem const& problem,
                             [[maybe_unused]] ByScan const& by_scan) {
  if constexpr (backend_for<Exec> == Backend::Host && !Problem::reproducible)
    host::reduce_by_merge_path(label, context, problem);
#ifdef SCANSION_DETAIL_HAS_CUDA
  else if constexpr (backend_for<Exec> == Backend::Cuda && !Problem::reproducible &&
                     cuda::can_scan<Problem>) {
    if (cuda::prefers_merge_path(problem))
      cuda::reduce_by_merge_path(label, context, problem);
    else
      by_scan(problem);
  }
#endif
  else
    by_scan(problem);
}

// The largest value of a scan. Each thread keeps some dozens of values on its stack.
template <class Exec>
inline constexpr std::size_t max_value_bytes = runs_on_host<Exec> ? SIZE_MAX : 8 << 10;

// Whether kernels can call a plain function through its address.
template <class Exec>
inline constexpr bool calls_function_pointers = runs_on_host<Exec>;

// Fails to compile if kernels of Exec cannot call a functor, where the compiler would only warn.
template <class Exec, class Functor, class... Args>
void require_callable_in_kernels() {
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>)
    cuda::require_device_functor<Functor, Args...>();
#endif
}

// A kernel's code is compiled for the host too, where it never runs and may name no device
// function. So that pass gives CUDA teams to the portable back end.
#if defined(SCANSION_DETAIL_HAS_CUDA) && defined(__CUDA_ARCH__)
#define SCANSION_DETAIL_HAS_CUDA_TEAMS
#endif

template <class Member, Backend = backend_for<typename Member::execution_space>>
struct GroupOfTeam {
  using type = portable::TeamGroup<Member>;
};

template <class Member>
struct GroupOfTeam<Member, Backend::Host> {
  using type = host::TeamGroup<Member>;
};

#ifdef SCANSION_DETAIL_HAS_CUDA_TEAMS
template <class Member>
struct GroupOfTeam<Member, Backend::Cuda> {
  using type = cuda::TeamGroup;
};
#endif

// The Group of a team's threads, made from a member.
template <class Member>
using TeamGroup = typename GroupOfTeam<Member>::type;

// Calls work(range) on one thread, or work(group, range) on all of a Group.
template <class Nested, class Work>
KOKKOS_FORCEINLINE_FUNCTION auto run_nested(Nested const& range, Work const& work) {
  using Exec = typename NestedTraits<Nested>::member_type::execution_space;
  if constexpr (backend_for<Exec> == Backend::Host)
    return host::nested(range, work);
#ifdef SCANSION_DETAIL_HAS_CUDA_TEAMS
  else if constexpr (backend_for<Exec> == Backend::Cuda)
    return cuda::nested(range, work);
#endif
  else
    return portable::nested(range, work);
}

#ifdef SCANSION_DETAIL_HAS_CUDA
#define SCANSION_DETAIL_HAS_WARPS

using cuda::hardware_lane;

template <int Width>
struct LogicalWarp {
  static_assert(Width > 0 && cuda::warp_size % Width == 0,
                "A logical warp has 1, 2, 4, 8, 16 or 32 lanes.");
  static constexpr bool checked = true;
};

// The Groups of some lanes of a warp, which exchange values by shuffles or through shared memory.
using WarpGroup = cuda::LaneGroup<cuda::Lanes>;

template <class T, int Width>
using SharedWarpGroup = cuda::LaneGroup<cuda::SharedLanes<T, Width>>;
#endif

template <class Exec, class Problem>
void run_greedy(Label const& label, Exec const& exec, Problem const& problem) {
  if constexpr (backend_for<Exec> != Backend::Host && decltype(problem.graph)::hops == 2) {
    if (host::is_faster_on_one_thread(problem.lengths))
      return host::color_on_one_thread(label, exec, problem);
  }
  if constexpr (backend_for<Exec> == Backend::Host)
    host::greedy(label, exec, problem);
#ifdef SCANSION_DETAIL_HAS_CUDA
  else if constexpr (backend_for<Exec> == Backend::Cuda)
    cuda::greedy(label, exec, problem);
#endif
  else
    portable::greedy(label, exec, problem);
}

// For a list that is not empty.
template <class Exec, class Graph>
void run_partial_greedy(Label const& label, Exec const& exec,
                        PartialProblem<Graph> const& problem) {
  if constexpr (backend_for<Exec> == Backend::Host)
    host::partial_greedy(label, exec, problem);
#ifdef SCANSION_DETAIL_HAS_CUDA
  else if constexpr (backend_for<Exec> == Backend::Cuda)
    cuda::greedy(label, exec, problem);
#endif
  else
    portable::greedy(label, exec, problem);
}

// The next two solve a GreedyProblem that has no list of vertices and no words yet, if the back end
// can do without, and tell whether they have. Here the order is that of a lattice's layout.
template <class Exec, class Problem>
bool try_greedy_on_lattice([[maybe_unused]] Label const& label, [[maybe_unused]] Exec const& exec,
                           [[maybe_unused]] Problem const& problem) {
  if constexpr (backend_for<Exec> == Backend::Host)
    return host::try_greedy_on_lattice(label, exec, problem);
  else
    return false;
}

// Here it is that of ranks(v, phase), which lie below ranks.count(). It asks get_words() for the
// words only if it goes ahead.
template <class Exec, class Problem, class Ranks, class GetWords>
bool try_greedy_unsorted([[maybe_unused]] Label const& label, [[maybe_unused]] Exec const& exec,
                         [[maybe_unused]] Problem problem, [[maybe_unused]] Ranks const& ranks,
                         [[maybe_unused]] GetWords const& get_words) {
  if constexpr (backend_for<Exec> == Backend::Host) {
    if (host::can_skip_sorting<decltype(problem.graph)>(problem.lengths, ranks.count())) {
      problem.words = get_words();
      host::greedy_unsorted(label, exec, problem, ranks);
      return true;
    }
  }
  return false;
}

// Whether well-formed rows are symmetric: see is_symmetric. by_entries() is the way that suits any
// back end and any rows, and it refuses a bad id.
template <class Exec, class Graph, class ByEntries>
bool run_symmetry_check(Label const& label, Exec const& exec, Graph const& graph,
                        [[maybe_unused]] RowLengths const& lengths, unsigned* degrees,
                        ByEntries const& by_entries) {
  std::optional<RowBalance> by_rows;
  if constexpr (backend_for<Exec> == Backend::Host) {
    if (graph.num_vertices > 0 && graph.entries.stride == 1)
      by_rows = host::balance_of_graph(label, exec, graph, degrees);
  } else if (graph.num_vertices > 0 && lengths.hubs() == 0) {
    by_rows = portable::balance_of_graph(label, exec, graph, degrees);
  }
  return by_rows && !by_rows->has_bad_id ? by_rows->sum == 0 : by_entries();
}

// `core` builds compressed rows by sorting. This names a back end's own class in place of that
// `BySorting`, where it has one with the same interface.
template <class Exec, class BySorting>
using RowBuilderFor =
    std::conditional_t<backend_for<Exec> == Backend::Host, host::RowBuilder<Exec>, BySorting>;

// Solves a BinProblem, or else calls by_sorting(problem).
template <class Exec, class Problem, class BySorting>
void run_binning([[maybe_unused]] Label const& label, [[maybe_unused]] Context<Exec> const& context,
                 Problem const& problem, [[maybe_unused]] BySorting const& by_sorting) {
  if constexpr (backend_for<Exec> == Backend::Host)
    host::bin(label, context, problem);
#ifdef SCANSION_DETAIL_HAS_CUDA
  else if constexpr (backend_for<Exec> == Backend::Cuda) {
    if constexpr (cuda::can_bin<Problem>) {
      if (problem.size() <= cuda::max_sort_size)
        return cuda::bin(label, context, problem);
    }
    cuda::refuse_capture(label, context.exec);
    by_sorting(problem);
  }
#endif
  else
    by_sorting(problem);
}

// The Index words that try_radix_sort needs as its table.
template <class Exec>
Index own_sort_table_size([[maybe_unused]] Index size) {
#ifdef SCANSION_DETAIL_HAS_CUDA
  if constexpr (backend_for<Exec> == Backend::Cuda)
    return cuda::sort_table_size(size);
  else
#endif
    return 0;
}

// Takes the arguments of radix_sort after the size, and tells whether the back end has sorted.
template <class Exec, class... Arguments>
bool try_radix_sort([[maybe_unused]] Label const& label, [[maybe_unused]] Exec const& exec,
                    [[maybe_unused]] Index size, [[maybe_unused]] Arguments&... arguments) {
#ifdef SCANSION_DETAIL_HAS_CUDA
  if constexpr (backend_for<Exec> == Backend::Cuda) {
    if (size <= cuda::max_sort_size) {
      cuda::radix_sort(label, Context<Exec>{exec}, size, arguments...);
      return true;
    }
  }
#endif
  return false;
}

// The array of fixed-point sums behind an Accumulator.
template <class Exec, int Width>
using SumsFor = std::conditional_t<backend_for<Exec> == Backend::Host,
                                   host::PrivateSums<Exec, Width>, AtomicSums<Exec, Width>>;

} // namespace scansion::detail
