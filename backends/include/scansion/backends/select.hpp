// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The one seam between the algorithms and the back ends: execution space -> back end.

#include <scansion/backends/common/kokkos/versions.hpp>
#include <scansion/backends/host/coloring/greedy.hpp>
#include <scansion/backends/host/scan/merge_path.hpp>
#include <scansion/backends/host/scan/scan.hpp>
#include <scansion/backends/host/team.hpp>
#include <scansion/backends/portable/greedy.hpp>
#include <scansion/backends/portable/scan.hpp>
#include <scansion/backends/portable/team.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <scansion/backends/cuda/device/operator_check.hpp>
#endif

// The CUDA back end needs the scoped memory model and thread scheduling of Volta.
#if defined(KOKKOS_ENABLE_CUDA) && !defined(KOKKOS_ARCH_KEPLER) &&                                 \
    !defined(KOKKOS_ARCH_MAXWELL) && !defined(KOKKOS_ARCH_PASCAL)
#define SCANSION_DETAIL_HAS_CUDA
#include <scansion/backends/cuda/block/groups.hpp>
#include <scansion/backends/cuda/device/greedy.hpp>
#include <scansion/backends/cuda/device/merge_path.hpp>
#include <scansion/backends/cuda/device/scan.hpp>
#endif

namespace scansion::detail {

enum class Backend { Portable, Host, Cuda };

template <class Exec>
inline constexpr Backend tuned_backend = Backend::Portable;

// Kernels of these spaces have ended when their launch returns.
#ifdef KOKKOS_ENABLE_SERIAL
template <>
inline constexpr Backend tuned_backend<Kokkos::Serial> = Backend::Host;
#endif
#ifdef KOKKOS_ENABLE_OPENMP
template <>
inline constexpr Backend tuned_backend<Kokkos::OpenMP> = Backend::Host;
#endif
#ifdef KOKKOS_ENABLE_THREADS
template <>
inline constexpr Backend tuned_backend<Kokkos::Threads> = Backend::Host;
#endif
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

// Whether kernels may still run when another instance gets the same buffer from the pool.
template <class Exec>
inline constexpr bool fences_for_scratch = !has_queue<Exec> && tuned_backend<Exec> != Backend::Host;

// After the kernels that use pooled scratch.
template <class Exec>
void hand_back_scratch(char const* label, Exec const& exec) {
  if constexpr (fences_for_scratch<Exec>)
    fence(exec, label);
}

template <class Exec, class Problem>
void run_scan(char const* label, Context<Exec> const& context, Problem const& problem) {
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

// A walk has a grouping of its own, so it is not for reproducible(op).
template <class Exec, class Problem>
inline constexpr bool always_walks = backend_for<Exec> == Backend::Host && !Problem::reproducible;

// Reduces the segments by a walk, unless the back end would rather scan them.
template <class Exec, class Problem>
bool try_walk([[maybe_unused]] char const* label, [[maybe_unused]] Context<Exec> const& context,
              [[maybe_unused]] Problem const& problem) {
  if constexpr (always_walks<Exec, Problem>) {
    host::reduce_by_merge_path(label, context, problem);
    return true;
  }
#ifdef SCANSION_DETAIL_HAS_CUDA
  if constexpr (backend_for<Exec> == Backend::Cuda && !Problem::reproducible &&
                cuda::can_scan<Problem>) {
    if (cuda::prefers_merge_path(problem)) {
      cuda::reduce_by_merge_path(label, context, problem);
      return true;
    }
  }
#endif
  return false;
}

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

// Whether the back end colors a shallow order with no hubs by comparing ranks alone, and so needs
// no list of the vertices.
template <class Exec>
inline constexpr bool sweeps = backend_for<Exec> == Backend::Host;

template <class Exec, class Problem>
void run_greedy(char const* label, Exec const& exec, Problem const& problem) {
  if constexpr (backend_for<Exec> == Backend::Host)
    host::greedy(label, exec, problem);
#ifdef SCANSION_DETAIL_HAS_CUDA
  else if constexpr (backend_for<Exec> == Backend::Cuda)
    cuda::greedy(label, exec, problem);
#endif
  else
    portable::greedy(label, exec, problem);
}

} // namespace scansion::detail
