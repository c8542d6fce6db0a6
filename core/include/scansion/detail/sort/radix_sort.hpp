// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A stable radix sort. For back ends with none of their own, it is built on the scan engine.
//
// In each pass a team counts the digits of a tile, a scan turns the counts into positions, and the
// team places its tile.

#include <scansion/backends/common/teams/tile_group.hpp>
#include <scansion/backends/select.hpp>

#include <cstdint>
#include <utility>

namespace scansion::detail {

// For size > 0.
template <class Exec>
void exclusive_sum_in_place(Label const& label, Context<Exec> const& context, Index* counts,
                            Index size) {
  run_scan(label, context,
           scan_problem<Index>(size, Span<Index const>{counts, size}, Add{},
                               ExclusiveFrom<Index>{0}, NoHeads{}, Span<Index>{counts, size}));
}

// Numbers the items of a tile within their digits. Each member counts a run on its own.
template <class Exec>
struct DigitTile {
  static constexpr int max_digit_bits = TuningFor<Exec>::radix_bits;
  static constexpr int max_digits = 1 << max_digit_bits;
  static constexpr int runs = TileGroup<Exec>::size;
  static constexpr int run = TuningFor<Exec>::radix_run;
  static constexpr int size = runs * run;

  struct Item {
    std::uint16_t digit;
    std::uint16_t equals_before; // in its run
  };

  Item items[size];
  std::uint16_t before_run[max_digits][runs == 1 ? 1 : runs + 2];
  Index by_digit[max_digits];

  // Afterwards by_digit holds the tile's counts.
  template <class DigitOf>
  KOKKOS_FUNCTION void count(TileGroup<Exec> const& group, int num_items, int digits,
                             DigitOf const& digit_of) {
    group.template gather<TuningFor<Exec>::radix_loads>(items, num_items, [&](int k) {
      return Item{static_cast<std::uint16_t>(digit_of(k)), 0};
    });
    group.for_each(runs, [&](int r) {
      for (int digit = 0; digit < digits; ++digit)
        before_run[digit][r] = 0;
      for (int k = r * run; k < lesser((r + 1) * run, num_items); ++k)
        items[k].equals_before = before_run[items[k].digit][r]++;
    });
    group.for_each(digits, [&](int digit) {
      int sum = 0;
      for (int r = 0; r < runs; ++r) {
        int const in_run = before_run[digit][r];
        before_run[digit][r] = static_cast<std::uint16_t>(sum);
        sum += in_run;
      }
      by_digit[digit] = sum;
    });
  }

  // Once by_digit holds where the tile's first item of each digit goes.
  KOKKOS_FUNCTION Index position(int k) const {
    Item const item = items[k];
    return by_digit[item.digit] + before_run[item.digit][k / run] + item.equals_before;
  }
};

template <class Exec, class Item, class Key>
struct RadixPass {
  Span<Item const> from;
  Item* to;
  Key key;
  int shift;
  int digits;
  Index* table; // by digit, then by tile: counts, and after the scan positions
  bool placing = false;

  KOKKOS_FUNCTION void operator()(TileGroup<Exec> const& group, DigitTile<Exec>& tile) const {
    Range const range = piece(group.tile(), tile.size, from.size);
    Item const* const items = from.data + range.begin;
    int const count = static_cast<int>(range.size());
    Index* const column = table + group.tile();
    Index const tiles = ceil_div(from.size, tile.size);

    tile.count(group, count, digits,
               [&](int k) { return (key(items[k]) >> shift) & (digits - 1); });
    if (!placing) {
      group.for_each(digits, [&](int digit) { column[digit * tiles] = tile.by_digit[digit]; });
    } else {
      group.for_each(digits, [&](int digit) { tile.by_digit[digit] = column[digit * tiles]; });
      group.for_each(count, [&](int k) { to[tile.position(k)] = items[k]; });
    }
  }
};

template <class Exec>
Index radix_table_size(Index size) {
  return greater(DigitTile<Exec>::max_digits * ceil_div(size, DigitTile<Exec>::size),
                 own_sort_table_size<Exec>(size));
}

template <class Exec, class Item, class Key>
void sort_by_tiles(Label const& label, Context<Exec> const& context, Item*& items, Item*& spare,
                   Index size, Key const& key, int key_bits, Index* table) {
  using Tile = DigitTile<Exec>;
  Index const tiles = ceil_div(size, Tile::size);
  for (int shift = 0; shift < key_bits;) {
    Index const passes_left = ceil_div(key_bits - shift, Tile::max_digit_bits);
    auto const bits = static_cast<int>(ceil_div(key_bits - shift, passes_left));
    RadixPass<Exec, Item, Key> pass{{items, size}, spare, key, shift, 1 << bits, table};
    for_each_tile<Tile>(label / "count_digits", context.exec, tiles, pass);
    exclusive_sum_in_place(label / "find_positions", context, table, tiles << bits);
    pass.placing = true;
    for_each_tile<Tile>(label / "place_items", context.exec, tiles, pass);
    std::swap(items, spare);
    shift += bits;
  }
}

// Sorts `size` > 0 items by key(item) < 2^key_bits. `items` and `spare` may trade places.
template <class Exec, class Item, class Key>
void radix_sort(Label const& label, Exec const& exec, Item*& items, Item*& spare, Index size,
                Key const& key, int key_bits, Index* table) {
  if (key_bits > 0 && !try_radix_sort(label, exec, size, items, spare, key, key_bits, table))
    sort_by_tiles(label, Context<Exec>{exec}, items, spare, size, key, key_bits, table);
}

} // namespace scansion::detail
