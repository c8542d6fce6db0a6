// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A kernel that checks a scan of integers or Affine maps where its result lies.

#include "scan/oracle.hpp"

namespace scansion::test {

// What the checks of one output array have found.
struct Findings {
  int checked = 0;
  int last_wrong = 0; // the number of a scan, from 1
  int within_a_turn = 0;
  int turn = 0; // at the last check
};

// Each result must follow from the one before it, which by induction leaves only the right ones.
template <class T, class Op>
struct CheckScan {
  T const* in;
  T const* out;
  bool exclusive;
  T init;
  char const* flags; // or null
  int length;        // of uniform segments
  int number;
  int* turn; // numbers the turns of some other kernel, and is 0 between them
  Findings* findings;

  KOKKOS_FUNCTION void operator()(Index index) const {
    int const i = static_cast<int>(index);
    T expected = exclusive ? init : in[i];
    if (i % length != 0 && (flags == nullptr || flags[i] == 0))
      expected = static_cast<T>(Op{}(out[i - 1], in[exclusive ? i - 1 : i]));
    if (!equal(out[i], expected))
      detail::store_relaxed(&findings->last_wrong, number);
    if (i == 0) {
      // The scan ran between the last check of this array and now.
      int const now = detail::load_relaxed(turn);
      findings->within_a_turn += now != 0 && now == findings->turn ? 1 : 0;
      findings->turn = now;
      ++findings->checked;
    }
  }

  KOKKOS_FUNCTION static bool equal(T const& x, T const& y) {
    if constexpr (std::is_integral_v<T>)
      return x == y;
    else
      return x.a == y.a && x.b[0] == y.b[0] && x.seal == y.seal;
  }
};

} // namespace scansion::test
