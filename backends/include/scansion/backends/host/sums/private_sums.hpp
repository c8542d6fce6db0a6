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

namespace scansion::detail::host {

inline constexpr int sum_block = 1 << tuning::sum_block_bits;

// One thread's way into the sums.
template <int Width>
struct PrivateAdder {
  using Number = FixedNumber<Width>;

  SumWord* copy; // the words of each sum lie together; null if the thread has none
  bool* touched; // for each block
  AtomicWords<Width> shared;
  int* uses_shared;

  KOKKOS_FORCEINLINE_FUNCTION void add([[maybe_unused]] Index i, [[maybe_unused]] double x) const {
#ifdef SCANSION_DETAIL_HOST_PASS
    if (__builtin_expect(!try_to_add(i, x), 0))
      add_slowly(*this, i, x);
#endif
  }

private:
  [[gnu::always_inline]] bool try_to_add(Index i, double x) const {
    if (!touched[i >> tuning::sum_block_bits] || !shared.scale.holds(x))
      return false;
    Number const term = shared.scale.template truncate<Width>(x);
    SumWord* const words = copy + i * Width;
    SumWord const low = words[0] + term.words[0];
    auto const addend = static_cast<long long>(term.top() + (Width == 2 && low < words[0] ? 1 : 0));
    long long top = 0;
    if (__builtin_add_overflow(static_cast<long long>(words[Width - 1]), addend, &top))
      return false;
    words[0] = low;
    words[Width - 1] = static_cast<SumWord>(top);
    return true;
  }

  // By value, so that the caller's adder can stay in registers.
  [[gnu::cold, gnu::noinline]] static void add_slowly(PrivateAdder adder, Index i, double x) {
    if (Index const block = i >> tuning::sum_block_bits;
        adder.copy != nullptr && !adder.touched[block]) {
      std::fill_n(adder.copy + block * sum_block * Width, sum_block * Width, 0);
      adder.touched[block] = true;
    }
    if (!adder.try_to_add(i, x)) {
      if (load_relaxed(adder.uses_shared) == 0)
        store_relaxed(adder.uses_shared, 1);
      adder.shared.add(i, x);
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
      : blocks_(ceil_div(size, sum_block)), row_length_(blocks_ + 2 * cache_line) {
    int const threads = available_threads(exec);
    ScratchLayout layout;
    auto const shared = layout.add<SumWord>(AtomicWords<Width>::length(size));
    auto const uses_shared = layout.add<int>(1);
    auto const owners = layout.add<std::uintptr_t>(threads);
    auto const touched = layout.add<bool>((threads + 1) * row_length_);
    auto const zeros = static_cast<Index>(layout.bytes() / sizeof(SumWord));
    auto const copies = layout.add<SumWord>(threads * copy_length());

    memory_ = allocate<SumWord>(exec, "scansion::sums", layout.bytes() / sizeof(SumWord));
    detail::fill(label / "clear_sums", exec, Span<SumWord>{memory_.data(), zeros}, SumWord{0});
    Scratch const all{{}, memory_.data()};
    shared_ = {shared.in(all), size, scale};
    uses_shared_ = uses_shared.in(all);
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
            touched_ + own * row_length_, shared_, uses_shared_};
  }

  KOKKOS_FUNCTION void put(Index i, Number const& number) const {
    store_relaxed(uses_shared_, 1);
    shared_.put(i, number);
  }

  template <class Visit>
  void drain(Label const& label, Exec const& exec, Visit const& visit) const {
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

  template <class Visit>
  void drain_block(Index block, Visit const& visit) const {
    Range const range = piece(block, sum_block, shared_.size);
    Number sums[sum_block];
    if (*uses_shared_ != 0)
      for (Index k = 0; k < range.size(); ++k)
        sums[k] = shared_.take(range.begin + k);

    for (int copy = 0; copy < owners_.count; ++copy) {
      if (bool& touched = touched_[copy * row_length_ + block]; touched) {
        touched = false;
        SumWord const* words = copies_ + copy * copy_length() + range.begin * Width;
        for (Number& sum : sums) {
          Number part;
          for (SumWord& word : part.words)
            word = *words++;
          sum += part;
        }
      }
    }
    for (Index k = 0; k < range.size(); ++k)
      visit(range.begin + k, sums[k]);
  }

  Kokkos::View<SumWord*, typename Exec::memory_space> memory_;
  Index blocks_ = 0;
  Index row_length_ = 0; // of `touched_`, whose rows share no cache line
  AtomicWords<Width> shared_{};
  int* uses_shared_ = nullptr;
  CopyOwners owners_{};
  bool* touched_ = nullptr;
  SumWord* copies_ = nullptr;
};

} // namespace scansion::detail::host
