// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The check that counts are not negative, and that their sums fit the type of the offsets.
//
// Integer sums wrap. So either fault shows as a fall from one offset to the next, and the first
// fall lies at the first bad count: 3, -5, 4 gives the offsets 0, 3, -2, 2.

#include <scansion/backends/common/kokkos/alarm.hpp>
#include <scansion/detail/scan/inputs.hpp>
#include <scansion/detail/support/conversions.hpp>

namespace scansion::detail {

// The Fault. Its number holds the index of the count, and then the reason.
template <class Offset>
struct BadCount {
  enum Reason { Negative, NotWhole, TooLarge, Reasons };

  KOKKOS_FUNCTION static Index number(Index i, Reason reason) { return i * Reasons + reason; }

  KOKKOS_FUNCTION void explain(Sentence& out, Index number) const {
    Index const i = number / Reasons;
    if (number % Reasons == TooLarge)
      explain_large_sum(out, "counts(", i, ")");
    else
      out.add("counts(", i, ") is ",
              number % Reasons == Negative ? "negative" : "not a whole number");
  }

  template <class... Place>
  KOKKOS_FUNCTION static void explain_large_sum([[maybe_unused]] Sentence& out,
                                                [[maybe_unused]] Place const&... place) {
    if constexpr (is_integer<Offset>)
      out.add("the sum up to ", place..., " passes ", Offset{highest<Offset>},
              ", the most that the type of offsets holds");
  }
};

// Whether a count may lose more than its sign when it becomes an Offset. No fall would show that.
template <class Offset, class Count>
inline constexpr bool may_lose_digits = may_not_fit<Offset, Count> &&
                                        (!is_integer<Underlying<Count>> ||
                                         sizeof(Count) > sizeof(Offset));

// A source that checks such counts as it reads them.
template <class Offset, class Source>
struct NarrowedCounts : CostLike<Source> {
  Source counts;
  Alarm<BadCount<Offset>> alarm;

  KOKKOS_FORCEINLINE_FUNCTION Offset operator[](Index i) const {
    auto const count = static_cast<Count>(counts[i]);
    if (!is_valid(count))
      alarm.raise(Fault::number(i, reason_against(count)));
    return static_cast<Offset>(std::is_integral_v<Count> || is_valid(count) ? count : 0);
  }

private:
  using Fault = BadCount<Offset>;
  using Count = Underlying<ElementOf<Source>>;

  KOKKOS_FORCEINLINE_FUNCTION static bool is_valid(Count count) {
    if constexpr (std::is_integral_v<Count>)
      return wrapping(count) <= static_cast<std::make_unsigned_t<Offset>>(highest<Offset>);
    else
      return detail::fits<Offset>(count) && !is_negative(count);
  }

  KOKKOS_FUNCTION static typename Fault::Reason reason_against(Count count) {
    if (is_negative(count))
      return Fault::Negative;
    return count >= static_cast<Count>(highest<Offset>) ? Fault::TooLarge : Fault::NotWhole;
  }
};

template <class Offset, class Source>
auto counts_as(Source const& counts, [[maybe_unused]] Alarm<BadCount<Offset>> const& alarm) {
  if constexpr (may_lose_digits<Offset, ElementOf<Source>>)
    return NarrowedCounts<Offset, Source>{{}, counts, alarm};
  else
    return counts;
}

// The form of an exclusive sum whose results must not fall: see forms.hpp.
template <class Offset, class Count>
struct RisingFrom : ExclusiveFrom<Offset> {
  static constexpr bool must_rise = true;

  Alarm<BadCount<Offset>> alarm;

  // A negative count need not make unsigned offsets fall: 3 + -5 gives 2^32 - 2.
  KOKKOS_FORCEINLINE_FUNCTION static bool falls(Offset before, Offset after) {
    return after < before || (std::is_unsigned_v<Offset> && is_negative_count(before, after));
  }

  KOKKOS_FORCEINLINE_FUNCTION void refuse_fall(Index i, Offset before, Offset after) const {
    using Fault = BadCount<Offset>;
    alarm.raise(
        Fault::number(i, is_negative_count(before, after) ? Fault::Negative : Fault::TooLarge));
  }

private:
  KOKKOS_FORCEINLINE_FUNCTION static bool is_negative_count(Offset before, Offset after) {
    return std::is_signed_v<Underlying<Count>> && !may_lose_digits<Offset, Count> &&
           has_top_bit(static_cast<Offset>(wrapping(after) - wrapping(before)));
  }
};

} // namespace scansion::detail
