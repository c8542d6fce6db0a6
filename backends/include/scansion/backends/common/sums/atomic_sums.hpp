// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// An array of fixed-point sums that all threads add to at once, by integer atomics.
//
// Every back end's array of sums has this interface:
//
//   Sums(label, exec, size, scale)   all zero
//   adder().add(i, x)                in a kernel
//   drain(label, exec, visit)        calls visit(i, number) for each sum, and clears it
//   put(i, number)                   in a kernel, once, into a sum that nothing has been added to

#include <scansion/backends/common/kokkos/loops.hpp>
#include <scansion/backends/common/sums/fixed_number.hpp>

namespace scansion::detail {

// The words of the sums. A term costs one atomic for each, whose result shows a carry or a wrap.
// Wraps and NaN are rare, so their array is not even read until one has occurred.
template <int Width>
struct AtomicWords {
  using Number = FixedNumber<Width>;

  SumWord* words; // word k of all sums, for each k; then their excess; then whether there is any
  Index size;
  FixedScale scale;

  static Index length(Index size) { return (Width + 1) * size + 1; }

  KOKKOS_FORCEINLINE_FUNCTION SumWord& word(int k, Index i) const { return words[k * size + i]; }
  KOKKOS_FORCEINLINE_FUNCTION SumWord& has_excess() const { return word(Width + 1, 0); }

  KOKKOS_FORCEINLINE_FUNCTION void add(Index i, double x) const {
    if (!scale.holds(x)) {
      Kokkos::atomic_fetch_or(&word(Width, i), SumWord{Number::nan_flag});
      return note_excess();
    }
    Number const term = scale.truncate<Width>(x);
    SumWord top = term.top();
    if constexpr (Width == 2) {
      SumWord const low = Kokkos::atomic_fetch_add(&word(0, i), term.words[0]) + term.words[0];
      top += low < term.words[0] ? 1 : 0;
      if (top == 0)
        return;
    }
    SumWord const old = Kokkos::atomic_fetch_add(&word(Width - 1, i), top);
    if (SumWord const wrap = wrap_of(old, top, old + top); wrap != 0) {
      Kokkos::atomic_fetch_add(&word(Width, i), Number::one_wrap * wrap);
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

template <int Width, class Visit>
struct DrainSum {
  AtomicWords<Width> sums;
  Visit visit;

  KOKKOS_FUNCTION void operator()(Index i) const {
    GradualUnderflow<> const exact;
    visit(i, sums.take(i));
  }
};

template <class Exec, int Width>
class AtomicSums {
public:
  using Adder = AtomicWords<Width>;

  AtomicSums() = default;

  AtomicSums(Label const& label, Exec const& exec, Index size, FixedScale const& scale)
      : memory_(allocate<SumWord>(exec, "scansion::sums", Adder::length(size))), words_{
                                                                                     memory_.data(),
                                                                                     size, scale} {
    detail::fill(label / "clear_sums", exec, writable_span(memory_), SumWord{0});
  }

  KOKKOS_FORCEINLINE_FUNCTION Adder const& adder() const { return words_; }

  KOKKOS_FUNCTION void put(Index i, FixedNumber<Width> const& number) const {
    words_.put(i, number);
  }

  template <class Visit>
  void drain(Label const& label, Exec const& exec, Visit const& visit) const {
    for_each_index(label, exec, words_.size, DrainSum<Width, Visit>{words_, visit});
  }

private:
  Kokkos::View<SumWord*, typename Exec::memory_space> memory_;
  Adder words_{};
};

} // namespace scansion::detail
