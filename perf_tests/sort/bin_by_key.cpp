// SPDX-License-Identifier: BSD-3-Clause
// Binning atoms into cells: Scansion beside Kokkos::BinSort, which is not stable, and CUB's radix
// sort, which gives no offsets.

#include "scan/data.hpp"

#include <scansion/bin_by_key.hpp>

#include <Kokkos_Sort.hpp>

#include <cmath>

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/device/device_radix_sort.cuh>
#endif

namespace scansion::perf {
namespace {

enum class Spread { NearlySorted, Random, FiveBins, OneHeavyBin };

template <class Exec>
struct Cells {
  static constexpr Index atoms_per_cell = 13;

  Spread spread;
  Index num_bins;
  Index side; // of the cube of cells
  Array<int, Exec> keys;

  Cells(Spread given, Index size)
      : spread(given), num_bins(given == Spread::FiveBins ? 5 : size / atoms_per_cell + 1),
        side(std::lround(std::cbrt(num_bins))), keys(arena_array<int, Exec, 0>(size)) {
    detail::for_each_index("keys", Exec{}, size, *this);
  }

  Index size() const { return static_cast<Index>(keys.extent(0)); }

  // Between two sorts of an MD run, a third of the atoms have moved to one of the next six cells.
  KOKKOS_FUNCTION void operator()(Index i) const {
    auto const drawn = static_cast<Index>(hash(i));
    Index key = drawn;
    if (spread == Spread::NearlySorted) {
      Index const step = drawn % 18 < 2   ? 1
                         : drawn % 18 < 4 ? side
                         : drawn % 18 < 6 ? side * side
                                          : 0;
      key = i / atoms_per_cell + (drawn % 2 == 0 ? step : num_bins * side * side - step);
    } else if (spread == Spread::OneHeavyBin) {
      key = drawn % 10 > 0 ? num_bins / 2 : drawn / 10;
    }
    keys(i) = static_cast<int>(key % num_bins);
  }
};

// Keys must rise along the order, and indices too within a bin if `is_stable`. The low half of the
// sum counts where they do not. The high half is zero for a permutation.
template <class Exec, class Order>
struct CheckOrder {
  Array<int, Exec> keys;
  Order order;
  Array<int, Exec> starts; // or empty
  bool is_stable;

  KOKKOS_FUNCTION void operator()(Index position, Checksum& faults) const {
    auto const i = static_cast<Index>(order(position));
    auto const before = static_cast<Index>(order(position > 0 ? position - 1 : 0));
    bool is_right =
        keys(before) < keys(i) || (keys(before) == keys(i) && (!is_stable || before <= i));
    if (starts.size() > 0)
      is_right = is_right && starts(keys(i)) <= position && position < starts(keys(i) + 1);
    faults.sum += (is_right ? 0 : 1) + ((hash(i) - hash(position)) << 32);
  }
};

template <class Exec, class Order>
void verify_order(Cells<Exec> const& cells, Order const& order, bool is_stable,
                  Array<int, Exec> const& starts = {}) {
  CheckOrder<Exec, Order> const check{cells.keys, order, starts, is_stable};
  require(detail::reduce_indices<Checksum>("verify", Exec{}, cells.size(), check).sum == 0,
          "wrong order");
}

template <class Exec>
void time_scansion(Trial& trial, Cells<Exec> const& cells) {
  Exec const exec;
  auto const order = arena_array<int, Exec, 1>(cells.size());
  auto const starts = arena_array<int, Exec, 2>(cells.num_bins + 1);
  detail::fill("spoil", exec, detail::writable_span(order), 0);
  trial.seconds =
      sample(exec, [&] { bin_by_key(exec, cells.keys, cells.num_bins, starts, order); });
  verify_order(cells, order, true, starts);
}

struct KeyIsBin {
  int bins;

  template <class Keys>
  KOKKOS_FUNCTION int bin(Keys const& keys, int i) const {
    return keys(i);
  }

