// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Kernels in which each team works through a tile in its scratch memory. On a GPU that is what
// makes accesses coalesce; on a CPU a team is one thread, and the scratch is its cache.

#include <scansion/backends/common/kokkos/loops.hpp>
#include <scansion/backends/common/memory/scratch_pool.hpp>
#include <scansion/backends/common/scan/carry.hpp>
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

  KOKKOS_FORCEINLINE_FUNCTION void barrier() const {
    if (size > 1)
      member->team_barrier();
  }

  // The team calls body(i) for each i below `count`, and then meets at a barrier.
  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION void for_each(int count, Body const& body) const {
    for (int i = rank_and_size().rank; i < count; i += size)
      body(i);
    barrier();
  }

  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION void for_each(Range range, Body const& body) const {
    for_each(static_cast<int>(range.size()), [&](int k) { body(range.begin + k); });
  }

  // The team sets to[i] = load(i) for each i below `count`, and then meets at a barrier. A member
  // has Batch loads in flight, which a compiler would not move ahead of the stores by itself.
  template <int Batch, class T, class Load>
  KOKKOS_FORCEINLINE_FUNCTION void gather(T* to, int count, Load const& load) const {
    struct Loaded {
      T values[Batch];
    };
    for (int first = rank_and_size().rank; first < count; first += Batch * size) {
      auto loaded = blank<Loaded>();
      for (int b = 0; b < Batch; ++b)
        if (first + b * size < count)
          loaded.values[b] = load(first + b * size);
      for (int b = 0; b < Batch; ++b)
        if (first + b * size < count)
          to[first + b * size] = loaded.values[b];
    }
    barrier();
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

// Stands in for the teams' scratch on a host.
struct TileScratch {
  static constexpr char const* label = "scansion::scratch::tile";
  static constexpr bool fenced_on_return = true;
};

// Calls body(group, shared) for each tile, with an uninitialized Shared.
template <class Shared, class Exec, class Body>
void for_each_tile(Label const& label, Exec const& exec, Index tiles, Body const& body) {
  if constexpr (launch_is_blocking<Exec>) {
    struct alignas(greater<std::size_t>(cache_line, alignof(Shared))) OwnLines {
      Shared shared;
    };
    Body const untracked_body = untracked_copy(body);
    Index const threads = sharing_threads(exec, tiles);
    Scratch const memory =
        take_scratch<TileScratch>(exec, available_threads(exec) * sizeof(OwnLines));
    auto const one_share = [&](Index k) {
      Range const share = piece(k, ceil_div(tiles, threads), tiles);
      for (Index tile = share.begin; tile < share.end; ++tile)
        untracked_body(TileGroup<Exec>{nullptr, tile}, memory.as<OwnLines>()[k].shared);
    };
    launch_shares(label, exec, threads, ShareTask(one_share));
  } else {
    using Kernel = TileKernel<Exec, Shared, Body>;
    constexpr int rounding = 16; // Kokkos rounds each request up
    Kokkos::TeamPolicy<Exec> policy(exec, static_cast<int>(tiles), TileGroup<Exec>::size);
    policy.set_scratch_size(Kernel::level, Kokkos::PerTeam(Kernel::bytes + rounding));
    Kokkos::parallel_for(label.text(), policy, Kernel{body});
  }
}

} // namespace scansion::detail
