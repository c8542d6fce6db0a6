// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Binning for devices with no sort of their own, when most bins are small.
//
// Atomics count each bin and give its items their slots, in any order. Then each bin is sorted by
// index: an item's place is the number of smaller ones. That is quadratic, so a large bin is sorted
// by merging instead, 64 runs into one in each round:
//
//   round 0   runs of 1     finishes the bins of up to 64 items
//   round 1   runs of 64    finishes those of up to 4,096
//
// The host does not know how large the bins are. It launches all rounds, and those that have no
// work return at once.

#include <scansion/backends/common/sort/bin_problem.hpp>
#include <scansion/backends/select.hpp>

namespace scansion::detail {

inline constexpr int merged_runs = 64;
inline constexpr int item_words = 2; // of a KeyedIndex, in which the first round finds its indices

template <class Word, class Reader>
struct TakeSlot {
  Reader reader;
  Word* counts;
  Word* slots;

  KOKKOS_FUNCTION void operator()(Index i) const {
    slots[i] = Kokkos::atomic_fetch_add(counts + reader.key_of(i, reader.load(i)), Word{1});
  }
};

template <class Word, class Stored, class Offset>
struct PlaceInSlot {
  Stored stored;
  Span<Offset> offsets;
  Word const* slots;
  KeyedIndex<Word>* items;

  KOKKOS_FUNCTION void operator()(Index i) const {
    auto const item = stored.template item<Word>(i);
    items[static_cast<Index>(offsets[item.key]) + slots[i]] = item;
  }
};

template <class Word, class Offset, class Order>
struct MergeRuns {
  Span<Word> keys; // by position, which merging leaves as they are
  Span<Word> from; // the indices
  Span<Word> to;
  Span<Offset> offsets;
  Order order;
  Word* has_work; // a flag for this round, and one for the next
  Index run;
  Index workers;

  KOKKOS_FUNCTION void operator()(Index worker) const {
    if (run > 1 && has_work[0] == 0)
      return;
    for (Index position = worker; position < from.size; position += workers)
      move(position);
  }

  KOKKOS_FUNCTION void move(Index position) const {
    auto const key = static_cast<Index>(keys[position]);
    Range const bin{static_cast<Index>(offsets[key]), static_cast<Index>(offsets[key + 1])};
    if (run > 1 && bin.size() <= run)
      return;
    Word const index = from[position];
    Index const merged = run * merged_runs;
    if (bin.size() <= merged)
      return order(place_in(bin, index), static_cast<Index>(index));
    Index const first = position - (position - bin.begin) % merged;
    to[place_in({first, lesser(first + merged, bin.end)}, index)] = index;
    if (position == bin.begin)
      Kokkos::atomic_fetch_or(has_work + 1, Word{1});
  }

  // Where `index` goes when the sorted runs of `part` are merged.
  KOKKOS_FUNCTION Index place_in(Range part, Word index) const {
    if (run == 1) {
      Word const* const others = &from[part.begin];
      auto const count = static_cast<int>(part.size());
      int smaller = 0;
      for (int k = 0; k < count; ++k)
        smaller += others[k * item_words] < index ? 1 : 0;
      return part.begin + smaller;
    }
    Index place = part.begin;
    for (Index first = part.begin; first < part.end; first += run)
      place +=
          detail::lower_bound(from, Range{first, lesser(first + run, part.end)}, index) - first;
    return place;
  }
};

template <class Exec, class Word, class Reader, class Offset, class Order>
void bin_by_atomics(Label const& label, Context<Exec> const& context,
                    BinProblem<Word, Reader, Offset, Order> const& problem) {
  constexpr Index max_rounds = 11; // for 2^64 items
  Exec const& exec = context.exec;
  Index const size = problem.size();
  Span<Offset> const offsets = problem.offsets;
  ScratchLayout layout;
  auto const item_array = layout.add<KeyedIndex<Word>>(size);
  auto const slot_array = layout.add<Word>(size);
  auto const zero_array = layout.add<Word>(offsets.size + max_rounds + 1);
  Scratch const memory = take_scratch<BinScratch>(context, layout.bytes());
  KeyedIndex<Word>* const items = item_array.in(memory);
  Word* const slots = slot_array.in(memory);
  Word* const counts = zero_array.in(memory);

  detail::fill(label / "clear_counts", exec, Span<Word>{counts, offsets.size + max_rounds + 1},
               Word{0});
  for_each_index(label / "take_slots", exec, size,
                 TakeSlot<Word, Reader>{problem.reader, counts, slots});
  run_scan(label / "offsets", context,
           scan_problem<Offset>(offsets.size, Span<Word const>{counts, offsets.size}, Add{},
                                ExclusiveFrom<Offset>{0}, NoHeads{}, offsets));
  for_each_index(label / "place_in_slots", exec, size,
                 PlaceInSlot<Word, decltype(Reader::stored), Offset>{problem.reader.stored, offsets,
                                                                     slots, items});

  MergeRuns<Word, Offset, Order> round{{&items->key, size, item_words},
                                       {&items->index, size, item_words},
                                       {slots, size},
                                       offsets,
                                       problem.order,
                                       counts + offsets.size,
                                       1,
                                       size};
  do {
    for_each_index(label / "merge_runs", exec, round.workers, round);
    std::swap(round.from, round.to);
    ++round.has_work;
    round.run *= merged_runs;
    round.workers = lesser(size, tuning::merging_workers);
  } while (round.run < size);
}

} // namespace scansion::detail
