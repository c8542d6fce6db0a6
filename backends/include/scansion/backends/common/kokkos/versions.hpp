// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Kokkos, and every difference between the versions that Scansion supports.

#include <scansion/backends/common/support/label.hpp>

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

static_assert(KOKKOS_VERSION >= 30400, "Scansion needs Kokkos 3.4 or later.");

// Before a host-and-device template that some instantiations give host-only arguments.
#ifdef __NVCC__
#define SCANSION_DETAIL_MAY_CALL_HOST _Pragma("nv_exec_check_disable")
#else
#define SCANSION_DETAIL_MAY_CALL_HOST
#endif

// Unrolls a loop of device code so many times. Clang cannot do that if the body holds assembly or a
// call, which it takes to be convergent, and would warn.
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define SCANSION_DETAIL_PRAGMA(text) _Pragma(#text)
#define SCANSION_DETAIL_UNROLL(times) SCANSION_DETAIL_PRAGMA(unroll times)
#else
#define SCANSION_DETAIL_UNROLL(times)
#endif

// Defined in the compiler's pass that makes the host's code.
#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__) &&                                 \
    !defined(__SYCL_DEVICE_ONLY__) && !defined(_NVHPC_CUDA) && !defined(KOKKOS_ENABLE_OPENACC) &&  \
    !defined(KOKKOS_ENABLE_OPENMPTARGET)
#define SCANSION_DETAIL_HOST_PASS
#endif

namespace scansion::detail {

// Where the hardware has no such types, Kokkos' names stand for float.
template <class T>
inline constexpr bool is_half_precision =
#if KOKKOS_VERSION >= 30600
    std::is_same_v<T, Kokkos::Experimental::bhalf_t> ||
#endif
    std::is_same_v<T, Kokkos::Experimental::half_t>;

// The spaces whose kernels have ended when their launch returns.
template <class Exec>
inline constexpr bool launch_is_blocking = false;
#ifdef KOKKOS_ENABLE_SERIAL
template <>
inline constexpr bool launch_is_blocking<Kokkos::Serial> = true;
#endif
#ifdef KOKKOS_ENABLE_OPENMP
template <>
inline constexpr bool launch_is_blocking<Kokkos::OpenMP> = true;
#endif
#ifdef KOKKOS_ENABLE_THREADS
template <>
inline constexpr bool launch_is_blocking<Kokkos::Threads> = true;
#endif

// The spaces whose calls may come from inside an OpenMP parallel region.
template <class Exec>
inline constexpr bool meets_regions = false;

// Whether a call must do its work on the calling thread, with no launch and no fence. In a parallel
// region Kokkos 3 refuses a reduction, 4 takes a lock that the enclosing kernel may hold, and 5
// aborts.
template <class Exec>
bool in_region(Exec const& /*exec*/) {
  return false;
}

#ifdef KOKKOS_ENABLE_OPENMP
template <>
inline constexpr bool meets_regions<Kokkos::OpenMP> = true;

inline bool in_region(Kokkos::OpenMP const& exec) {
#if KOKKOS_VERSION >= 40000
  int const level = omp_get_level();
  // The way that Kokkos offers to run its partitions at once.
  bool const nests = level == 1 && omp_get_max_active_levels() > 1 && exec != Kokkos::OpenMP();
  return level > 0 && !nests;
#else
  return Kokkos::OpenMP::in_parallel(exec);
#endif
}

#ifdef KOKKOS_ENABLE_SERIAL
template <>
inline constexpr bool meets_regions<Kokkos::Serial> = true;

inline bool in_region(Kokkos::Serial const& /*exec*/) {
  return omp_get_level() > 0;
}
#endif
#endif

template <class Exec>
int available_threads(Exec const& exec) {
  return in_region(exec) ? 1 : exec.concurrency();
}

template <class Exec>
void fence(Exec const& exec, [[maybe_unused]] Label const& label) {
  if (in_region(exec))
    return;
#if KOKKOS_VERSION >= 30500
  exec.fence(label.text());
#else
  exec.fence();
#endif
}

// Relaxed atomic accesses to a word that other threads use at the same time. Kokkos' own are absent
// in 3.4 and compare-and-swap loops in 4, so they are the last resort.
template <class Word>
KOKKOS_FORCEINLINE_FUNCTION Word load_relaxed(Word* word) {
#ifdef __CUDA_ARCH__
  return *static_cast<Word volatile*>(word);
#elif defined(__GNUC__) && !defined(__SYCL_DEVICE_ONLY__)
  return __atomic_load_n(word, __ATOMIC_RELAXED);
#else
  return Kokkos::atomic_load(word);
#endif
}

KOKKOS_FORCEINLINE_FUNCTION void store_relaxed(int* word, int value) {
#ifdef __CUDA_ARCH__
  *static_cast<int volatile*>(word) = value;
#elif defined(__GNUC__) && !defined(__SYCL_DEVICE_ONLY__)
  __atomic_store_n(word, value, __ATOMIC_RELAXED);
#else
  Kokkos::atomic_store(word, value);
#endif
}

// For x != 0.
KOKKOS_FORCEINLINE_FUNCTION int count_trailing_zeros(std::uint64_t x) {
#if KOKKOS_VERSION >= 40100
  return Kokkos::Experimental::countr_zero_builtin(x);
#elif defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  return __ffsll(static_cast<long long>(x)) - 1;
#else
  return __builtin_ctzll(x);
#endif
}

// For x != 0.
KOKKOS_FORCEINLINE_FUNCTION int count_leading_zeros(std::uint32_t x) {
#if KOKKOS_VERSION >= 40100
  return Kokkos::Experimental::countl_zero_builtin(x);
#elif defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  return __clz(static_cast<int>(x));
#else
  return __builtin_clz(x);
#endif
}

KOKKOS_FORCEINLINE_FUNCTION int count_ones(std::uint64_t x) {
#if KOKKOS_VERSION >= 40100
  return Kokkos::Experimental::popcount_builtin(x);
#elif defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  return __popcll(x);
#else
  return __builtin_popcountll(x);
#endif
}

// Before Kokkos 4, a GPU's team_scan aborts unless the size of the team is a power of two.
KOKKOS_FORCEINLINE_FUNCTION constexpr bool can_team_scan([[maybe_unused]] int team_size) {
#if KOKKOS_VERSION >= 40000
  return true;
#else
  return (team_size & (team_size - 1)) == 0;
#endif
}

// The functor of a Kokkos reduction, for a Value that starts as Value{} and has merge().
template <class Value, class Body>
struct Merging {
  using value_type = Value;

  Body body;

  KOKKOS_FUNCTION void operator()(std::int64_t i, Value& value) const { body(i, value); }
  KOKKOS_FUNCTION void init(Value& value) const { value = Value{}; }
  KOKKOS_FUNCTION void join(Value& value, Value const& other) const { value.merge(other); }
#if KOKKOS_VERSION < 30700
  KOKKOS_FUNCTION void join(Value volatile& value, Value const volatile& other) const {
    const_cast<Value&>(value).merge(const_cast<Value const&>(other));
  }
#endif
};

// An uninitialized rank-1 View, allocated in the order of `exec` where Kokkos can do that.
template <class T, class Exec, class Memory = typename Exec::memory_space>
[[gnu::noinline]] Kokkos::View<T*, Memory> allocate([[maybe_unused]] Exec const& exec,
                                                    std::string const& label, std::size_t size) {
  using View = Kokkos::View<T*, Memory>;
#if KOKKOS_VERSION >= 30700
  return View(Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, label), size);
#else
  return View(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), size);
#endif
}

