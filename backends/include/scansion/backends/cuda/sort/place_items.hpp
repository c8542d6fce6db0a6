// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// One pass of the CUDA sort, which reads and writes each item once. A block takes a tile, and:
//
//   1. Each warp numbers its items within their digits, row after row.
//   2. A thread for each two digits turns the warps' counts into places in the tile.
//   3. The items go to those places in shared memory, so the tile is sorted by this digit.
//   4. The look-back tells where the tile's items of each digit go.
//   5. The block writes them in order, so that each digit's stores coalesce.

#include <scansion/backends/cuda/block/scan.hpp>
#include <scansion/backends/cuda/sort/digit_counts.hpp>
#include <scansion/backends/cuda/sort/look_back.hpp>

namespace scansion::detail::cuda {

inline constexpr int sort_threads = greater(max_digits / 2, tuning::min_sort_threads);
inline constexpr int sort_warps = sort_threads / warp_size;
inline constexpr int sort_tile = sort_threads * tuning::sort_rows;

// Items has:
//
//   Item, key(item)                     an Item has 8 bytes at most
//   item(i)                             for a pass with no `from`
//   emit(position, item, ends_run)      for a pass with no `to`. ends_run is true for the last
//                                       item of each key, and perhaps for others
template <class Items>
struct PlaceLaunch {
  using Item = typename Items::Item;

  Items items;
  Item const* from;
  Item* to;
  int size;
  Digits digits;
  int pass;
  SortCounters* counters;
  DigitPair* table;      // of the look-back
  DigitPair* next_table; // which this pass clears for the next
};

// The lanes whose digit equals this lane's.
__device__ __forceinline__ unsigned lanes_with_digit(int digit, int bits) {
  unsigned equals = all_lanes;
#pragma unroll
  for (int bit = 0; bit < tuning::max_digit_bits; ++bit) {
    if (bit >= tuning::max_digit_bits - 2 && bit >= bits) // an earlier branch would save no time
      break;
    bool const is_set = (digit & 1 << bit) != 0;
    unsigned const others = warp_ballot(all_lanes, is_set);
    equals &= is_set ? others : ~others;
  }
  return equals;
}

// A warp calls with a row of digits. Returns how many equal ones it has met before this lane's.
__device__ __forceinline__ int count_row(std::uint16_t* counts, int digit, int bits) {
  unsigned const equals = lanes_with_digit(digit, bits);
  int const in_row = count_bits(equals & ((1U << lane_id()) - 1));
  int const in_earlier_rows = counts[digit];
  sync_warp();
  if (in_row == 0)
    counts[digit] = static_cast<std::uint16_t>(in_earlier_rows + count_bits(equals));
  sync_warp();
  return in_earlier_rows + in_row;
}

template <class Item>
struct SortTile {
  using Sums = WarpTotals<Carry<unsigned, false>, sort_warps>;

  RawArray<Item, sort_tile> items;
  unsigned warp_pairs[sort_warps][max_digits / 2]; // 16 bits for each digit: counts, then places
  unsigned shifts[max_digits];                     // from a place in the tile to a position
  Sums sums[2];
  int number;

  __device__ std::uint16_t* of_own_warp() {
    return reinterpret_cast<std::uint16_t*>(warp_pairs[warp_id()]);
  }

  // Each thread gives the counts of its two digits, and gets their starts. Has one barrier.
  __device__ static DigitPair starts_of(DigitPair counts, Sums& sums) {
    auto const even = static_cast<unsigned>(counts);
    Carry<unsigned, false> const both{even + static_cast<unsigned>(counts >> bits_per_word)};
    BlockThread const me(static_cast<int>(threadIdx.x), sort_threads);
    unsigned const before =
        join_warps(me, scan_lanes(me.lanes, both, warp_size, Add{}), sort_threads, Add{}, sums)
            .before.carry.value;
    return digit_pair(before, before + even);
  }

  __device__ DigitPair counts_of(int pair) const {
    unsigned both = 0;
    for (int warp = 0; warp < sort_warps; ++warp)
      both += warp_pairs[warp][pair];
    return digit_pair(both & 0xffffU, both >> 16);
  }

