// SPDX-License-Identifier: BSD-3-Clause
// Sums of doubles: one functor under both kinds of parallel_reduce, and reduce beside CUB.

#include "scan/data.hpp"

#include <scansion/parallel_reduce.hpp>
#include <scansion/reduce.hpp>

#include <cmath>

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/device/device_reduce.cuh>
#endif

namespace scansion::perf {
namespace {

// As LAMMPS tallies two energies and a virial.
struct EightSums {
  double parts[8] = {};

  KOKKOS_FUNCTION void operator+=(EightSums const& other) {
    for (int k = 0; k < 8; ++k)
      parts[k] += other.parts[k];
  }

#if KOKKOS_VERSION < 30700
  KOKKOS_FUNCTION void operator+=(EightSums const volatile& other) volatile {
    for (int k = 0; k < 8; ++k)
      parts[k] += other.parts[k];
  }
#endif
};

template <class T, class Exec>
struct AddElements {
  Array<double, Exec> in;

  KOKKOS_FUNCTION void operator()(int i, T& sum) const {
    double const x = in(i);
    if constexpr (std::is_same_v<T, double>)
      sum += x;
    else
      for (int k = 0; k < 8; ++k)
        sum.parts[k] += (k + 1) * x;
  }
};

void verify_sum(double sum, Index size) {
  require(std::abs(sum - (height<double>(size) - height<double>(0))) < 1e-5, "wrong sum");
}

void verify_sum(EightSums const& sums, Index size) {
  for (int k = 0; k < 8; ++k)
    verify_sum(sums.parts[k] / (k + 1), size);
}

// reduce(policy, functor, result), with the result on the host.
template <class T, class Exec, class Reduce>
void add_functor_sum(Case const& what, Reduce const& reduce) {
  add<Exec>(what, [=](Trial& trial) {
    Exec const exec;
    ScanData<double, Exec> const data(what.size);
    Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>> const policy(exec, 0,
                                                                   static_cast<int>(what.size));
    AddElements<T, Exec> const functor{data.in};
    T result{};
    trial.seconds = sample(exec, [&] { reduce(policy, functor, result); });
    trial.bytes = bytes_of(data.in);
    verify_sum(result, what.size);
  });
}

template <class T, class Exec>
void add_functor_sums(char const* type) {
  for (Index const size :
       sizes({1'000, 1 << 20}, {1'000, 32'000, 1 << 18, 1 << 20, 1 << 23, 1 << 26})) {
    add_functor_sum<T, Exec>({"parallel_reduce", type, size, "scansion"},
                             [](auto&... args) { scansion::parallel_reduce("sum", args...); });
    add_functor_sum<T, Exec>({"parallel_reduce", type, size, "kokkos"},
                             [](auto&... args) { Kokkos::parallel_reduce("sum", args...); });
  }
}

// make_call(in, result) returns the call to time. The result stays in device memory.
template <class Exec, class MakeCall>
void add_array_sum(char const* who, MakeCall const& make_call) {
  for (Index const size : sizes({1 << 23}, {1 << 20, 1 << 26}))
    add<Exec>({"reduce", "double", size, who}, [=](Trial& trial) {
      ScanData<double, Exec> const data(size);
      auto const result = Kokkos::subview(data.out, 0);
      trial.seconds = sample(Exec{}, make_call(data.in, result));
      trial.bytes = bytes_of(data.in);
      double sum = 0;
      Kokkos::deep_copy(sum, result);
      verify_sum(sum, size);
    });
}

#ifdef KOKKOS_ENABLE_CUDA
void add_cub_sums() {
  add_array_sum<Kokkos::Cuda>("cub", [](auto const& in, auto const& result) {
    return Cub([&](void* temporary, std::size_t& bytes, cudaStream_t stream) {
      return cub::DeviceReduce::Sum(temporary, bytes, in.data(), result.data(), in.extent_int(0),
                                    stream);
    });
  });
#if CUB_VERSION >= 300500
  add_array_sum<Kokkos::Cuda>("cub_gpu_to_gpu", [](auto const& in, auto const& result) {
    return [&, settings = cub_environment(cuda::execution::determinism::gpu_to_gpu)] {
      detail::cuda::check(
          "CUB", cub::DeviceReduce::Sum(in.data(), result.data(), in.extent_int(0), settings));
    };
  });
#endif
}
#endif

template <class Exec>
void add_all_sums() {
  add_functor_sums<double, Exec>("double");
  add_functor_sums<EightSums, Exec>("eight_doubles");
  add_array_sum<Exec>("scansion_reproducible", [](auto const& in, auto const& result) {
    return [&, exec = Exec{}] { scansion::reduce(exec, in, result, reproducible(Sum{})); };
  });
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>)
    add_cub_sums();
#endif
}

[[maybe_unused]] bool const all_sums_added =
    add_for_spaces(add_all_sums<Device>, add_all_sums<Host>);

} // namespace
} // namespace scansion::perf
