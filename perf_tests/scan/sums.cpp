// SPDX-License-Identifier: BSD-3-Clause
// Inclusive sums: Scansion beside Kokkos::parallel_scan, CUB and a serial loop.

#include "scan/data.hpp"

#include <scansion/scan.hpp>

#include <numeric>

namespace scansion::perf {
namespace {

// For floating types, `repeats` tells whether further runs gave the same bits.
template <class T, class Exec, class Call>
void time_sums(Trial& trial, ScanData<T, Exec> const& data, Call const& call, bool must_repeat) {
  trial.bytes = data.bytes();
  time_calls(trial, Exec{}, call);
  require(data.holds_sums(), "wrong sums");
  if constexpr (std::is_floating_point_v<T>) {
    auto const first = data.checksum();
    bool repeats = true;
    for (int run = 0; run < (detail::runs_on_host<Exec> ? 2 : 20); ++run) {
      call();
      repeats = repeats && data.checksum() == first;
    }
    trial.counters["repeats"] = repeats;
    require(repeats || !must_repeat, "the bits changed between runs");
  }
}

// make_call(data) returns the call to time.
template <class T, class Exec, class MakeCall>
void add_sum(Case const& what, Timing timing, MakeCall const& make_call) {
  add<Exec>(what, [=](Trial& trial) {
    ScanData<T, Exec> const data(what.size);
    trial.timing = timing;
    time_sums(trial, data, make_call(data), what.method.rfind("scansion", 0) == 0);
  });
}

#ifdef KOKKOS_ENABLE_CUDA
template <class T>
void add_cub_sums(Case what, Timing timing) {
  using Data = ScanData<T, Kokkos::Cuda>;
  what.method = "cub";
  add_sum<T, Kokkos::Cuda>(what, timing, [](Data const& data) {
    return Cub([&data](void* temporary, std::size_t& bytes, cudaStream_t stream) {
      return cub::DeviceScan::InclusiveSum(temporary, bytes, data.in.data(), data.out.data(),
                                           static_cast<int>(data.size()), stream);
    });
  });
#if CUB_VERSION >= 300500
  // For integers both repeatable modes are the plain call. Floating scans have no gpu_to_gpu.
  if constexpr (std::is_floating_point_v<T>) {
    what.method = "cub_run_to_run";
    add_sum<T, Kokkos::Cuda>(what, timing, [](Data const& data) {
      return [&data, settings = cub_environment(cuda::execution::determinism::run_to_run)] {
        detail::cuda::check("CUB",
                            cub::DeviceScan::InclusiveSum(data.in.data(), data.out.data(),
                                                          static_cast<int>(data.size()), settings));
      };
    });
  }
#endif
}
#endif

template <class T, class Exec>
void add_sums(std::string const& type, Index size, Timing timing = Timing::Single) {
  std::string const family = timing == Timing::Queued ? "scan_queued" : "scan";
  auto const add_scan = [&](std::string const& who, auto scan) {
    add_sum<T, Exec>({family, type, size, who}, timing, [scan](ScanData<T, Exec> const& data) {
      return [&data, scan, exec = Exec{}] { scan(exec, data); };
    });
  };

  add_scan("scansion", [](Exec const& exec, ScanData<T, Exec> const& data) {
    scansion::inclusive_scan(exec, data.in, data.out);
  });
  if constexpr (std::is_floating_point_v<T>) {
    add_scan("scansion_reproducible", [](Exec const& exec, ScanData<T, Exec> const& data) {
      scansion::inclusive_scan(exec, data.in, data.out, reproducible(Sum{}));
    });
  }
  add_scan("scansion_portable", [](Exec const& exec, ScanData<T, Exec> const& data) {
    detail::portable::scan("scansion::inclusive_scan", detail::Context<Exec>{exec},
                           detail::scan_problem<T>(data.size(), detail::const_span(data.in), Sum{},
                                                   detail::Inclusive{}, detail::NoHeads{},
                                                   detail::writable_span(data.out)));
  });
  add_scan("kokkos", [](Exec const& exec, ScanData<T, Exec> const& data) {
    using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>;
    Kokkos::parallel_scan("kokkos", Policy(exec, 0, static_cast<int>(data.size())),
                          SumFunctor<T, Exec>{data.in, data.out});
  });
  if constexpr (detail::runs_on_host<Exec>) {
    add_scan("loop", [](Exec const& /*exec*/, ScanData<T, Exec> const& data) {
      std::partial_sum(data.in.data(), data.in.data() + data.size(), data.out.data());
    });
  }
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>)
    add_cub_sums<T>({family, type, size, ""}, timing);
#endif
}

template <class Exec>
void add_scans() {
  Index const largest = largest_size<Exec>();
  for (Index const size : sizes({1 << 10, 1 << 16, 1 << 20, largest},
                                {1 << 7, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20,
                                 1 << 22, 1 << 24, 1 << 26, largest}))
    add_sums<std::int32_t, Exec>("int32", size);
  Sizes const floating = sizes({largest}, {1 << 16, 1 << 20, largest});
  for (Index const size : floating)
    add_sums<float, Exec>("float", size);
  for (Index const size : floating)
    add_sums<double, Exec>("double", size);

  // A host's calls have ended when they return, so there is no queue.
  if constexpr (!detail::runs_on_host<Exec>) {
    Sizes const queued =
        sizes({1 << 16, 1 << 22}, {1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 19, 1 << 20, 1 << 21,
                                   1 << 22, 1 << 23, 1 << 24, 1 << 26});
    for (Index const size : queued)
      add_sums<std::int32_t, Exec>("int32", size, Timing::Queued);
    for (Index const size : queued)
      add_sums<float, Exec>("float", size, Timing::Queued);
    for (Index const size : queued)
      add_sums<std::int64_t, Exec>("int64", size, Timing::Queued);
    for (Index const size : queued)
      add_sums<double, Exec>("double", size, Timing::Queued);
  }
}

#ifdef KOKKOS_ENABLE_CUDA
[[maybe_unused]] bool const cub_noted = note_peer_version(
    "CUB", std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION) + "." +
               std::to_string(CUB_SUBMINOR_VERSION));
#endif

[[maybe_unused]] bool const scans_added = add_for_spaces(add_scans<Device>, add_scans<Host>);

} // namespace
} // namespace scansion::perf