  __device__ void set_places(int pair, DigitPair starts) {
    auto both = static_cast<unsigned>(starts | starts >> 16);
    for (int warp = 0; warp < sort_warps; ++warp) {
      unsigned const counts = warp_pairs[warp][pair];
      warp_pairs[warp][pair] = both;
      both += counts;
    }
  }
};

// Step 5.
template <class Items, class Item>
__device__ __forceinline__ void write_tile(PlaceLaunch<Items> const& launch, SortTile<Item>& tile,
                                           int count) {
  auto const for_each_item = [&](auto const& write) {
#pragma unroll
    for (int row = 0; row < tuning::sort_rows; ++row) {
      if (int const place = row * sort_threads + static_cast<int>(threadIdx.x); place < count) {
        Item const item = tile.items[place];
        int const digit = launch.digits.of(launch.items.key(item), launch.pass);
        write(place, tile.shifts[digit] + place, item);
      }
    }
  };
  if (launch.to != nullptr) {
    for_each_item([&](int /*place*/, unsigned position, Item item) { launch.to[position] = item; });
  } else {
    for_each_item([&](int place, unsigned position, Item item) {
      launch.items.emit(position, item,
                        place + 1 == count ||
                            launch.items.key(tile.items[place + 1]) != launch.items.key(item));
    });
  }
}

template <class Items>
__global__ void __launch_bounds__(sort_threads, tuning::resident_sort_blocks)
    place_items(SCANSION_DETAIL_GRID_CONSTANT PlaceLaunch<Items> const launch) {
  using Item = typename Items::Item;
  constexpr int rows = tuning::sort_rows;
  __shared__ SortTile<Item> tile;
  Digits const digits = launch.digits;
  auto const pair = static_cast<int>(threadIdx.x);
  bool const has_pair = pair < digits.count() / 2;

  if (threadIdx.x == 0)
    tile.number = static_cast<int>(fetch_increment(&launch.counters->next_tile, gridDim.x - 1));
  if (has_pair)
    for (int warp = 0; warp < sort_warps; ++warp)
      tile.warp_pairs[warp][pair] = 0;
  sync_block();
  int const number = tile.number;
  int const first = number * sort_tile;
  int const count = lesser(launch.size - first, int{sort_tile});

  // Step 1. The last tile is filled up with the highest digit, which sorts behind its items.
  int const own_first = warp_id() * rows * warp_size + lane_id();
  Item items[rows];
  auto const load_rows = [&](auto const& load) {
#pragma unroll
    for (int row = 0; row < rows; ++row)
      items[row] = load(first + lesser(own_first + row * warp_size, count - 1));
  };
  if (launch.from != nullptr)
    load_rows([&](int i) { return launch.from[i]; });
  else
    load_rows([&](int i) { return launch.items.item(i); });
  int tags[rows]; // a digit, and then above it the item's number in that digit
#pragma unroll
  for (int row = 0; row < rows; ++row) {
    int const digit = digits.of(launch.items.key(items[row]), launch.pass);
    tags[row] = own_first + row * warp_size < count ? digit : digits.count() - 1;
  }
#pragma unroll
  for (int row = 0; row < rows; ++row)
    tags[row] |= count_row(tile.of_own_warp(), tags[row], digits.bits) << 16;
  sync_block();

  // Step 2. The first tile takes its positions from the counts of all keys.
  DigitColumn const column{launch.table + pair, digits.count() / 2};
  DigitPair const counts = has_pair ? tile.counts_of(pair) : 0;
  DigitPair positions = 0;
  if (number == 0) {
    unsigned* const all = launch.counters->digit_counts + (launch.pass << digits.bits) + 2 * pair;
    positions = tile.starts_of(has_pair ? digit_pair(all[0], all[1]) : 0, tile.sums[1]);
    if (has_pair) {
      column.publish_ends(0, positions + counts);
      all[0] = all[1] = 0;
    }
  } else if (has_pair) {
    column.publish_counts(number, counts);
  }
  DigitPair const places = tile.starts_of(counts, tile.sums[0]);
  if (has_pair)
    tile.set_places(pair, places);
  sync_block();

  // Step 3.
#pragma unroll
  for (int row = 0; row < rows; ++row)
    tile.items[tile.of_own_warp()[tags[row] & 0xffff] + (tags[row] >> 16)] = items[row];

  // Step 4.
  if (has_pair) {
    if (number > 0) {
      positions = column.starts_of(number);
      column.publish_ends(number, positions + counts);
    }
    tile.shifts[2 * pair] = static_cast<unsigned>(positions - places);
    tile.shifts[2 * pair + 1] =
        static_cast<unsigned>((positions >> bits_per_word) - (places >> bits_per_word));
    launch.next_table[number * column.pairs_per_tile + pair] = 0;
  }
  sync_block();
  cuda::write_tile(launch, tile, count);
}

} // namespace scansion::detail::cuda
