// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Checks on the arguments of public calls.

#include <scansion/backends/common/operators.hpp>
#include <scansion/backends/common/span.hpp>

#include <cstdint>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <type_traits>

namespace scansion::detail {

// Throws std::invalid_argument with the text "call: parts...".
template <class... Parts>
[[noreturn]] void refuse(char const* call, Parts const&... parts) {
  std::ostringstream message;
  ((message << call << ": ") << ... << parts);
  throw std::invalid_argument(message.str());
}

template <class View>
constexpr bool is_view_of_rank([[maybe_unused]] int rank) {
  if constexpr (Kokkos::is_view<View>::value)
    return static_cast<int>(View::rank) == rank;
  else
    return false;
}

template <class View>
constexpr bool is_integer_view(int rank) {
  if constexpr (Kokkos::is_view<View>::value)
    return is_view_of_rank<View>(rank) && is_integer<typename View::non_const_value_type>;
  else
    return false;
}

template <class Exec, class... Views>
constexpr void require_access() {
  static_assert(Kokkos::is_execution_space<Exec>::value,
                "The first argument of a Scansion call is a Kokkos execution space instance.");
  static_assert((Kokkos::SpaceAccessibility<Exec, typename Views::memory_space>::accessible && ...),
                "Every View must lie in memory that the execution space can access.");
}

// Where the elements of a Span lie, in bytes.
struct Placement {
  Index first;
  Index count;
  Index step;
  Index width;

  template <class T>
  explicit Placement(Span<T> const& array)
      : first(static_cast<Index>(reinterpret_cast<std::uintptr_t>(array.data))),
        count(array.stride == 0 ? 1 : array.size),
        step(greater<Index>(array.stride, 1) * Index{sizeof(T)}), width(sizeof(T)) {}

  Index end() const { return first + (count - 1) * step + width; }

  // The first element that ends after `address`.
  Index first_past(Index address) const {
    return address < first + width ? 0 : (address - first - width) / step + 1;
  }
};

// Whether any byte belongs to an element of both. Two columns of one array do not overlap.
inline bool overlap(Placement const& a, Placement const& b) {
  if (a.count == 0 || b.count == 0 || a.end() <= b.first || b.end() <= a.first)
    return false;
  Index const period = std::gcd(a.step, b.step);
  Index const phase = ((b.first - a.first) % period + period) % period;
  if (phase >= a.width && period - phase >= b.width)
    return false;
  // The two lattices meet within a period, if the arrays are that long.
  for (Index i = a.first_past(b.first); i < a.count && a.first + i * a.step < b.end(); ++i) {
    Index const start = a.first + i * a.step;
    Index const j = b.first_past(start);
    if (j < b.count && b.first + j * b.step < start + a.width)
      return true;
  }
  return false;
}

template <class T, class U>
void require_apart(char const* call, char const* written_name, Span<T> const& written,
                   char const* other_name, Span<U> const& other) {
  if (overlap(Placement(written), Placement(other)))
    refuse(call, written_name, " (", written.size, " elements) overlaps ", other_name, " (",
           other.size, " elements)");
}

} // namespace scansion::detail
