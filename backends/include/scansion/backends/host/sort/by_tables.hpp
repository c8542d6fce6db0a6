// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Binning on CPU threads for few bins, or for keys that are nearly sorted.
//
// Each thread counts its share of the keys in a table of all bins. The counts become cursors, and
// the thread then writes each index straight to its place. A table is cut into blocks, and those
// that a thread's keys do not reach are neither cleared nor read.

#include <scansion/backends/host/sort/key_shares.hpp>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace scansion::detail::host {

template <class Exec, class Problem>
class BinningByTables {
public:
  BinningByTables(Context<Exec> const& context, KeyShares<Exec> const& shares,
                  Problem const& problem)
      : shares_(shares), problem_(problem), blocks_(ceil_div(problem.num_bins(), block_size)),
        row_length_(blocks_ * (block_size + 1) + 2 * cache_line / sizeof(Word)) {
    ScratchLayout layout;
    auto const rows = layout.add<Word>(shares.threads * row_length_);
    auto const starts = layout.add<Word>(blocks_);
    memory_ = take_scratch<BinScratch>(context, layout.bytes());
    rows_ = rows.in(memory_);
    starts_ = starts.in(memory_);
  }

  void run(Label const& label) const {
    shares_.run(label / "count_keys", [&](Index thread, Range keys) { count(thread, keys); });
    find_starts();
    Index const threads = std::clamp<Index>(blocks_ / 2, 1, shares_.threads);
    run_shares(label / "offsets", shares_.exec, threads, [&](Index thread) {
      for (Index block = blocks_ * thread / threads; block < blocks_ * (thread + 1) / threads;)
        make_cursors(block++);
    });
    problem_.offsets[problem_.num_bins()] = static_cast<Offset>(problem_.size());
    shares_.run(label / "place_keys", [&](Index thread, Range keys) { place(thread, keys); });
  }

private:
  using Word = typename Problem::word_type;
  using Offset = typename Problem::offset_type;

  static constexpr Index block_size = Index{1} << tuning::bin_block_bits;

  // A thread's row holds its table, and then how many of its keys each block has.
  Word* table_of(Index thread) const { return rows_ + thread * row_length_; }
  Word* block_counts_of(Index thread) const { return table_of(thread) + blocks_ * block_size; }

  void count(Index thread, Range keys) const {
    Word* const table = table_of(thread);
    Word* const in_block = block_counts_of(thread);
    std::fill_n(in_block, blocks_, 0);
    auto const reader = problem_.reader;
    for (Index i = keys.begin; i < keys.end; ++i) {
      Index const bin = reader.key_of(i, reader.load(i));
      if (Index const block = bin >> tuning::bin_block_bits; in_block[block] == 0) {
        std::fill_n(table + block * block_size, block_size, 0);
        in_block[block] = 1;
      }
      ++table[bin];
    }
    for (Index block = 0; block < blocks_; ++block)
      if (Word const* const first = table + block * block_size; in_block[block] != 0)
        in_block[block] = std::accumulate(first, first + block_size, Word{0});
  }

  void find_starts() const {
    std::fill_n(starts_, blocks_, 0);
    for (Index thread = 0; thread < shares_.threads; ++thread)
      std::transform(starts_, starts_ + blocks_, block_counts_of(thread), starts_, std::plus<>{});
    for (Word block = 0, position = 0; block < static_cast<Word>(blocks_); ++block)
      position += std::exchange(starts_[block], position);
  }

  // Within a bin, the threads' keys follow each other in order. That keeps the sort stable.
  void make_cursors(Index block) const {
    Range const bins = piece(block, block_size, problem_.num_bins());
    auto const for_each_table = [&](auto const& visit) {
      for (Index thread = 0; thread < shares_.threads; ++thread)
        if (block_counts_of(thread)[block] != 0)
          for (Index k = 0; k < block_size; ++k)
            visit(k, table_of(thread)[bins.begin + k]);
    };
    Word next[block_size] = {};
    for_each_table([&](Index k, Word count) { next[k] += count; });
    Word position = starts_[block];
    for (Index k = 0; k < bins.size(); ++k) {
      problem_.offsets[bins.begin + k] = static_cast<Offset>(position);
      position += std::exchange(next[k], position);
    }
    for_each_table([&](Index k, Word& count) { next[k] += std::exchange(count, next[k]); });
  }

  void place(Index thread, Range keys) const {
    Word* const cursors = table_of(thread);
    auto const stored = problem_.reader.stored;
    auto const order = problem_.order;
    for (Index i = keys.begin; i < keys.end; ++i)
      order(cursors[stored.bin_of(stored.keys[i])]++, i);
  }

  KeyShares<Exec> const& shares_;
  Problem const& problem_;
  Index blocks_;
  Index row_length_;
  Scratch memory_;
  Word* rows_;
  Word* starts_; // of the blocks
};

} // namespace scansion::detail::host
