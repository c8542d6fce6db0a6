// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The fixed-point sums of CPU threads, with the interface of AtomicSums. An atomic costs a CPU as
// much as twenty additions, so each thread adds to a copy of its own.
//
// A copy is cut into blocks, and a thread clears a block when it first adds to it. In a system that
// is sorted in space, each thread touches few blocks, and no others are cleared, read or paged in.
// What a copy cannot take goes to shared words, by atomics: NaN, a term that would wrap, and the
// terms of a thread with no copy.

#include <scansion/backends/common/sums/atomic_sums.hpp>
#include <scansion/backends/host/sums/copy_owners.hpp>
#include <scansion/backends/host/workers.hpp>

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace scansion::detail::host {

inline constexpr int sum_block = 1 << tuning::sum_block_bits;

template <int Width>
struct SharedSums {
  AtomicWords<Width> words;
  int is_used;
};

// One thread's way into the sums.
template <int Width>
struct PrivateAdder {
  using Number = FixedNumber<Width>;

  SumWord* copy; // the words of each sum lie together; null if the thread has none
  bool* touched; // for each block
  SharedSums<Width>* shared;
  FixedScale scale;

  KOKKOS_FORCEINLINE_FUNCTION void add([[maybe_unused]] Index i, [[maybe_unused]] double x,
                                       [[maybe_unused]] SumWord fault) const {
#ifdef SCANSION_DETAIL_HOST_PASS
    if (__builtin_expect(fault != 0, 0))
      note_fault(shared, fault);
    else if (__builtin_expect(!try_to_add(i, x), 0))
      add_slowly(copy, touched, shared, i, x);
#endif
  }

private:
  [[gnu::always_inline]] bool try_to_add(Index i, double x) const {
    if (!touched[i >> tuning::sum_block_bits] || !scale.holds(x))
      return false;
    Number const term = scale.truncate<Width>(x);
    SumWord* const words = copy + i * Width;
    SumWord const low = words[0] + term.words[0];
    auto const addend = static_cast<long long>(term.top() + SumWord{Width == 2 && low < words[0]});
    long long top = 0;
    if (__builtin_add_overflow(static_cast<long long>(words[Width - 1]), addend, &top))
      return false;
    words[0] = low;
    words[Width - 1] = static_cast<SumWord>(top);
    return true;
  }

  // These are static, with arguments that fit registers, so that an adder need not be in memory.
  [[gnu::cold, gnu::noinline]] static void note_fault(SharedSums<Width>* of_all, SumWord fault) {
    of_all->words.note_fault(fault);
  }

  [[gnu::cold, gnu::noinline]] static void
  add_slowly(SumWord* own_copy, bool* own_blocks, SharedSums<Width>* of_all, Index i, double x) {
    if (Index const block = i >> tuning::sum_block_bits;
        own_copy != nullptr && !own_blocks[block]) {
      std::memset(own_copy + block * sum_block * Width, 0, sizeof(SumWord[sum_block * Width]));
      own_blocks[block] = true;
    }
    if (!PrivateAdder{own_copy, own_blocks, of_all, of_all->words.scale}.try_to_add(i, x)) {
      if (load_relaxed(&of_all->is_used) == 0)
        store_relaxed(&of_all->is_used, 1);
      of_all->words.count_wrap(of_all->words.add(i, x));
    }
  }
};

template <class Exec, int Width>
class PrivateSums {
public:
  using Adder = PrivateAdder<Width>;
  using Number = FixedNumber<Width>;

  PrivateSums() = default;

  PrivateSums(Label const& label, Exec const& exec, Index size, FixedScale const& scale)
      : scale_(scale), blocks_(ceil_div(size, sum_block)), row_length_(blocks_ + 2 * cache_line) {
    int const threads = available_threads(exec);
    ScratchLayout layout;
    auto const shared_words = layout.add<SumWord>(AtomicWords<Width>::length(size));
    auto const owners = layout.add<std::uintptr_t>(threads);
    auto const touched = layout.add<bool>((threads + 1) * row_length_);
    auto const zeros = static_cast<Index>(layout.bytes() / sizeof(SumWord));
    auto const shared = layout.add<SharedSums<Width>>(1);
    auto const copies = layout.add<SumWord>(threads * copy_length());

    memory_ = allocate<SumWord>(exec, "scansion::sums", layout.bytes() / sizeof(SumWord));
    detail::fill(label / "clear_sums", exec, Span<SumWord>{memory_.data(), zeros}, SumWord{0});
    Scratch const all{{}, memory_.data()};
    shared_ = new (shared.in(all)) SharedSums<Width>{{shared_words.in(all), size, scale}, 0};
    owners_ = {owners.in(all), threads};
    touched_ = touched.in(all) + row_length_; // after a row for CopyOwners::none, never set
    copies_ = copies.in(all);
  }

  KOKKOS_FORCEINLINE_FUNCTION Adder adder() const {
    int own = CopyOwners::none;
#ifdef SCANSION_DETAIL_HOST_PASS
    own = owners_.own_copy();
#endif
    return {own == CopyOwners::none ? nullptr : copies_ + own * copy_length(),
            touched_ + own * row_length_, shared_, scale_};
  }

  KOKKOS_FUNCTION void put(Index i, Number const& number) const {
    store_relaxed(&shared_->is_used, 1);
    shared_->words.put(i, number);
  }

  template <class Visit, class Fault>
  void drain(Label const& label, Exec const& exec, Visit const& visit,
             Alarm<Fault> const& alarm) const {
    shared_->words.report_fault(alarm);
    Index const threads =
        std::clamp<Index>(blocks_ / tuning::min_sum_blocks_per_thread, 1, available_threads(exec));
    run_shares(label, exec, threads, [&](Index thread) {
      GradualUnderflow<> const exact;
      for (Index block = blocks_ * thread / threads; block < blocks_ * (thread + 1) / threads;)
        drain_block(block++, visit);
    });
  }

private:
  KOKKOS_FUNCTION Index copy_length() const {
    return blocks_ * sum_block * Width;
  }

  Number part_of(int copy, Index i) const {
    Number part;
    std::memcpy(part.words, copies_ + copy * copy_length() + i * Width, sizeof part.words);
    return part;
  }

  // Whether the copy has touched the block. From now on it has not.
  bool take_block(int copy, Index block) const {
    bool& touched = touched_[copy * row_length_ + block];
    return touched && std::exchange(touched, false);
  }

  // The visitor is a copy, which no store to a total can change.
  template <class Visit>
  void drain_block(Index block, Visit const visit) const {
    Range const range = piece(block, sum_block, shared_->words.size);
    RawArray<Number, sum_block> sums;
    bool has_sums = shared_->is_used != 0;
    if (has_sums)
      for (Index k = 0; k < range.size(); ++k)
        sums[k] = shared_->words.take(range.begin + k);

    for (int copy = 0; copy < owners_.count; ++copy) {
      if (!take_block(copy, block))
        continue;
      if (std::exchange(has_sums, true))
        for (Index k = 0; k < range.size(); ++k)
          sums[k] += part_of(copy, range.begin + k);
      else
        for (Index k = 0; k < range.size(); ++k)
          sums[k] = part_of(copy, range.begin + k);
    }
    for (Index k = 0; k < range.size(); ++k)
      visit(range.begin + k, has_sums ? sums[k] : Number{});
  }

  Kokkos::View<SumWord*, typename Exec::memory_space> memory_;
  FixedScale scale_;
  Index blocks_ = 0;
  Index row_length_ = 0; // of `touched_`, whose rows share no cache line
  SharedSums<Width>* shared_ = nullptr;
  CopyOwners owners_{};
  bool* touched_ = nullptr;
  SumWord* copies_ = nullptr;
};

} // namespace scansion::detail::host
