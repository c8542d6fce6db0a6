// SPDX-License-Identifier: BSD-3-Clause
#include "harness.hpp"

namespace {

bool any_failed = false;

} // namespace

void scansion::perf::fail(benchmark::State& state, char const* why) {
  any_failed = true;
  state.SkipWithError(why);
}

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv))
    return 2;
  benchmark::AddCustomContext("kokkos_version", std::to_string(KOKKOS_VERSION));
  benchmark::AddCustomContext("host_threads",
                              std::to_string(Kokkos::DefaultHostExecutionSpace{}.concurrency()));
#ifdef KOKKOS_ENABLE_CUDA
  benchmark::AddCustomContext("device", Kokkos::Cuda{}.cuda_device_prop().name);
#endif
  if (benchmark::RunSpecifiedBenchmarks() == 0)
    return 2;
  benchmark::Shutdown();
  return any_failed ? 1 : 0;
}
