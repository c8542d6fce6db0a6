// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Binning on CPU threads for keys that jump about among many bins.
//
// A bucket is a range of bins. Each thread counts its share of the keys by bucket, and then moves
// them there. Then each bucket is small enough for one thread's cache, and that thread sorts it
// into its bins.

#include <scansion/backends/host/sort/key_shares.hpp>

#include <algorithm>
#include <utility>

namespace scansion::detail::host {

template <class Exec, class Problem>
class BinningByBuckets {
public:
  BinningByBuckets(Context<Exec> const& context, KeyShares<Exec> const& shares,
                   Problem const& problem)
      : shares_(shares), problem_(problem), shift_(bits_within_bucket()),
        buckets_(((problem.num_bins() - 1) >> shift_) + 1),
        row_length_(buckets_ + 2 * cache_line / sizeof(Word)) {
    ScratchLayout layout;
    auto const cursors = layout.add<Word>(shares.threads * row_length_);
    auto const starts = layout.add<Word>(buckets_ + 1);
    auto const items = layout.add<Item>(problem.size());
    memory_ = take_scratch<BinScratch>(context, layout.bytes());
    cursors_ = cursors.in(memory_);
    starts_ = starts.in(memory_);
    items_ = items.in(memory_);
  }

  void run(Label const& label) const {
    shares_.run(label / "count_keys", [&](Index thread, Range keys) { count(thread, keys); });
    find_starts();
    shares_.run(label / "fill_buckets", [&](Index thread, Range keys) { place(thread, keys); });
    problem_.offsets[0] = 0;
    shares_.run(label / "sort_buckets", [&](Index thread, Range /*keys*/) {
      for (Index bucket = first_bucket(thread), end = first_bucket(thread + 1); bucket < end;)
        sort_bucket(bucket++);
    });
  }

private:
  using Word = typename Problem::word_type;
  using Item = typename Problem::Item;
  using Offset = typename Problem::offset_type;

  int bits_within_bucket() const {
    Index const bins = problem_.num_bins();
    Index const wanted = greater(shares_.threads * tuning::min_buckets_per_thread,
                                 (problem_.size() + bins) / tuning::keys_per_bucket);
    return bit_width((bins - 1) / lesser(wanted, tuning::max_buckets));
  }

  void count(Index thread, Range keys) const {
    Word* const counts = cursors_ + thread * row_length_;
    std::fill_n(counts, buckets_, 0);
    auto const reader = problem_.reader;
    int const shift = shift_;
    for (Index i = keys.begin; i < keys.end; ++i)
      ++counts[reader.key_of(i, reader.load(i)) >> shift];
  }

  // Within a bucket, the threads' keys follow each other in order. That keeps the sort stable.
  void find_starts() const {
    Word position = 0;
    for (Index bucket = 0; bucket < buckets_; ++bucket) {
      starts_[bucket] = position;
      for (Index thread = 0; thread < shares_.threads; ++thread)
        position += std::exchange(cursors_[thread * row_length_ + bucket], position);
    }
    starts_[buckets_] = position;
  }

  void place(Index thread, Range keys) const {
    Word* const cursors = cursors_ + thread * row_length_;
    Item* const items = items_;
    auto const stored = problem_.reader.stored;
    int const shift = shift_;
    for (Index i = keys.begin; i < keys.end; ++i) {
      Item const item = stored.template item<Word>(i);
      items[cursors[static_cast<Index>(item.key) >> shift]++] = item;
    }
  }

  // Threads get equal sums of keys and bins.
  Index first_bucket(Index thread) const {
    Index const work = problem_.size() + (buckets_ << shift_);
    auto const comes_earlier = [&](Word const& start) {
      Index const bins_before = (&start - starts_) << shift_;
      return (static_cast<Index>(start) + bins_before) * shares_.threads < work * thread;
    };
    return std::partition_point(starts_, starts_ + buckets_, comes_earlier) - starts_;
  }

  // The offset after each bin first counts it, then runs through it, and so ends at its end.
  void sort_bucket(Index bucket) const {
    Range const bins = piece(bucket, Index{1} << shift_, problem_.num_bins());
    Span<Offset> const cursors{&problem_.offsets[1], problem_.num_bins(), problem_.offsets.stride};
    Item const* const first = items_ + starts_[bucket];
    Item const* const last = items_ + starts_[bucket + 1];
    auto const order = problem_.order;

    for (Index bin = bins.begin; bin < bins.end; ++bin)
      cursors[bin] = 0;
    for (Item const* item = first; item != last; ++item)
      ++cursors[item->key];
    auto position = static_cast<Offset>(starts_[bucket]);
    for (Index bin = bins.begin; bin < bins.end; ++bin)
      position += std::exchange(cursors[bin], position);
    for (Item const* item = first; item != last; ++item)
      order(cursors[item->key]++, item->index);
  }

  KeyShares<Exec> const& shares_;
  Problem const& problem_;
  int shift_; // from a bin to its bucket
  Index buckets_;
  Index row_length_;
  Scratch memory_;
  Word* cursors_; // a row for each thread, on cache lines of its own
  Word* starts_;  // of the buckets
  Item* items_;   // by bucket
};

} // namespace scansion::detail::host
