// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The engines' tuning constants, from sweeps on an H100, an H200 and their Xeon hosts. Those of the
// scans may change the last bits of a floating result, though not under reproducible(op).

#include <scansion/backends/common/support/index.hpp>

namespace scansion::detail::tuning {

// The CUDA scan. A run is a thread's part of a tile, in packs; odd runs use all memory banks.

// A shorter run leaves the fixed cost of a tile too little to share.
inline constexpr int shortest_run = 7;
// Heads are read through registers, which needs more threads in flight than the long run allows.
inline constexpr int middle_run = 13;
// Five such tiles fill a multiprocessor, and the fewer tiles the less waiting. Longer gains
// nothing.
inline constexpr int long_run = 21;
// From here on, long runs, resident blocks and prefetching repay their slower start and finish.
inline constexpr Index long_scan_bytes = 64 << 20;
// A tile found in L2 keeps the later ones waiting less. From twice this, L2 drops it too soon.
inline constexpr Index prefetch_bytes = 4 << 20;

// A thread's calls to the caller's code follow each other, so it makes few until the GPU is full.
// Zero stands for a single element.
constexpr int run_of_calls(Index calls) {
  return calls <= 1 << 17 ? 0 : calls <= 1 << 19 ? 1 : calls <= 1 << 21 ? 3 : shortest_run;
}

// The host scan.

// Input and output together fit any L2 cache.
inline constexpr Index max_block_bytes = 128 << 10;
// Less does not pay for a parallel region, or for one more thread's wait.
inline constexpr Index min_parallel_bytes = 256 << 10;
inline constexpr Index min_bytes_per_thread = 32 << 10;
// The caller's code may take microseconds an element, so it is shared out almost at once.
inline constexpr Index min_calls_per_thread = 8;
// Code that counts takes under a nanosecond an element, and a parallel region about ten thousand.
inline constexpr Index min_parallel_counts = 1 << 14;
// What a worker may keep on its stack, which some OpenMP runtimes make as small as 1 MiB.
inline constexpr std::size_t max_stack_bytes = 128 << 10;
// An output this large has left the last-level cache before anyone reads it.
inline constexpr Index min_streaming_bytes = 32 << 20;

// The walk. A segment_cost is what a segment costs, in elements.

inline constexpr Index warp_segment_cost = 256;  // a wait for memory
inline constexpr Index thread_segment_cost = 16; // a mispredicted branch
inline constexpr Index shares_per_thread = 8;    // so that a slow thread takes fewer

// A warp waits once a segment, so on more the scan is faster, even with its two more launches.
constexpr Index max_merge_path_segments(Index elements) {
  return elements / 300 + 32768;
}

// Coloring.

// A CUDA launch for narrower groups repays the gap before it only with this many vertices.
inline constexpr Index min_vertices_to_narrow = 1 << 15;
// A waiting warp sleeps this long at first, and at most. Sleep slows a chain, and polling starves
// it.
inline constexpr unsigned shortest_sleep_ns = 64;
inline constexpr unsigned longest_sleep_ns = 1024;
// Fewer vertices do not pay for a host thread's ticket.
inline constexpr Index min_vertices_per_chunk = 1024;
// Few, so that sweeping threads seldom share cache lines.
inline constexpr Index chunks_per_thread = 4;

} // namespace scansion::detail::tuning
