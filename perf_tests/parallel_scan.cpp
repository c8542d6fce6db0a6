// SPDX-License-Identifier: BSD-3-Clause
// One functor, run by scansion::parallel_scan and by Kokkos::parallel_scan.

#include "scan_data.hpp"

#include <scansion/parallel_scan.hpp>

#include <cmath>

namespace scansion::perf {
namespace {

// scan(policy, functor) or scan(policy, functor, total).
template <class T, class Exec, class Scan>
void add_runner(std::string const& type, std::string const& who, Scan const& scan) {
  for (bool const with_total : {false, true}) {
    auto const body = [=](benchmark::State& state) {
      Exec const exec;
      int const size = static_cast<int>(state.range(0));
      ScanData<T, Exec> const data(size);
      Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>> const policy(exec, 0, size);
      SumFunctor<T, Exec> const functor{data.in, data.out};
      T total = 0;
      if (with_total)
        measure(state, exec, [&] { scan(policy, functor, total); });
      else
        measure(state, exec, [&] { scan(policy, functor); });
      double const error = total - (height<T>(size) - height<T>(0));
      if (!data.holds_sums() || (with_total && !(std::abs(error) < 1e-5)))
        fail(state, "wrong sums");
    };
    std::string name = type;
    name.append(with_total ? "/total/" : "/plain/").append(who);
    auto* const family = add<Exec>("parallel_scan", name, body);
    for (int const size : {100, 1'000, 10'000, 1 << 16, 1 << 18, 1 << 20, 1 << 22, 1 << 24})
      family->Arg(size);
  }
}

template <class T, class Exec>
void add_type(std::string const& type) {
  add_runner<T, Exec>(type, "scansion",
                      [](auto&... args) { scansion::parallel_scan("sum", args...); });
  add_runner<T, Exec>(type, "kokkos", [](auto&... args) { Kokkos::parallel_scan("sum", args...); });
}

template <class Exec>
void add_parallel_scans() {
  add_type<int, Exec>("int32");
  add_type<double, Exec>("double");
}

[[maybe_unused]] bool const added =
    add_for_spaces(add_parallel_scans<Device>, add_parallel_scans<Host>);

} // namespace
} // namespace scansion::perf
