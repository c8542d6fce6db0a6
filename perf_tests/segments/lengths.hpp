// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Segments given by a rule for their lengths.

#include "scan/data.hpp"

#include <functional>

namespace scansion::perf {

using LengthOf = std::function<Index(Index segment)>;

// One in k segments has k elements or more.
inline Index power_law_length(Index segment) {
  constexpr Index longest = 1 << 22;
  return longest / (1 + static_cast<Index>(hash(segment)) % longest);
}

template <class Exec, int Slot>
Array<int, Exec> offsets_of_lengths(Index size, LengthOf const& length_of) {
  std::vector<int> starts{0};
  for (Index s = 0; starts.back() < size; ++s)
    starts.push_back(static_cast<int>(std::min<Index>(size, starts.back() + length_of(s))));
  auto const offsets = arena_array<int, Exec, Slot>(static_cast<Index>(starts.size()));
  Kokkos::deep_copy(offsets, Array<int, Host>(starts.data(), starts.size()));
  return offsets;
}

} // namespace scansion::perf