// Memory that kernels of Exec write, and that the host reads with no copy if there is such.
template <class Exec>
using ResultMemory =
#ifdef KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
    std::conditional_t<Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible,
                       Kokkos::HostSpace, Kokkos::SharedHostPinnedSpace>;
#else
    typename Exec::memory_space;
#endif

#ifdef KOKKOS_ENABLE_CUDA
// What Kokkos does before each launch, since a caller's functor may use atomics on large types.
// Each translation unit has its own copy of their locks, and so of this function.
[[maybe_unused]] static inline void prepare_lock_based_atomics() {
#if KOKKOS_VERSION >= 40100
  desul::ensure_cuda_lock_arrays_on_device();
#else
  Kokkos::Impl::ensure_cuda_lock_arrays_on_device();
#endif
}
#endif

// make(), whose copies of Views count no references, as in the functor of a Kokkos kernel. Else
// every subview that a host kernel takes would cost two contended atomics.
template <class Make>
auto untracked(Make const& make) {
  using Record = Kokkos::Impl::SharedAllocationRecord<void, void>;
  struct Restore {
    bool was_enabled = Record::tracking_enabled() != 0;
    ~Restore() {
      if (was_enabled)
        Record::tracking_enable();
    }
  } const restore{};
  Record::tracking_disable();
  return make();
}

template <class Functor>
Functor untracked_copy(Functor const& functor) {
  if constexpr (std::is_trivially_copyable_v<Functor>)
    return functor;
  else
    return untracked([&] { return functor; });
}

// Shows Kokkos Tools a kernel that no Kokkos::parallel_* call launches.
class KernelEvent {
public:
  template <class Exec>
  KernelEvent(Label const& label, Exec const& exec)
      : watched_(Kokkos::Tools::profileLibraryLoaded()) {
    if (watched_)
      Kokkos::Tools::beginParallelFor(label.text(), Kokkos::Tools::Experimental::device_id(exec),
                                      &id_);
  }
  KernelEvent(KernelEvent const&) = delete;
  KernelEvent& operator=(KernelEvent const&) = delete;
  ~KernelEvent() {
    if (watched_)
      Kokkos::Tools::endParallelFor(id_);
  }

private:
  bool watched_;
  std::uint64_t id_ = 0;
};

} // namespace scansion::detail
