// SPDX-License-Identifier: BSD-3-Clause
// One functor, run by scansion::parallel_scan and by Kokkos::parallel_scan.

#include "scan/data.hpp"

#include <scansion/parallel_scan.hpp>

#include <cmath>

namespace scansion::perf {
namespace {

// scan(policy, functor) or scan(policy, functor, total).
template <class T, class Exec, class Scan>
void add_runner(Case const& what, bool with_total, Scan const& scan) {
  add<Exec>(what, [=](Trial& trial) {
    Exec const exec;
    int const size = static_cast<int>(what.size);
    ScanData<T, Exec> const data(size);
    Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>> const policy(exec, 0, size);
    SumFunctor<T, Exec> const functor{data.in, data.out};
    T total = 0;
    trial.seconds = with_total ? sample(exec, [&] { scan(policy, functor, total); })
                               : sample(exec, [&] { scan(policy, functor); });
    trial.bytes = data.bytes();
    double const error = total - (height<T>(size) - height<T>(0));
    require(data.holds_sums() && (!with_total || std::abs(error) < 1e-5), "wrong sums");
  });
}

template <class T, class Exec>
void add_runners(std::string const& type) {
  for (bool const with_total : {false, true}) {
    std::string const input = type + (with_total ? "_total" : "");
    for (Index const size : sizes({100, 1 << 16, 1 << 22}, {100, 1'000, 10'000, 1 << 16, 1 << 18,
                                                            1 << 20, 1 << 22, 1 << 24})) {
      add_runner<T, Exec>({"parallel_scan", input, size, "scansion"}, with_total,
                          [](auto&... args) { scansion::parallel_scan("sum", args...); });
      add_runner<T, Exec>({"parallel_scan", input, size, "kokkos"}, with_total,
                          [](auto&... args) { Kokkos::parallel_scan("sum", args...); });
    }
  }
}

template <class Exec>
void add_parallel_scans() {
  add_runners<int, Exec>("int32");
  add_runners<double, Exec>("double");
}

[[maybe_unused]] bool const parallel_scans_added =
    add_for_spaces(add_parallel_scans<Device>, add_parallel_scans<Host>);

} // namespace
} // namespace scansion::perf
