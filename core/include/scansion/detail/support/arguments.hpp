// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Checks on the arguments of public calls.

#include <scansion/backends/common/support/arithmetic.hpp>
#include <scansion/backends/common/support/refuse.hpp>
#include <scansion/detail/support/overlap.hpp>

#include <type_traits>

namespace scansion::detail {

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

[[gnu::noinline]] inline void require_apart(Label const& call, char const* written_name,
                                            Placement const& written, char const* other_name,
                                            Placement const& other) {
  if (overlap(written, other))
    refuse(call, written_name, " (", written.count, " elements) overlaps ", other_name, " (",
           other.count, " elements)");
}

} // namespace scansion::detail
