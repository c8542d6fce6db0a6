// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// An array of fixed-point sums that all threads add to at once, by integer atomics.
//
// Every back end's array of sums has this interface:
//
//   Sums(label, exec, size, scale)   all zero
//   adder().add(i, x, fault)         in a kernel. With a fault other than 0, it notes that instead
//   drain(label, exec, visit, alarm) calls visit(i, number) for each sum, and clears it. Raises the
//                                    alarm with a fault that has been noted
//   put(i, number)                   in a kernel, once, into a sum that nothing has been added to

#include <scansion/backends/common/kokkos/alarm.hpp>
#include <scansion/backends/common/sums/fixed_number.hpp>
#include <scansion/backends/common/tuning.hpp>

namespace scansion::detail {

// On CUDA, Kokkos changes a std::uint64_t in one instruction, but an unsigned long long in a loop
// of compare-and-swap.
KOKKOS_FORCEINLINE_FUNCTION std::uint64_t* as_native(SumWord& word) {
  return reinterpret_cast<std::uint64_t*>(&word);
}

// Returns the old value.
KOKKOS_FORCEINLINE_FUNCTION SumWord add_atomically(SumWord& word, SumWord term) {
  return Kokkos::atomic_fetch_add(as_native(word), std::uint64_t{term});
}

// The words of the sums. A term costs one atomic for each, whose result shows a carry or a wrap.
// Wraps and NaN are rare, so their array is not even read until one has occurred.
template <int Width>
struct AtomicWords {
  using Number = FixedNumber<Width>;

  SumWord*
      words; // word k of all sums, for each k; then their excess; whether there is any; the fault
  Index size;
  FixedScale scale;

  static Index length(Index size) { return (Width + 1) * size + 2; }

  KOKKOS_FORCEINLINE_FUNCTION SumWord& word(int k, Index i) const { return words[k * size + i]; }
  KOKKOS_FORCEINLINE_FUNCTION SumWord& has_excess() const { return word(Width + 1, 0); }
  KOKKOS_FORCEINLINE_FUNCTION SumWord& fault() const { return word(Width + 1, 1); }

  // A call of Kokkos::abort would cost the caller's kernel 20 registers, so that is left to drain.
  KOKKOS_FORCEINLINE_FUNCTION void note_fault(SumWord code) const {
    Kokkos::atomic_fetch_max(as_native(fault()), std::uint64_t{code});
  }

  template <class Fault>
  KOKKOS_FORCEINLINE_FUNCTION void report_fault(Alarm<Fault> const& alarm) const {
    if (SumWord const code = fault(); code != 0) {
      fault() = 0;
      alarm.raise(static_cast<Index>(code));
    }
  }

  // An addition to a top word, which may have wrapped.
  struct Receipt {
    Index i = 0;
    SumWord old = 0;
    SumWord term = 0;
  };

  // The receipt must be given to count_wrap before the kernel ends.
  KOKKOS_FORCEINLINE_FUNCTION Receipt add(Index i, double x) const {
    bool const is_in_range = scale.holds(x);
    if (!is_in_range) {
      Kokkos::atomic_fetch_or(&word(Width, i), SumWord{Number::nan_flag});
      note_excess();
    }
    Number const term = scale.truncate<Width>(is_in_range ? x : 0);
    SumWord top = term.top();
    if constexpr (Width == 2) {
      SumWord const low = add_atomically(word(0, i), term.words[0]) + term.words[0];
      top += low < term.words[0] ? 1 : 0;
    }
    return {i, add_atomically(word(Width - 1, i), top), top};
  }

  KOKKOS_FORCEINLINE_FUNCTION void count_wrap(Receipt const& receipt) const {
    SumWord const sum = receipt.old + receipt.term;
    if (has_top_bit((receipt.old ^ sum) & (receipt.term ^ sum))) {
      add_atomically(word(Width, receipt.i),
                     Number::one_wrap * wrap_of(receipt.old, receipt.term, sum));
      note_excess();
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void put(Index i, Number const& number) const {
    for (int k = 0; k < Width; ++k)
      word(k, i) = number.words[k];
    if (number.excess != 0) {
      word(Width, i) = number.excess;
      note_excess();
    }
  }

  // Leaves zero behind.
  KOKKOS_FORCEINLINE_FUNCTION Number take(Index i) const {
    Number number;
    for (int k = 0; k < Width; ++k)
      number.words[k] = word(k, i);
    if (has_excess() != 0)
      number.excess = word(Width, i);
    if (!number.is_zero())
      for (int k = 0; k < Width; ++k)
        word(k, i) = 0;
    if (number.excess != 0)
      word(Width, i) = 0;
    return number;
  }

private:
  KOKKOS_FORCEINLINE_FUNCTION void note_excess() const {
    Kokkos::atomic_fetch_or(&has_excess(), SumWord{1});
  }
};

// One thread's way into the sums. A GPU's thread waits for an atomic only when it reads the result,
// so it reads each some additions later, and the last ones when it is done.
template <int Width>
class AtomicAdder {
public:
  KOKKOS_FORCEINLINE_FUNCTION explicit AtomicAdder(AtomicWords<Width> const& words)
      : words_(words) {}

  KOKKOS_FORCEINLINE_FUNCTION AtomicAdder(AtomicAdder const& other) : words_(other.words_) {}

  AtomicAdder& operator=(AtomicAdder const&) = delete;

  KOKKOS_FORCEINLINE_FUNCTION ~AtomicAdder() {
    for (auto const& receipt : unread_)
      words_.count_wrap(receipt);
  }

  KOKKOS_FORCEINLINE_FUNCTION void add(Index i, double x, SumWord fault) const {
    if (fault != 0)
      words_.note_fault(fault);
    constexpr int last = tuning::atomics_in_flight - 1;
    words_.count_wrap(unread_[0]);
    for (int k = 0; k < last; ++k)
      unread_[k] = unread_[k + 1];
    unread_[last] = words_.add(fault == 0 ? i : 0, fault == 0 ? x : 0);
  }

private:
  AtomicWords<Width> words_;
  mutable typename AtomicWords<Width>::Receipt unread_[tuning::atomics_in_flight];
};

template <int Width, class Visit, class Fault>
struct DrainSum {
  AtomicWords<Width> sums;
  Visit visit;
  Alarm<Fault> alarm;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if (i == sums.size)
      return sums.report_fault(alarm);
    GradualUnderflow<> const exact;
    visit(i, sums.take(i));
  }
};

template <class Exec, int Width>
class AtomicSums {
public:
  using Adder = AtomicAdder<Width>;

  AtomicSums() = default;

  AtomicSums(Label const& label, Exec const& exec, Index size, FixedScale const& scale)
      : memory_(allocate<SumWord>(exec, "scansion::sums", AtomicWords<Width>::length(size))),
        words_{memory_.data(), size, scale} {
    detail::fill(label / "clear_sums", exec, writable_span(memory_), SumWord{0});
  }

  KOKKOS_FORCEINLINE_FUNCTION Adder adder() const { return Adder(words_); }

  KOKKOS_FUNCTION void put(Index i, FixedNumber<Width> const& number) const {
    words_.put(i, number);
  }

  template <class Visit, class Fault>
  void drain(Label const& label, Exec const& exec, Visit const& visit,
             Alarm<Fault> const& alarm) const {
    for_each_index(label, exec, words_.size + 1,
                   DrainSum<Width, Visit, Fault>{words_, visit, alarm});
  }

private:
  Kokkos::View<SumWord*, typename Exec::memory_space> memory_;
  AtomicWords<Width> words_{};
};

} // namespace scansion::detail