  KOKKOS_FUNCTION int max_bins() const { return bins; }

  template <class Keys>
  KOKKOS_FUNCTION bool operator()(Keys const& keys, int i, int j) const {
    return keys(i) < keys(j);
  }
};

// It keeps its memory from call to call, for which its counts must be cleared.
template <class Exec>
void time_bin_sort(Trial& trial, Cells<Exec> const& cells) {
  using Keys = Kokkos::View<int*, typename Exec::device_type>;
  Exec const exec;
  Kokkos::BinSort<Keys, KeyIsBin, typename Exec::device_type, int> sorter(
      Keys(cells.keys), KeyIsBin{static_cast<int>(cells.num_bins)});
  Keys const counts(sorter.bin_count_atomic.data(), cells.num_bins);
  trial.seconds = sample(exec, [&] {
    Kokkos::deep_copy(exec, counts, 0);
#if KOKKOS_VERSION >= 30600
    sorter.create_permute_vector(exec);
#else
    sorter.create_permute_vector();
#endif
  });
  verify_order(cells, sorter.get_permute_vector(), false);
}

#ifdef KOKKOS_ENABLE_CUDA
// It sorts only the bits that keys have, and gets the indices ready made.
void time_cub_sort(Trial& trial, Cells<Kokkos::Cuda> const& cells) {
  using Kokkos::Cuda;
  auto const size = static_cast<int>(cells.size());
  auto const order = arena_array<int, Cuda, 1>(size);
  auto const indices = arena_array<int, Cuda, 2>(size);
  auto const sorted = arena_array<unsigned, Cuda, 3>(size);
  detail::for_each_index(
      "indices", Cuda{}, size, KOKKOS_LAMBDA(Index i) { indices(i) = static_cast<int>(i); });
  auto const* const keys = reinterpret_cast<unsigned const*>(cells.keys.data());
  int const bits = std::max(detail::bit_width(cells.num_bins - 1), 1);
  trial.seconds = sample(Cuda{}, Cub([&](void* temporary, std::size_t& bytes, cudaStream_t stream) {
                           return cub::DeviceRadixSort::SortPairs(
                               temporary, bytes, keys, sorted.data(), indices.data(), order.data(),
                               size, 0, bits, stream);
                         }));
  verify_order(cells, order, true);
}
#endif

template <class Exec>
void add_binning(char const* input, Spread spread, Sizes const& all_sizes) {
  for (Index const size : all_sizes) {
    auto const add_method = [&](char const* who, void (*time)(Trial&, Cells<Exec> const&)) {
      add<Exec>({"bin_by_key", input, size, who}, [=](Trial& trial) {
        Cells<Exec> const cells(spread, size);
        time(trial, cells);
        trial.bytes = 2 * bytes_of(cells.keys) + cells.num_bins * Index{sizeof(int)};
      });
    };
    add_method("scansion", time_scansion<Exec>);
    add_method("kokkos_bin_sort", time_bin_sort<Exec>);
#ifdef KOKKOS_ENABLE_CUDA
    if constexpr (std::is_same_v<Exec, Kokkos::Cuda>)
      add_method("cub", time_cub_sort);
#endif
  }
}

template <class Exec>
void add_binnings() {
  Sizes const all = sizes({1 << 15, 1 << 20}, {1 << 15, 1 << 18, 1 << 20, 1 << 22, 1 << 24});
  add_binning<Exec>("nearly_sorted", Spread::NearlySorted, all);
  add_binning<Exec>("random", Spread::Random, all);
  add_binning<Exec>("five_bins", Spread::FiveBins, sizes({}, {1 << 20}));
  add_binning<Exec>("one_heavy_bin", Spread::OneHeavyBin, sizes({}, {1 << 20}));
}

[[maybe_unused]] bool const binnings_added =
    add_for_spaces(add_binnings<Device>, add_binnings<Host>);

} // namespace
} // namespace scansion::perf
