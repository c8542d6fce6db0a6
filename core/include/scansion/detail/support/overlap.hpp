// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Whether two strided arrays share memory.

#include <scansion/backends/common/memory/span.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

namespace scansion::detail {

// The distances 0, step, ..., last * step, in bytes.
struct Axis {
  Index step = 0;
  Index last = 0;
};

// Where the elements of an array of up to three axes lie.
struct Placement {
  Index first;
  Index width;
  Index count = 1;
  std::array<Axis, 3> axes{};

  template <class T>
  explicit Placement(T const* data)
      : first(static_cast<Index>(reinterpret_cast<std::uintptr_t>(data))), width(sizeof(T)) {}

  template <class T>
  Placement(Span<T> const& array) : Placement(array.data) {
    set_axis(0, array.size, array.stride);
  }

  void set_axis(int k, Index extent, Index stride) {
    count *= extent;
    if (extent > 1 && stride != 0)
      axes[k] = {stride * width, extent - 1};
  }

  Index last() const {
    Index address = first;
    for (Axis const& axis : axes)
      address += axis.last * axis.step;
    return address;
  }
};

// Whether some sum of one distance from each axis lies in [low, high]. Steps fall, so that each
// axis of an ordinary array leaves the next only a candidate or two.
inline bool reaches(Axis const* axis, Axis const* end, Index low, Index high) {
  if (high < 0 || axis == end)
    return low <= 0 && 0 <= high;
  Index period = axis->step;
  Index rest = 0;
  for (Axis const* other = axis + 1; other != end; ++other) {
    period = std::gcd(period, other->step);
    rest += other->last * other->step;
  }
  if (high / period * period < low)
    return false;
  for (Index k = ceil_div(greater<Index>(low - rest, 0), axis->step);
       k <= lesser(axis->last, high / axis->step); ++k)
    if (reaches(axis + 1, end, low - k * axis->step, high - k * axis->step))
      return true;
  return false;
}

// Whether any byte belongs to an element of both. Two columns of one array do not overlap.
inline bool overlap(Placement const& a, Placement const& b) {
  if (a.count == 0 || b.count == 0 || a.last() + a.width <= b.first ||
      b.last() + b.width <= a.first)
    return false;
  // Go up from the first element of a and down from the last of b, until they meet.
  std::array<Axis, 6> axes;
  std::copy(b.axes.begin(), b.axes.end(), std::copy(a.axes.begin(), a.axes.end(), axes.begin()));
  std::sort(axes.begin(), axes.end(), [](Axis x, Axis y) { return x.step > y.step; });
  int distinct = 0;
  for (Axis const axis : axes) {
    if (distinct > 0 && axes[distinct - 1].step == axis.step)
      axes[distinct - 1].last += axis.last;
    else if (axis.step != 0)
      axes[distinct++] = axis;
  }
  Index const gap = b.last() - a.first;
  return reaches(axes.data(), axes.data() + distinct, gap - a.width + 1, gap + b.width - 1);
}

} // namespace scansion::detail
