// SPDX-License-Identifier: BSD-3-Clause
// Calls that must not compile. Each is built with its macro, and its error must hold its sentence.

#include <scansion/scansion.hpp>

#ifdef MISUSE_UNIFORM_ACROSS_RANKS
#include <scansion/mpi.hpp>
#endif

#include <functional>
#include <vector>

int add(int a, int b);

template <int Kilobytes>
struct Large {
  char bytes[Kilobytes << 10];

  KOKKOS_FUNCTION void operator+=(Large const& /*other*/) {}
};

void misuse() {
  Kokkos::DefaultHostExecutionSpace const exec;
  Kokkos::View<int*, Kokkos::HostSpace> const data;
#if defined(MISUSE_RANK)
  scansion::inclusive_scan(exec, Kokkos::View<int**, Kokkos::HostSpace>(), data);
#elif defined(MISUSE_CONST_OUTPUT)
  scansion::inclusive_scan(exec, data, Kokkos::View<int const*, Kokkos::HostSpace>());
#elif defined(MISUSE_OPERATOR)
  scansion::inclusive_scan(exec, data, data, 0);
#elif defined(MISUSE_INIT)
  scansion::exclusive_scan(exec, data, data, scansion::Sum{});
#elif defined(MISUSE_SEGMENTS)
  scansion::segmented_inclusive_scan(exec, data, data, data);
#elif defined(MISUSE_TOTAL)
  scansion::counts_to_offsets(exec, data, data, 0);
#elif defined(MISUSE_AXIS_RANK)
  scansion::axis_inclusive_scan(exec, 0, data, data);
#elif defined(MISUSE_COUNT_OF_OFFSETS)
  int count = 0;
  scansion::segmented_reduce_and_count(exec, scansion::offsets(data), data, data, count);
#elif defined(MISUSE_FUNCTOR)
  scansion::parallel_scan(1, [](int /*i*/, auto& sum, bool /*is_final*/) { sum += 0.5; });
#elif defined(MISUSE_OWNING_ACCUMULATOR)
  struct Seen {
    std::vector<int> indices;
    void operator+=(Seen const& /*other*/) {}
  };
  scansion::parallel_scan(1,
                          [](int i, Seen& seen, bool /*is_final*/) { seen.indices.push_back(i); });
#elif defined(MISUSE_REDUCE_FUNCTOR)
  double sum = 0;
  scansion::parallel_reduce(
      1, [](int /*i*/, int& count) { ++count; }, sum);
#elif defined(MISUSE_REDUCE_ARRAY)
  scansion::parallel_reduce(
      1, [](int /*i*/, int* counts) { ++counts[0]; }, data);
#elif defined(MISUSE_REDUCE_NESTED)
  [](Kokkos::TeamPolicy<>::member_type const& member, int& total) {
    scansion::parallel_reduce(
        Kokkos::TeamThreadRange(member, 5), [](int /*i*/, int& count) { ++count; }, total);
  };
#elif defined(MISUSE_REDUCE_POLICY)
  struct OtherPolicy {
    using execution_space = Kokkos::DefaultHostExecutionSpace;
    using work_tag = void;
    execution_space space() const { return {}; }
  };
  int total = 0;
  scansion::parallel_reduce(
      OtherPolicy{}, [](int /*i*/, int& count) { ++count; }, total);
#elif defined(MISUSE_BIN_KEYS)
  scansion::bin_by_key(exec, Kokkos::View<float*, Kokkos::HostSpace>(), 1, data, data);
#elif defined(MISUSE_TOTALS)
  scansion::accumulator(exec, data, 1);
#elif defined(MISUSE_HUGE_VALUE)
  Kokkos::View<Large<800>*, Kokkos::HostSpace> const huge;
  scansion::inclusive_scan(exec, huge, huge, scansion::reproducible(scansion::Sum{}));
#elif defined(MISUSE_LARGE_ON_DEVICE)
  scansion::inclusive_scan(Kokkos::Cuda{}, Kokkos::View<Large<32>*>(), Kokkos::View<Large<32>*>());
#elif defined(MISUSE_BOOL_SUM)
  [](Kokkos::TeamPolicy<>::member_type const& member) {
    scansion::nested_exclusive_scan(
        Kokkos::ThreadVectorRange(member, 5), [](int k) { return k < 3; }, [](int, bool) {}, 0);
  };
#elif defined(MISUSE_WARP_WIDTH)
  static_cast<void>(sizeof(scansion::Warp<7>));
#elif defined(MISUSE_EDGES)
  scansion::graph_from_edges(exec, 2, data);
#elif defined(MISUSE_ELEMENTS)
  scansion::element_list(data, 0, 0);
#elif defined(MISUSE_GRAPH)
  scansion::is_valid_coloring(exec, data, scansion::Coloring<Kokkos::HostSpace>{});
#elif defined(MISUSE_UNIFORM_ACROSS_RANKS)
  scansion::mpi::segmented_inclusive_scan(exec, MPI_COMM_WORLD, scansion::uniform(3), data, data);
#elif defined(MISUSE_HOST_OPERATOR)
  scansion::inclusive_scan(Kokkos::Cuda{}, Kokkos::View<int*>(), Kokkos::View<int*>(),
                           std::plus<>{});
#else // these are fine
  scansion::inclusive_scan(exec, data, data, std::plus<>{});
  scansion::inclusive_scan(exec, data, data, [](int a, int b) { return a + b; });
  scansion::inclusive_scan(exec, data, data, add);
#endif
}
