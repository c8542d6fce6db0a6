// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// One lane's share of the neighbors of a vertex, when `stride` lanes read them together. Lanes lie
// side by side along a list, so that their loads coalesce.

#include <scansion/backends/common/graph/rows.hpp>

namespace scansion::detail {

inline constexpr int neighbors_per_lane = 8; // held in registers, and all in flight at once

// next() fills some of `neighbors`, and returns a bit for each. A default LaneShare is empty.
template <class Graph>
class LaneShare {
public:
  LaneShare() = default;
  KOKKOS_FORCEINLINE_FUNCTION LaneShare(Graph const& graph, int v, int lane) : rest_(graph.row(v)) {
    rest_.begin += lane;
  }

  KOKKOS_FORCEINLINE_FUNCTION bool more() const { return rest_.size() > 0; }

  KOKKOS_FORCEINLINE_FUNCTION unsigned next(Graph const& graph, int* neighbors, int stride) {
    unsigned filled = 0;
    for (int j = 0; j < neighbors_per_lane; ++j) {
      if (Index const entry = rest_.begin + Index{j} * stride; entry < rest_.end) {
        auto const u = graph.entries[entry];
        neighbors[j] = static_cast<int>(u);
        filled |= unsigned{graph.has_vertex(u)} << j;
      }
    }
    rest_.begin += Index{neighbors_per_lane} * stride;
    return filled;
  }

private:
  Range rest_{};
};

// Each slot follows a list of its own, so that the loads which find the lists overlap too.
template <>
class LaneShare<TwoHops> {
public:
  LaneShare() = default;
  KOKKOS_FORCEINLINE_FUNCTION LaneShare(TwoHops const& graph, int v, int lane)
      : v_(v), lane_(lane), lists_left_(graph.num_lists(v)), offset_(lane) {}

  KOKKOS_FORCEINLINE_FUNCTION bool more() const { return lists_left_ > 0; }

  KOKKOS_FORCEINLINE_FUNCTION unsigned next(TwoHops const& graph, int* neighbors, int stride) {
    unsigned filled = 0;
    bool longer = false;
    for (int j = 0; j < neighbors_per_lane; ++j) {
      Range const list = j < lists_left_ ? graph.list(v_, lists_left_ - 1 - j) : Range{};
      if (offset_ < list.size()) {
        neighbors[j] = graph.entries[list.begin + offset_];
        filled |= 1U << j;
      }
      longer = longer || offset_ + stride < list.size();
    }
    offset_ = longer ? offset_ + stride : lane_;
    lists_left_ -= longer ? 0 : neighbors_per_lane;
    return filled;
  }

private:
  int v_ = 0;
  int lane_ = 0;
  Index lists_left_ = 0;
  Index offset_ = 0;
};

} // namespace scansion::detail
