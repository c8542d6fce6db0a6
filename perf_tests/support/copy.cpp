// SPDX-License-Identifier: BSD-3-Clause
// The time of a plain copy, which no method that moves the same bytes should beat by much.

#include "scan/data.hpp"

namespace scansion::perf {
namespace {

struct OneElement {
  KOKKOS_FUNCTION Index operator()(Index i) const { return i; }
};

template <class Exec>
double time_copy(Index bytes, Timing timing, Index threads) {
  Exec const exec;
  ScanData<int, Exec> const data(detail::ceil_div(bytes, 2 * sizeof(int)));
  Index const share = detail::ceil_div(data.size(), threads);
  auto const copy_share = [&](Index k) {
    auto const range = detail::piece(k, share, data.size());
    std::memcpy(&data.out(range.begin), &data.in(range.begin), range.size() * sizeof(int));
  };
  Trial trial{{}, bytes, {}, timing};
  time_calls(trial, exec, [&] {
    if constexpr (!detail::runs_on_host<Exec>)
      Kokkos::deep_copy(exec, data.out, data.in);
    else if (threads == 1)
      copy_share(0);
    else
      detail::for_each_index("copy", exec, detail::ceil_div(data.size(), share), copy_share);
  });
  require(data.holds_sums(OneElement{}), "wrong copy");
  return median(trial.seconds);
}

} // namespace

double time_device_copy(Index bytes, Timing timing) {
  return time_copy<Device>(bytes, timing, 1);
}

// One memcpy on each thread, or a single one where that is faster.
double time_host_copy(Index bytes, Timing timing) {
  constexpr Index surely_worth_threads = 16 << 20;
  double const shared = time_copy<Host>(bytes, timing, Host{}.concurrency());
  return bytes < surely_worth_threads ? std::min(shared, time_copy<Host>(bytes, timing, 1))
                                      : shared;
}

} // namespace scansion::perf
