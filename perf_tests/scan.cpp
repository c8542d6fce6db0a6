// SPDX-License-Identifier: BSD-3-Clause
// Inclusive sums: Scansion beside a copy, Kokkos::parallel_scan, CUB and a serial loop.

#include "scan_data.hpp"

#include <scansion/scan.hpp>

#include <numeric>

namespace scansion::perf {
namespace {

template <class T, class Exec>
void copy(Exec const& exec, ScanData<T, Exec> const& data) {
  if constexpr (detail::runs_on_host<Exec>) {
    Index const share = detail::ceil_div(data.size(), exec.concurrency());
    Kokkos::parallel_for(
        "copy", Kokkos::RangePolicy<Exec>(exec, 0, detail::ceil_div(data.size(), share)),
        [&](Index k) {
          auto const range = detail::piece(k, share, data.size());
          std::memcpy(&data.out(range.begin), &data.in(range.begin), range.size() * sizeof(T));
        });
  } else {
    Kokkos::deep_copy(exec, data.out, data.in);
  }
}

struct OneElement {
  KOKKOS_FUNCTION Index operator()(Index i) const { return i; }
};

template <class T, class Exec>
void time_copy(benchmark::State& state) {
  Exec const exec;
  ScanData<T, Exec> const data(state.range(0));
  measure(state, exec, [&] { copy(exec, data); });
  if (!data.holds_sums(OneElement{}))
    fail(state, "wrong copy");
}

// For floating types, `repeats` tells whether further runs gave the same bits.
template <class T, class Exec, class Call>
void check_sums(benchmark::State& state, ScanData<T, Exec> const& data, Call const& call,
                bool must_repeat) {
  if (!data.holds_sums())
    return fail(state, "wrong sums");
  if constexpr (std::is_floating_point_v<T>) {
    auto const first = data.checksum();
    bool repeats = true;
    for (int run = 0; run < (detail::runs_on_host<Exec> ? 2 : 20); ++run) {
      call();
      repeats = repeats && data.checksum() == first;
    }
    state.counters["repeats"] = repeats;
    if (must_repeat && !repeats)
      fail(state, "the bits changed between runs");
  }
}

template <class T, class Exec>
void add_type(std::string const& type, std::vector<int> const& powers) {
  auto const add_sizes = [&](std::string const& who, auto const& body) {
    auto* const family = add<Exec>("scan", type + "/" + who, body);
    for (int const power : powers)
      family->Arg(Index{1} << power);
  };
  auto const add_scan = [&](std::string const& who, auto scan) {
    add_sizes(who, [who, scan](benchmark::State& state) {
      Exec const exec;
      ScanData<T, Exec> const data(state.range(0));
      auto const call = [&] { scan(exec, data); };
      measure(state, exec, call);
      check_sums(state, data, call, who == "scansion" || who == "reproducible");
    });
  };

  add_sizes("copy", time_copy<T, Exec>);
  add_scan("scansion", [](Exec const& exec, ScanData<T, Exec> const& data) {
    scansion::inclusive_scan(exec, data.in, data.out);
  });
  if constexpr (std::is_floating_point_v<T>) {
    add_scan("reproducible", [](Exec const& exec, ScanData<T, Exec> const& data) {
      scansion::inclusive_scan(exec, data.in, data.out, reproducible(Sum{}));
    });
  }
  add_scan("portable", [](Exec const& exec, ScanData<T, Exec> const& data) {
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
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>) {
    add_sizes("cub", [](benchmark::State& state) {
      ScanData<T, Exec> const data(state.range(0));
      Cub const cub([&](void* temporary, std::size_t& bytes, cudaStream_t stream) {
        return cub::DeviceScan::InclusiveSum(temporary, bytes, data.in.data(), data.out.data(),
                                             static_cast<int>(data.size()), stream);
      });
      measure(state, Exec{}, cub);
      check_sums(state, data, cub, false);
    });
  }
#endif
}

template <class Exec>
void add_scans() {
  constexpr int largest = largest_power<Exec>;
  add_type<std::int32_t, Exec>("int32", {7, 10, 12, 14, 16, 18, 20, 22, 24, largest});
  add_type<float, Exec>("float", {16, 20, largest});
  add_type<double, Exec>("double", {16, 20, largest});
}

[[maybe_unused]] bool const added = add_for_spaces(add_scans<Device>, add_scans<Host>);

} // namespace
} // namespace scansion::perf
