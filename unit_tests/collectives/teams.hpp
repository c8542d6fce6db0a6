// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The shapes of team that a space offers.

#include "support/spaces.hpp"

#include <scansion/backends/select.hpp>

namespace scansion::test {

template <class Exec>
using Member = typename Kokkos::TeamPolicy<Exec>::member_type;

struct TeamShape {
  int size;
  int lanes;
};

inline std::ostream& operator<<(std::ostream& out, TeamShape shape) {
  return out << "teams of " << shape.size << " with " << shape.lanes << " lanes";
}

// A host has the larger ones only with as many threads.
template <class Exec>
std::vector<TeamShape> team_shapes() {
  std::vector<TeamShape> shapes;
  if (!detail::runs_on_host<Exec>)
    shapes = {{1, 1},   {3, 1}, {20, 1}, {32, 1}, {33, 1}, {64, 1}, {127, 1},
              {256, 1}, {1, 8}, {3, 4},  {20, 8}, {32, 2}, {5, 32}};
  for (int const size : {1, 2, 3, 20})
    if (detail::runs_on_host<Exec> && size <= Exec{}.concurrency())
      shapes.push_back({size, 1});
  // On SYCL, Kokkos gives a kernel no more lanes than its sub-groups have, which may be only 16.
  auto const is_too_wide = [](TeamShape shape) {
    return shape.lanes > Kokkos::TeamPolicy<Exec>(1, 1).vector_length_max() ||
           (shape.lanes > 16 && std::string(Exec::name()) == "SYCL");
  };
  shapes.erase(std::remove_if(shapes.begin(), shapes.end(), is_too_wide), shapes.end());
  return shapes;
}

template <class Exec, class Kernel>
void run_teams(int teams, TeamShape shape, Kernel const& kernel, int scratch_bytes = 0) {
  Kokkos::parallel_for("test",
                       Kokkos::TeamPolicy<Exec>(teams, shape.size, shape.lanes)
                           .set_scratch_size(0, Kokkos::PerTeam(scratch_bytes)),
                       kernel);
}

} // namespace scansion::test
