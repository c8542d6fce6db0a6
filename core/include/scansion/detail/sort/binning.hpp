// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Binning for any caller: from keys to a BinProblem, and its solution by the radix sort where the
// back end has none of its own.

#include <scansion/backends/common/sort/bin_problem.hpp>
#include <scansion/detail/scan/inputs.hpp>
#include <scansion/detail/sort/radix_sort.hpp>

#include <cstdint>

namespace scansion::detail {

template <class Word, class Reader>
struct ListKeys {
  Reader reader;
  KeyedIndex<Word>* items;

  KOKKOS_FUNCTION void operator()(Index i) const {
    items[i] = {static_cast<Word>(reader.key_of(i, reader.load(i))), static_cast<Word>(i)};
  }
};

template <class Word, class Offset, class Order>
struct WriteOrderAndEnds {
  Span<KeyedIndex<Word> const> sorted;
  Span<Offset> offsets;
  Order order;

  KOKKOS_FUNCTION void operator()(Index position) const {
    KeyedIndex<Word> const item = sorted[position];
    order(position, static_cast<Index>(item.index));
    if (position + 1 == sorted.size || sorted[position + 1].key != item.key)
      offsets[static_cast<Index>(item.key) + 1] = static_cast<Offset>(position + 1);
  }
};

template <class Exec, class Word, class Reader, class Offset, class Order>
void bin_by_sorting(Label const& label, Context<Exec> const& context,
                    BinProblem<Word, Reader, Offset, Order> const& problem) {
  using Item = KeyedIndex<Word>;
  Index const size = problem.size();
  ScratchLayout layout;
  auto const both = layout.add<Item>(2 * size);
  auto const table = layout.add<Index>(radix_table_size<Exec>(size));
  Scratch const memory = take_scratch<BinScratch>(context, layout.bytes());
  Item* items = both.in(memory);
  Item* spare = items + size;

  for_each_index(label / "list_keys", context.exec, size,
                 ListKeys<Word, Reader>{problem.reader, items});
  sort_by_tiles(label, context, items, spare, size, KeyOfItem{}, problem.reader.stored.bits(),
                table.in(memory));

  Span<Offset> const offsets = problem.offsets;
  detail::fill(label / "clear_offsets", context.exec, offsets, Offset{0});
  for_each_index(label / "write_order", context.exec, size,
                 WriteOrderAndEnds<Word, Offset, Order>{{items, size}, offsets, problem.order});
  run_scan(label / "offsets", context,
           scan_problem<Offset>(offsets.size,
                                Span<Offset const>{offsets.data, offsets.size, offsets.stride},
                                FartherEnd{}, Inclusive{}, NoHeads{}, offsets));
}

template <class Word, class Exec, class Reader, class Offset, class Order>
void bin_in_words(Label const& label, Context<Exec> const& context, Reader const& reader,
                  Span<Offset> const& offsets, Order const& order) {
  run_binning(label, context, BinProblem<Word, Reader, Offset, Order>{reader, offsets, order},
              [&](auto const& problem) { detail::bin_by_sorting(label, context, problem); });
}

// The usual Order of a BinProblem.
template <class T>
struct StoreIndex {
  using index_type = T;

  Span<T> order;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index position, Index index) const {
    order[position] = static_cast<T>(index);
  }
};

struct KeyCopyScratch {
  static constexpr char const* label = "scansion::scratch::key_copy";
  static constexpr bool fenced_on_return = false;
};

// There is a bin for each offset but the last, and at least one if there are keys. Offset and
// Order::index_type must hold the number of keys and every index. Refuses a key that is no bin.
// With `overwrites_keys`, order() may write where the keys lie. Does not fence.
template <class Exec, class Input, class Offset, class Order>
void bin_indices(Label const& label, Context<Exec> const& context, Input const& input,
                 Span<Offset> const& offsets, Order const& order, bool overwrites_keys = false) {
  using Key = ElementOf<Input>;
  if (input.size == 0)
    return detail::fill(label / "clear_offsets", context.exec, offsets, Offset{0});

  Scratch const copy = is_generated<Input> || overwrites_keys
                           ? take_scratch<KeyCopyScratch>(context, input.size * sizeof(Key))
                           : Scratch{};
  StoredKeys<Key> stored{{copy.as<Key>(), input.size}, offsets.size - 1};
  if constexpr (!is_generated<Input>) {
    if (!overwrites_keys)
      stored.keys = input;
  }

  with_alarm(label, context, stored, [&](Alarm<StoredKeys<Key>> const& alarm) {
    KeyReader<Input, Key> const reader{input, copy.as<Key>(), stored, alarm};
    if constexpr (sizeof(Key) > 4 || sizeof(typename Order::index_type) > 4) {
      if (input.size > UINT32_MAX || stored.bits() > 32)
        return detail::bin_in_words<std::uint64_t>(label, context, reader, offsets, order);
    }
    detail::bin_in_words<std::uint32_t>(label, context, reader, offsets, order);
  });
}

} // namespace scansion::detail
