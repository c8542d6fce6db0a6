// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Kernels in which each team works through a tile in its scratch memory. On a GPU that is what
// makes accesses coalesce; on a CPU a team is one thread, and the scratch is its cache.

#include <scansion/backends/common/kokkos/loops.hpp>
#include <scansion/backends/common/memory/scratch_pool.hpp>
#include <scansion/backends/common/scan/heads.hpp>

#include <cstdint>

namespace scansion::detail {

// What every GPU offers a team as fast scratch, less Kokkos' own share.
inline constexpr std::size_t fast_scratch_bytes = 40 << 10;

template <class Exec>
struct TileGroup {
  using Member = typename Kokkos::TeamPolicy<Exec>::member_type;
  static constexpr int size = runs_on_host<Exec> ? 1 : tuning::tile_team_size;

  Member const* member; // a team of one needs none
  Index number;

  KOKKOS_FUNCTION Index tile() const { return number; }

  KOKKOS_FUNCTION GroupRank rank_and_size() const {
    return {size == 1 ? 0 : member->team_rank(), size};
  }

  // The team calls body(i) for each i below `count`, and then meets at a barrier.
  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION void for_each(int count, Body const& body) const {
    for (int i = rank_and_size().rank; i < count; i += size)
      body(i);
    if (size > 1)
      member->team_barrier();
  }

  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION void for_each(Range range, Body const& body) const {
    for_each(static_cast<int>(range.size()), [&](int k) { body(range.begin + k); });
  }
};

template <class Exec, class Shared, class Body>
struct TileKernel {
  static constexpr std::size_t bytes = sizeof(Shared) + alignof(Shared);
  static constexpr int level = !runs_on_host<Exec> && bytes <= fast_scratch_bytes ? 0 : 1;

  Body body;

  KOKKOS_FUNCTION void operator()(typename TileGroup<Exec>::Member const& member) const {
    auto* const raw =
        static_cast<char*>(member.team_scratch(int{level}).get_shmem(std::size_t{bytes}));
    auto const padding = (0 - reinterpret_cast<std::uintptr_t>(raw)) % alignof(Shared);
    body(TileGroup<Exec>{&member, member.league_rank()}, *reinterpret_cast<Shared*>(raw + padding));
  }
};

// Stands in for a team's scratch inside a parallel region.
struct TileScratch {
  static constexpr char const* label = "scansion::scratch::tile";
  static constexpr bool fenced_on_return = true;
};

// Calls body(group, shared) for each tile, with an uninitialized Shared.
template <class Shared, class Exec, class Body>
void for_each_tile(Label const& label, Exec const& exec, Index tiles, Body const& body) {
  if constexpr (meets_regions<Exec>) {
    if (in_region(exec)) {
      Scratch const memory = take_scratch<TileScratch>(exec, sizeof(Shared));
      KernelEvent const event(label, exec);
      for (Index tile = 0; tile < tiles; ++tile)
        body(TileGroup<Exec>{nullptr, tile}, *memory.as<Shared>());
      return;
    }
  }
  using Kernel = TileKernel<Exec, Shared, Body>;
  constexpr int rounding = 16; // Kokkos rounds each request up
  Kokkos::TeamPolicy<Exec> policy(exec, static_cast<int>(tiles), TileGroup<Exec>::size);
  policy.set_scratch_size(Kernel::level, Kokkos::PerTeam(Kernel::bytes + rounding));
  Kokkos::parallel_for(label.text(), policy, Kernel{body});
}

} // namespace scansion::detail
