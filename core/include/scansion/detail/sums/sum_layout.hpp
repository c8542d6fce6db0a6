// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Where the elements of an array of sums or totals lie.

#include <scansion/detail/support/arguments.hpp>
#include <scansion/detail/support/box.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <string>

namespace scansion::detail {

template <int Rank>
struct SumLayout {
  using Point = Kokkos::Array<Index, Rank>;

  Point extents{};
  Point strides{};

  template <class View>
  static SumLayout of(View const& view) {
    SumLayout layout;
    for (int axis = 0; axis < Rank; ++axis) {
      layout.extents[axis] = static_cast<Index>(view.extent(axis));
      layout.strides[axis] = static_cast<Index>(view.stride(axis));
    }
    return layout;
  }

  Index size() const { return Box<Rank>{extents}.size(); }

  // From the fastest to the slowest.
  std::array<int, Rank> axes() const {
    std::array<int, Rank> all{};
    std::iota(all.begin(), all.end(), 0);
    for (int end = Rank; end > 1; --end)
      for (int k = 1; k < end; ++k)
        if (strides[all[k]] < strides[all[k - 1]])
          std::swap(all[k], all[k - 1]);
    return all;
  }

  // The same order of the elements, with no gaps.
  SumLayout packed() const {
    SumLayout dense = *this;
    Index stride = 1;
    for (int const axis : axes()) {
      dense.strides[axis] = stride;
      stride *= extents[axis];
    }
    return dense;
  }

  SumLayout with_axes(std::array<int, Rank> const& order) const {
    SumLayout permuted;
    for (int k = 0; k < Rank; ++k) {
      permuted.extents[k] = extents[order[k]];
      permuted.strides[k] = strides[order[k]];
    }
    return permuted;
  }

  // The first axis on which `point` lies outside, or Rank.
  KOKKOS_FORCEINLINE_FUNCTION int stray_axis(Point const& point) const {
    for (int axis = 0; axis < Rank; ++axis)
      if (static_cast<std::uint64_t>(point[axis]) >= static_cast<std::uint64_t>(extents[axis]))
        return axis;
    return Rank;
  }

  KOKKOS_FORCEINLINE_FUNCTION Index offset(Point const& point) const {
    Index sum = 0;
    for (int axis = 0; axis < Rank; ++axis)
      sum += point[axis] * strides[axis];
    return sum;
  }

  // Such as "5 x 3".
  std::string extents_text() const {
    std::string text = std::to_string(extents[0]);
    for (int axis = 1; axis < Rank; ++axis)
      text += " x " + std::to_string(extents[axis]);
    return text;
  }
};

// From an offset in a packed array to that of the same element in another.
template <int Rank>
class OffsetMap {
public:
  OffsetMap(SumLayout<Rank> const& from, SumLayout<Rank> const& to)
      : box_{from.with_axes(from.axes()).extents}, to_(to.with_axes(from.axes())) {
    for (int axis = 0; axis < Rank; ++axis)
      is_identity_ &= from.extents[axis] <= to.extents[axis] &&
                      (from.extents[axis] == 1 || from.strides[axis] == to.strides[axis]);
  }

  // no_index if the other array has no such element.
  KOKKOS_FORCEINLINE_FUNCTION Index operator()(Index offset) const {
    if (is_identity_)
      return offset;
    auto const point = box_.point(offset);
    return to_.stray_axis(point) == Rank ? to_.offset(point) : no_index;
  }

private:
  Box<Rank> box_;
  SumLayout<Rank> to_;
  bool is_identity_ = true;
};

} // namespace scansion::detail
