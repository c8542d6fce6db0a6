// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Terms for scattered sums, and their totals by a serial loop over 128-bit integers.

#include "support/spaces.hpp"

#include <scansion/accumulator.hpp>

#include <cmath>
#include <random>

namespace scansion::test {

struct Term {
  int at[3];
  double value;
};

// Values below 2^-5 that span 60 powers of two, so that one word must round the smaller ones.
inline std::vector<Term> random_terms(Index count, int rows, int columns = 1, int layers = 1) {
  std::mt19937_64 random(count);
  auto const below = [&](int end) { return static_cast<int>(random() % end); };
  std::vector<Term> terms(count);
  for (Term& term : terms)
    term = {{below(rows), below(columns), below(layers)},
            std::ldexp(static_cast<double>(random() >> 11) - 0x1p52, -57 - below(60))};
  return terms;
}

// The exact sum of the terms, each cut to a multiple of 2^unit, and then rounded once. place(term)
// is the position of its total.
template <class Place>
std::vector<double> exact_totals(std::vector<Term> const& terms, Index size, int unit,
                                 Place const& place) {
  __extension__ using Wide = __int128;
  std::vector<Wide> sums(size);
  for (Term const& term : terms)
    sums[place(term)] += static_cast<Wide>(std::ldexp(term.value, -unit));
  std::vector<double> totals(size);
  for (Index i = 0; i < size; ++i)
    totals[i] = std::ldexp(static_cast<double>(sums[i]), unit);
  return totals;
}

inline std::vector<double> exact_totals(std::vector<Term> const& terms, Index size, int unit) {
  return exact_totals(terms, size, unit, [](Term const& term) { return term.at[0]; });
}

// A thread adds a run of terms. It subtracts the first with its sign changed, through an access of
// its own, which must come to the same.
template <int Rank, class Sums>
struct AddRunOfTerms {
  static constexpr Index length = 6;

  Sums sums;
  Term const* terms;
  Index count;

  KOKKOS_FUNCTION void operator()(Index run) const {
    Term const& first = terms[run * length];
    auto const sum = sum_at(sums.access(), first.at);
    sum -= -first.value;
    auto const access = sums.access();
    for (Index k = run * length + 1; k < (run + 1) * length && k < count; ++k)
      sum_at(access, terms[k].at) += terms[k].value;
  }

  template <class Access>
  KOKKOS_FUNCTION static auto sum_at(Access&& access, int const* at) {
    if constexpr (Rank == 1)
      return static_cast<Access&&>(access)[at[0]];
    else if constexpr (Rank == 2)
      return static_cast<Access&&>(access)(at[0], at[1]);
    else
      return static_cast<Access&&>(access)(at[0], at[1], at[2]);
  }
};

template <int Rank, class Exec, int Words>
void add_terms(Accumulator<Rank, Exec, Words> const& sums, std::vector<Term> const& terms) {
  using Kernel = AddRunOfTerms<Rank, Accumulator<Rank, Exec, Words>>;
  auto const stored = upload<Exec>(terms);
  auto const count = static_cast<Index>(terms.size());
  Kokkos::parallel_for("add", Kokkos::RangePolicy<Exec>(0, detail::ceil_div(count, Kernel::length)),
                       Kernel{sums, stored.data(), count});
  Exec{}.fence();
}

} // namespace scansion::test
