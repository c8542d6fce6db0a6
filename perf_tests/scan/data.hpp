// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scan inputs whose results are known in closed form.

#include "support/cub.hpp"
#include "support/harness.hpp"

#include <cstdint>
#include <cstring>

namespace scansion::perf {

KOKKOS_INLINE_FUNCTION std::uint64_t hash(Index i) {
  auto x = static_cast<std::uint64_t>(i + 1) * 0x9e3779b97f4a7c15U;
  x = (x ^ x >> 31) * 0xd1342543de82ef95U;
  return x >> 32;
}

// The input is the differences of random heights, so any run of it sums to a difference of two.
// Floating heights are not exact, so that the grouping shows in the bits.
template <class T>
KOKKOS_FUNCTION T height(Index i) {
  auto const level = static_cast<T>(hash(i) % 1000);
  return std::is_integral_v<T> ? level : level / 7;
}

// An inclusive sum as Kokkos::parallel_scan takes it.
template <class T, class Exec>
struct SumFunctor {
  Array<T, Exec> in;
  Array<T, Exec> out;

  KOKKOS_FUNCTION void operator()(int i, T& sum, bool is_final) const {
    sum += in(i);
    if (is_final)
      out(i) = sum;
  }
};

struct WholeArray {
  KOKKOS_FUNCTION Index operator()(Index /*i*/) const { return 0; }
};

struct Checksum {
  std::uint64_t sum = 0;

  KOKKOS_FUNCTION void merge(Checksum const& other) { sum += other.sum; }
};

// Private to each source file, because nvcc cannot share a lambda between them.
namespace {

template <class T, class Exec>
struct ScanData {
  Array<T, Exec> in;
  Array<T, Exec> out;

  explicit ScanData(Index size)
      : in(arena_array<T, Exec, 0>(size)), out(arena_array<T, Exec, 1>(size)) {
    fill(in, out);
  }

  Index size() const { return static_cast<Index>(in.extent(0)); }
  Index bytes() const { return bytes_of(in, out); }

  static void fill(Array<T, Exec> const& input, Array<T, Exec> const& output) {
    detail::for_each_index(
        "fill", Exec{}, input.extent(0), KOKKOS_LAMBDA(Index i) {
          input(i) = height<T>(i + 1) - height<T>(i);
          output(i) = 1e6;
        });
  }

  // Whether out(i) is the sum from start_of(i) to i. Rounding drifts far less than a lost term
  // would.
  template <class StartOf = WholeArray>
  bool holds_sums(StartOf const& start_of = {}) const {
    constexpr double tolerance = std::is_same_v<T, float> ? 2 : 1e-5;
    auto const results = out;
    return !detail::reduce_indices<detail::FirstIndex>(
                "verify", Exec{}, size(),
                KOKKOS_LAMBDA(Index i, detail::FirstIndex & wrong) {
                  double const error = results(i) - (height<T>(i + 1) - height<T>(start_of(i)));
                  if (!(-tolerance < error && error < tolerance))
                    wrong.note(i);
                })
                .found();
  }

  std::uint64_t checksum() const {
    auto const results = out;
    return detail::reduce_indices<Checksum>(
               "checksum", Exec{}, size(),
               KOKKOS_LAMBDA(Index i, Checksum & mine) {
                 std::uint64_t bits = 0;
                 memcpy(&bits, &results(i), sizeof(T));
                 mine.sum += bits * (2 * hash(i) + 1);
               })
        .sum;
  }
};

} // namespace

template <class Exec>
Index largest_size() {
  return Index{1} << (detail::runs_on_host<Exec> ? quick_or_full(23, 27) : quick_or_full(26, 28));
}

} // namespace scansion::perf
