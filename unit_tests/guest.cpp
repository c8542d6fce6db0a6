// SPDX-License-Identifier: BSD-3-Clause
// What a host program sees of the library: labels, allocations, fences and threads.

#include "graph_oracle.hpp"
#include "scan_oracle.hpp"

#include <scansion/scansion.hpp>

#include <thread>

namespace scansion::test {

SCANSION_SUITE(Guest);

struct Events {
  std::vector<std::string> kernels;
  std::vector<std::string> allocations;
};

template <class Call>
Events watch(Call const& call) {
  namespace tools = Kokkos::Tools::Experimental;
  static Events events;
  events = {};
  auto const on_kernel = [](char const* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
    events.kernels.emplace_back(label);
  };
  auto const before = tools::get_callbacks();
  tools::set_begin_parallel_for_callback(on_kernel);
  tools::set_begin_parallel_reduce_callback(on_kernel);
  tools::set_allocate_data_callback([](Kokkos::Tools::SpaceHandle /*space*/, char const* label,
                                       void const* /*address*/, std::uint64_t bytes) {
    if (bytes > 0) // Kokkos reports one of no bytes for each CUDA team launch
      events.allocations.emplace_back(label);
  });
  call();
  tools::set_callbacks(before);
  return events;
}

TYPED_TEST(Guest, RepeatedScansAreLabelledAndAllocateNothing) {
  TypeParam const exec;
  for (int const size : {10, 300'000}) {
    auto const data = upload<TypeParam>(random_values<int>(size));
    auto const starts = upload<TypeParam, int>({0, 5, size});
    auto const scans = [&] {
      inclusive_scan(exec, data, data);
      segmented_inclusive_scan(exec, offsets(starts), data, data);
    };
    scans();
    Events const events = watch(scans);
    EXPECT_TRUE(same(events.allocations, {}));
    EXPECT_EQ(
        std::set(events.kernels.begin(), events.kernels.end()),
        (std::set<std::string>{"scansion::inclusive_scan", "scansion::segmented_inclusive_scan"}));
  }
}

TYPED_TEST(Guest, RepeatedColoringsAreLabelledAndAllocateTheResultAlone) {
  auto const graph = build<TypeParam>(random_graph(50'000, 100'000));
  auto const coloring = [&] { color(TypeParam{}, graph); };
  coloring();
  Events const events = watch(coloring);
  EXPECT_EQ(events.allocations, std::vector<std::string>{"scansion::colors"});
  EXPECT_EQ(std::set(events.kernels.begin(), events.kernels.end()),
            std::set<std::string>{"scansion::color"});
}

// Kokkos 4.4 is the first to let host threads share an instance.
TYPED_TEST(Guest, HostThreadsScanAtOnce) {
  if (KOKKOS_VERSION < 40400)
    GTEST_SKIP() << "needs Kokkos 4.4";
  constexpr int num_threads = 3;
  constexpr int rounds = 10;
  std::vector<std::vector<int>> expected;
  std::vector<Array<int, TypeParam>> arrays;
  for (int t = 0; t < num_threads; ++t) {
    expected.push_back(random_values<int>(200'000 + t, t));
    arrays.push_back(upload<TypeParam>(expected[t]));
    for (int round = 0; round < rounds; ++round)
      expected[t] = serial_scan(expected[t], Sum{}, Form::Inclusive, 0);
  }
  std::vector<std::thread> threads;
  threads.reserve(num_threads);
  for (auto const& data : arrays)
    threads.emplace_back([&data] {
      for (int round = 0; round < rounds; ++round)
        inclusive_scan(TypeParam{}, data, data);
    });
  for (std::thread& thread : threads)
    thread.join();
  for (int t = 0; t < num_threads; ++t)
    EXPECT_TRUE(same(download(arrays[t]), expected[t]));
}

} // namespace scansion::test
