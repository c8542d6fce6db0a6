// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The CUDA scan engine: chooses the tile shape and launches the kernel.

#include <scansion/backends/common/kokkos/loops.hpp>
#include <scansion/backends/cuda/device/launch.hpp>
#include <scansion/backends/cuda/device/scan_kernel.hpp>

#include <optional>

namespace scansion::detail::cuda {

struct TreeScratch {
  static constexpr char const* label = "scansion::scratch::carry_tree";
  static constexpr bool fenced_on_return = false;
};

struct CursorScratch {
  static constexpr char const* label = "scansion::scratch::cursors";
  static constexpr bool fenced_on_return = false;
};

// Whether a tile fits shared memory, and the problem a kernel's arguments.
template <class Problem>
inline constexpr bool can_scan = sizeof(typename Problem::value_type) <= 128 &&
                                 alignof(typename Problem::value_type) <= 64 &&
                                 sizeof(ScanLaunch<Problem>) <= max_argument_bytes;

// The shortest run, of `fewest` to `most` packs, with which `tiles` tiles hold `size` elements.
template <class T>
std::optional<int> run_to_fit(Index size, Index tiles, int fewest, int most) {
  for (int packs = fewest; packs <= most; packs += 2)
    if (size <= tiles * scan_threads * odd_run<T>(packs))
      return odd_run<T>(packs);
  return std::nullopt;
}

// Elements per thread when the input is a View.
template <class T>
int run_length_of_view(Index size, bool segmented) {
  int const longest = segmented ? tuning::middle_run : tuning::long_run;
  // While latency counts, a lone tile saves the ticket and the exchange. Failing that, spread over
  // as many multiprocessors as a small grid reaches, and failing that, stay within one wave.
  for (Index const tiles : {1, max_small_grid_tiles})
    if (auto const run = run_to_fit<T>(size, tiles, tuning::short_run, longest))
      return *run;
  Index const bytes = size * Index{sizeof(T)};
  if (bytes <= tuning::cached_scan_bytes && !segmented)
    if (auto const run = run_to_fit<T>(size, tuning::wave_tiles, tuning::shortest_run, longest))
      return *run;
  return odd_run<T>(bytes > tuning::long_scan_bytes ? longest : tuning::middle_run);
}

template <class Problem>
int run_length(Index size) {
  using T = typename Problem::value_type;
  if (Problem::reproducible)
    return fixed_run<T>;
  if (!Problem::calls_user_code)
    return run_length_of_view<T>(size, Problem::segmented);
  return size <= tuning::max_calls_one_per_thread ? 1 : odd_run<T>(tuning::run_of_calls(size));
}

// Sets up `tree` for `tiles` tiles, and returns the memory that it lives in.
template <class Carry>
Scratch init_tree(Context<Kokkos::Cuda> const& context, Index tiles, CarryTree<Carry>& tree) {
  if (tiles == 1)
    return {};
  Scratch memory = take_zeroed_scratch<TreeScratch>(context, CarryTree<Carry>::bytes_for(tiles));
  tree = CarryTree<Carry>(memory.data, memory.bytes, tiles);
  return memory;
}

template <class Heads>
struct LocateTileEdge {
  Heads heads;
  Index size;
  Index tile_size;
  Index* cursors;

  KOKKOS_FUNCTION void operator()(Index edge) const {
    cursors[edge] = heads.locate(lesser(edge * tile_size, size));
  }
};

template <class Problem>
void scan(Label const& label, Context<Kokkos::Cuda> const& context, Problem const& problem) {
  using T = typename Problem::value_type;

  ScanLaunch<Problem> arguments{problem, {}, nullptr, run_length<Problem>(problem.size)};
  Index const tiles = ceil_div(problem.size, arguments.tile_size());
  std::size_t const tile_bytes = arguments.tile_size() * sizeof(T);
  arguments.checks = checks_per_tile(problem.heads, tiles);

  Scratch const tree = cuda::init_tree(context, tiles, arguments.tree);
  Scratch cursors;
  if constexpr (Problem::heads_type::searches) {
    if (tiles > 1) {
      cursors = take_scratch<CursorScratch>(context, (tiles + 1) * sizeof(Index));
      arguments.cursors = cursors.as<Index>();
      for_each_index(label / "locate_tiles", context.exec, tiles + 1,
                     LocateTileEdge<typename Problem::heads_type>{
                         problem.heads, problem.size, arguments.tile_size(), cursors.as<Index>()});
    }
  }
  Grid grid{tiles, scan_threads,
            stage_offset(problem) + tile_bytes + arguments.head_words() * sizeof(HeadWord)};
  Index const bytes = problem.size * Index{sizeof(T)};
  arguments.prefetches = bytes > tuning::prefetched_scan_bytes;
  if (is_memory_bound<Problem> && bytes > tuning::cached_scan_bytes)
    grid.blocks = lesser(tiles, blocks_that_fit(label, context.exec, scan_tiles<Problem>, grid));
  cuda::launch(label / "scan_tiles", context.exec, scan_tiles<Problem>, grid, arguments,
               Start::Early);
}

} // namespace scansion::detail::cuda
