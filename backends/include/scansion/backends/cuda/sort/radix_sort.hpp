// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The CUDA sort: a stable radix sort with one launch to count all digits, and one for each digit to
// move the items. The plan is that of Onesweep (Adinets and Merrill, 2022).

#include <scansion/backends/cuda/device/launch.hpp>
#include <scansion/backends/cuda/sort/place_items.hpp>

#include <cstdint>
#include <utility>

namespace scansion::detail::cuda {

inline constexpr Index max_sort_size = INT32_MAX - sort_tile;

// The Index words that a sort needs for its two look-back tables, with room to align them.
inline Index sort_table_size(Index size) {
  return size > max_sort_size ? 0 : 2 * ceil_div(size, sort_tile) * (max_digits / 2) + 1;
}

// The memory of one sort.
template <class Item>
struct SortArrays {
  Item* buffers[2]; // the passes write to these in turn
  Index* tables;
  Span<uint4> to_clear; // before the first emit()
};

// Sorts 1 to max_sort_size items. Only with `emits` does the last pass write to no buffer.
template <class Reader, class Items>
void sort_items(Label const& label, Context<Kokkos::Cuda> const& context, Index size, Digits digits,
                Reader const& reader, Items const& items,
                SortArrays<typename Items::Item> const& arrays, bool emits) {
  using Key = decltype(items.key(items.item(0)));
  Scratch const counters = take_zeroed_scratch<SortCounters>(context, sizeof(SortCounters));
  Index const tiles = ceil_div(size, sort_tile);
  Index const pairs = tiles * (digits.count() / 2);
  auto* const table =
      reinterpret_cast<DigitPair*>(arrays.tables + items_to_pack_edge(arrays.tables));

  Index const most_blocks =
      context.exec.cuda_device_prop().multiProcessorCount * tuning::counting_blocks_per_processor;
  Index const blocks = ceil_div(greater(size, arrays.to_clear.size), count_threads * count_rows);
  Span<uint4> const first_table{reinterpret_cast<uint4*>(table), ceil_div(pairs, 2)};
  cuda::launch(label / "count_digits", context.exec, count_digits<Key, Reader>,
               {lesser(blocks, most_blocks), count_threads},
               {reader, size, digits, counters.as<SortCounters>(), {first_table, arrays.to_clear}});

  PlaceLaunch<Items> launch{
      items, nullptr,      nullptr, static_cast<int>(size), digits, 0, counters.as<SortCounters>(),
      table, table + pairs};
  for (; launch.pass < digits.passes; ++launch.pass) {
    bool const is_last = launch.pass == digits.passes - 1;
    launch.from =
        std::exchange(launch.to, emits && is_last ? nullptr : arrays.buffers[launch.pass % 2]);
    cuda::launch(label / "place_items", context.exec, place_items<Items>, {tiles, sort_threads},
                 launch);
    std::swap(launch.table, launch.next_table);
  }
}

// An array of items, as the Reader and the Items of a sort.
template <class T, class KeyOf>
struct ItemArray {
  using Item = T;

  T const* data;
  KeyOf key;

  __device__ T item(Index i) const { return data[i]; }
  __device__ auto load(Index i) const { return key(data[i]); }
  __device__ void emit(unsigned /*position*/, T /*item*/, bool /*ends_run*/) const {}

  template <class Key>
  __device__ Key key_of(Index /*i*/, Key loaded) const {
    return loaded;
  }
};

// As detail::radix_sort.
template <class Item, class KeyOf>
void radix_sort(Label const& label, Context<Kokkos::Cuda> const& context, Index size, Item*& items,
                Item*& spare, KeyOf const& key, int key_bits, Index* tables) {
  Digits const digits(key_bits);
  ItemArray<Item, KeyOf> const array{items, key};
  cuda::sort_items(label, context, size, digits, array, array, {{spare, items}, tables, {}}, false);
  if (digits.passes % 2 == 1)
    std::swap(items, spare);
}

} // namespace scansion::detail::cuda
