// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// One call of each family on a host, large enough for several threads. Each gives a digest of its
// results, for tests that compare a call in hard conditions with the same call in ordinary ones.
// Nothing here launches a kernel, fences or allocates, but the library.

#include <scansion/bin_by_key.hpp>
#include <scansion/compact.hpp>
#include <scansion/parallel_reduce.hpp>
#include <scansion/parallel_scan.hpp>
#include <scansion/segmented_reduce.hpp>
#include <scansion/segmented_scan.hpp>

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

namespace scansion::test {

using Digest = std::uint64_t;

template <class View>
Digest digest_of(View const& view) {
  Digest digest = view.span();
  for (std::size_t i = 0; i < view.span(); ++i) {
    Digest bits = 0;
    std::memcpy(&bits, view.data() + i, sizeof(*view.data()));
    digest = digest * 0x100000001b3 + bits;
  }
  return digest;
}

template <class Data, class T, class... Extents>
auto view_of(std::vector<T>& values, Extents... extents) {
  return Kokkos::View<Data, Kokkos::LayoutRight, Kokkos::HostSpace>(values.data(), extents...);
}

// A sum that the library cannot regroup, as it may Sum on integers.
struct PlainAdd {
  KOKKOS_FUNCTION int operator()(int a, int b) const { return a + b; }
};

template <class Exec>
class ScanFamilies {
public:
  static constexpr std::array names{"counts_to_offsets", "reproducible",   "segmented_scan",
                                    "segmented_reduce",  "compact",        "parallel_scan",
                                    "bin_by_tables",     "bin_by_buckets", "parallel_reduce"};

  explicit ScanFamilies(int seed) {
    for (int i = 0; i < size; ++i)
      in_[i] = (i + seed) % 7;
    for (int k = 0; k < segments; ++k)
      starts_[k + 1] = size / (segments - k);
  }

  // `where` is an Exec or a Workspace.
  template <class Where>
  Digest call(int family, Where const& where) {
    std::memset(out_.data(), 0xff, out_.size() * sizeof(int));
    auto const in = view_of<int*>(in_, size);
    auto const out = view_of<int*>(out_, size + 1);
    auto const starts = offsets(view_of<int*>(starts_, segments + 1));
    auto const bin_starts = view_of<int*>(bin_starts_, bins + 1);
    Odd const odd{in.data(), out.data()};
    int total = 0;
    if (family == 0)
      counts_to_offsets(where, in, out, total);
    else if (family == 1)
      inclusive_scan(where, in, out, reproducible(PlainAdd{}));
    else if (family == 2)
      segmented_inclusive_scan(where, starts, in, out);
    else if (family == 3)
      segmented_reduce(where, starts, in, out);
    else if (family == 4)
      compact(where, size, odd, odd, total);
    else if (family == 5)
      scansion::parallel_scan("odd", Kokkos::RangePolicy<Exec>(0, size), odd, total);
    else if (family == 6)
      bin_by_key(where, in, bins, bin_starts, out);
    else if (family == 7)
      bin_by_key(where, generated(size, FarApart{}), bins, bin_starts, out);
    else
      scansion::parallel_reduce("odd", Kokkos::RangePolicy<Exec>(0, size), CountOdd{in.data()},
                                total);
    return digest_of(out) + total;
  }

private:
  static constexpr int size = 230'000; // over 32 tiles of the fixed grouping, so two levels
  static constexpr int segments = 100;
  static constexpr int bins = 20'000;

  struct FarApart {
    KOKKOS_FUNCTION std::int64_t operator()(std::int64_t i) const { return i * 7'919 % bins; }
  };

  struct Odd {
    int const* in;
    int* out;

    KOKKOS_FUNCTION bool operator()(std::int64_t i) const { return in[i] % 2 != 0; }
    KOKKOS_FUNCTION void operator()(std::int64_t i, std::int64_t position) const {
      out[position] = static_cast<int>(i);
    }
    KOKKOS_FUNCTION void operator()(int i, int& sum, bool is_final) const {
      if (is_final)
        out[i] = sum;
      sum += in[i] % 2;
    }
  };

  struct CountOdd {
    int const* in;

    KOKKOS_FUNCTION void operator()(int i, int& sum) const { sum += in[i] % 2; }
  };

  std::vector<int> in_ = std::vector<int>(size);
  std::vector<int> out_ = std::vector<int>(size + 1);
  std::vector<int> starts_ = std::vector<int>(segments + 1);
  std::vector<int> bin_starts_ = std::vector<int>(bins + 1);
};

// Chains with chords, so that threads wait for each other in natural order, and a clique that needs
// more than 64 colors. Some edges repeat. None joins consecutive vertices, or one thread would
// color them all.
class ChainAndClique {
public:
  static constexpr int size = 3'500;

  explicit ChainAndClique(int seed) {
    for (int v = 0; v < size; ++v)
      for (int const step : {2, 2, 3, 40 + seed, 1'100})
        ends_.insert(ends_.end(), {v, (v + step) % size});
    for (int v = 0; v < 66; ++v)
      for (int u = 0; u < v; ++u)
        ends_.insert(ends_.end(), {50 * u, 50 * v});
  }

  auto edges() { return view_of<int* [2]>(ends_, ends_.size() / 2); }

private:
  std::vector<int> ends_;
};

} // namespace scansion::test
