// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Binning on CPU threads, with no atomics.
//
// A bucket is a range of bins. Each thread counts its share of the keys by bucket, and then moves
// them there. Then each bucket is small enough for one thread's cache, and that thread sorts it
// into its bins. If the bins are few, each is a bucket, and the last step falls away.

#include <scansion/backends/common/sort/bin_problem.hpp>
#include <scansion/backends/host/workers.hpp>

#include <algorithm>
#include <utility>

namespace scansion::detail::host {

template <class Exec, class Problem>
class Binning {
public:
  Binning(Context<Exec> const& context, Problem const& problem)
      : exec_(context.exec), problem_(problem),
        threads_(std::clamp<Index>((problem.size() + problem.num_bins() / 4) /
                                       tuning::min_keys_per_thread,
                                   1, available_threads(exec_))),
        shift_(bits_within_bucket()), buckets_(((problem.num_bins() - 1) >> shift_) + 1),
        row_length_(buckets_ + 2 * cache_line / sizeof(Word)) {
    ScratchLayout layout;
    auto const cursors = layout.add<Word>(threads_ * row_length_);
    auto const starts = layout.add<Word>(buckets_ + 1);
    auto const items = layout.add<Item>(shift_ > 0 ? problem.size() : 0);
    memory_ = take_scratch<BinScratch>(context, layout.bytes());
    cursors_ = cursors.in(memory_);
    starts_ = starts.in(memory_);
    items_ = items.in(memory_);
  }

  void run(Label const& label) const {
    on_each_thread(label / "count_keys", [&](Index thread) { count(thread); });
    find_starts();
    if (shift_ == 0) {
      for (Index bin = 0; bin <= buckets_; ++bin)
        problem_.offsets[bin] = static_cast<Offset>(starts_[bin]);
      on_each_thread(label / "place_keys", [&](Index thread) {
        place(thread, [order = problem_.order](Index to, Item item) { order(to, item.index); });
      });
    } else {
      problem_.offsets[0] = 0;
      on_each_thread(label / "fill_buckets", [&](Index thread) {
        place(thread, [items = items_](Index to, Item item) { items[to] = item; });
      });
      on_each_thread(label / "sort_buckets", [&](Index thread) {
        for (Index bucket = first_bucket(thread), end = first_bucket(thread + 1); bucket < end;)
          sort_bucket(bucket++);
      });
    }
  }

private:
  using Word = typename Problem::word_type;
  using Item = typename Problem::Item;
  using Offset = std::remove_reference_t<decltype(std::declval<Problem>().offsets[0])>;

  int bits_within_bucket() const {
    Index const bins = problem_.num_bins();
    if (bins <= (threads_ == 1 ? tuning::max_bins_in_cache : tuning::max_buckets))
      return 0;
    Index const wanted = greater(threads_ * tuning::min_buckets_per_thread,
                                 (problem_.size() + bins) / tuning::keys_per_bucket);
    return bit_width((bins - 1) / lesser(wanted, tuning::max_buckets));
  }

  template <class Body>
  void on_each_thread(Label const& label, Body const& body) const {
    run_shares(label, exec_, threads_, body);
  }

  Range share(Index thread) const {
    return {problem_.size() * thread / threads_, problem_.size() * (thread + 1) / threads_};
  }

  void count(Index thread) const {
    Word* const counts = cursors_ + thread * row_length_;
    std::fill_n(counts, buckets_, 0);
    auto const& reader = problem_.reader;
    int const shift = shift_;
    for (Index i = share(thread).begin, end = share(thread).end; i < end; ++i)
      ++counts[reader.key_of(i, reader.load(i)) >> shift];
  }

  // Within a bucket, the threads' keys follow each other in order. That keeps the sort stable.
  void find_starts() const {
    Word position = 0;
    for (Index bucket = 0; bucket < buckets_; ++bucket) {
      starts_[bucket] = position;
      for (Index thread = 0; thread < threads_; ++thread)
        position += std::exchange(cursors_[thread * row_length_ + bucket], position);
    }
    starts_[buckets_] = position;
  }

  template <class Store>
  void place(Index thread, Store const store) const {
    Word* const cursors = cursors_ + thread * row_length_;
    auto const stored = problem_.reader.stored;
    int const shift = shift_;
    for (Index i = share(thread).begin, end = share(thread).end; i < end; ++i) {
      Item const item = stored.template item<Word>(i);
      store(cursors[static_cast<Index>(item.key) >> shift]++, item);
    }
  }

  // Threads get equal sums of keys and bins. Keys that were nearly sorted stay with their thread.
  Index first_bucket(Index thread) const {
    Index const work = problem_.size() + (buckets_ << shift_);
    return first_passing(Range{0, buckets_}, [&](Index bucket) {
      return (static_cast<Index>(starts_[bucket]) + (bucket << shift_)) * threads_ >= work * thread;
    });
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

  Exec const& exec_;
  Problem const& problem_;
  Index threads_;
  int shift_; // from a bin to its bucket
  Index buckets_;
  Index row_length_;
  Scratch memory_;
  Word* cursors_; // a row for each thread, on cache lines of its own
  Word* starts_;  // of the buckets
  Item* items_;   // by bucket
};

} // namespace scansion::detail::host
