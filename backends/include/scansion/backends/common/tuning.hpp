// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The tuning constants, from measurements on an H100, an H200 and their Xeon hosts.
//
// None changes a coloring or a result under reproducible(op). Those of the scans may change the
// last bits of other floating results.

#include <scansion/backends/common/support/index.hpp>

#include <cstddef>
#include <cstdint>

namespace scansion::detail::tuning {

// The CUDA scan. A run is a thread's part of a tile, in packs. Odd runs use all memory banks.

// A shorter run leaves the fixed cost of a tile too few elements to spread over.
inline constexpr int short_run = 7;
// In a single wave that cost is paid side by side, so its runs may be shorter still.
inline constexpr int shortest_run = 5;
// A wave is tiles that all run at once: here seven on each of 132 multiprocessors, where eight fit.
// Tiles that do not fit add the latency of a second wave.
inline constexpr Index wave_tiles = 924;
// Heads are read through registers, which needs more threads in flight than the long run allows.
inline constexpr int middle_run = 13;
// Five such tiles fill a multiprocessor. Fewer tiles wait less, but a longer run gains nothing.
inline constexpr int long_run = 21;
// Up to here input and output stay in L2, and the shortest tiles start and finish soonest.
inline constexpr Index cached_scan_bytes = 18 << 20;
// From here on prefetching pays, and from here on long runs repay their slower start and finish.
inline constexpr Index prefetched_scan_bytes = 48 << 20;
inline constexpr Index long_scan_bytes = 96 << 20;
// How far ahead the input is prefetched into L2. At twice this, L2 drops it before its use.
inline constexpr Index prefetch_bytes = 4 << 20;

// A thread calls the caller's code for one element after another. So up to this size each thread
// takes a single element, and beyond it the runs grow only as the GPU fills.
inline constexpr Index max_calls_one_per_thread = 1 << 17;

constexpr int run_of_calls(Index calls) {
  return calls <= 1 << 19 ? 1 : calls <= 1 << 21 ? 3 : short_run;
}

// The rows of 32 indices that a warp of a compaction takes. With more, the running tiles outgrow
// L2, and emit() must fetch again from memory what keep() has read.
inline constexpr int max_compaction_rows = 18;
inline constexpr int compaction_warps = 8;
// Rows are added only while that leaves this many tiles.
inline constexpr Index min_compaction_tiles = 128;

// The elements that a member of a portable team loads at once, where it cannot load packs.
KOKKOS_FUNCTION constexpr int loads_in_flight(std::size_t value_bytes) {
  return value_bytes <= 8 ? 13 : value_bytes <= 32 ? 4 : 1;
}

// The host scan.

// A block's input and output together fit any L2 cache.
inline constexpr Index max_block_bytes = 128 << 10;
// A thread's share of the input and of the output fit the L2 cache of a recent server core.
inline constexpr Index max_cached_share_bytes = 1 << 20;
// Bounds the head bits on a worker's stack.
inline constexpr int max_block_elements = 32768;
// Less does not pay for a parallel region, or for one more thread's wait.
inline constexpr Index min_parallel_bytes = 256 << 10;
inline constexpr Index min_bytes_per_thread = 32 << 10;
// The caller's code may take microseconds per element, so it is shared out almost at once.
inline constexpr Index min_calls_per_thread = 8;
// Code that only counts takes under a nanosecond per element, and a parallel region about 10 us.
inline constexpr Index min_parallel_counts = 1 << 14;
// What a worker may keep on its stack, which some OpenMP runtimes make as small as 1 MiB.
inline constexpr std::size_t max_stack_bytes = 128 << 10;
// An output this large has left the last-level cache before anyone reads it.
inline constexpr Index min_streaming_bytes = 32 << 20;
// How far ahead the vector loops prefetch their input.
inline constexpr int host_prefetch_bytes = 2048;
// From memory, they prefetch this many pages side by side. That is a fifth faster than one.
inline constexpr std::uintptr_t prefetched_pages = 8;
// How long a waiting thread spins before it gives its core away.
inline constexpr int spins_before_yield = 256;

// Segments by offsets.

// With more segments than this per element, a search for each element beats reading each offset.
inline constexpr int crowded_segments_per_element = 16;
// Below this mean length, one thread marks heads faster as bytes than as bits.
inline constexpr int short_segment = 4;

// The merge path. A segment's fixed cost is counted in elements.

inline constexpr Index warp_segment_cost = 256;  // a wait for memory
inline constexpr Index thread_segment_cost = 16; // a mispredicted branch
inline constexpr Index shares_per_thread = 8;    // so that a slow thread takes fewer
inline constexpr Index min_simd_segment = 32;    // a shorter one does not pay for the call
inline constexpr int merge_path_block_warps = 8;

// A warp waits for memory once per segment. With more segments than this, a scan is faster, even
// with its two more launches.
constexpr Index max_merge_path_segments(Index elements) {
  return elements / 300 + 32768;
}

// The reductions. Lengths are powers of two, and none changes a result.

// Up to these sizes, the code for a leaf is unrolled.
inline constexpr std::size_t max_unrolled_functor_bytes = 512;
inline constexpr std::size_t max_unrolled_value_bytes = 128;
inline constexpr int host_unrolled_leaves = 4;

// The rows that a warp joins side by side, and the nodes that a lane loads at once. More of either
// hide more latency, and take more registers.
constexpr int rows_per_batch(std::size_t value_bytes) {
  return value_bytes <= 64 ? 8 : 2;
}

constexpr int nodes_per_lane(std::size_t value_bytes) {
  return value_bytes <= 16 ? 8 : value_bytes <= 32 ? 4 : value_bytes <= 64 ? 2 : 1;
}

// A thread takes several leaves only if that leaves work for this many threads.
inline constexpr Index min_reducing_threads = 1 << 17;
// Tiles grow once there are more than this, which is two for each that an H100 holds at once.
inline constexpr Index max_reduce_tiles = 4096;

// The portable reduction gives each thread a single leaf up to this size, and then fills a tile.
inline constexpr Index max_spread_leaves = 1 << 19;
inline constexpr std::size_t reduce_tile_bytes = 8 << 10;

// The bits of a host thread's share that are kept below its leading one. With more the shares are
// more even, and with fewer they have fewer subtrees for one thread to join.
constexpr int share_bits(Index share) {
  return share < 4096 ? 4 : 6;
}

// Under a dynamic schedule, the shares for each thread.
inline constexpr Index uneven_shares = 32;

// The CUDA sort.

// A wider digit saves passes, but scatters a tile's stores and lengthens its look-back.
inline constexpr int max_digit_bits = 9;
inline constexpr int min_sort_threads = 256;
// The items of a thread. A tile of them must fit 48 kB of shared memory with its counters.
inline constexpr int sort_rows = 16;
inline constexpr int resident_sort_blocks = 3;
inline constexpr int look_back_tiles = 8;
// Each block ends with an atomic for every digit, so there are no more than fill the GPU.
inline constexpr Index counting_blocks_per_processor = 4;

// Binning on a host.

inline constexpr Index min_keys_per_thread = 2048;
// A thread writes to all buckets at once, and the cache must hold a line for each.
inline constexpr Index max_buckets = 1024;
inline constexpr Index min_buckets_per_thread = 16;
// A bucket's keys, counts and results together fit any L2 cache.
inline constexpr Index keys_per_bucket = 16384;
// Up to this many bins, a table of them all is fast for keys in any order.
inline constexpr Index max_bins_in_cache = 1 << 11;
// A thread clears its table in blocks of 2^this bins.
inline constexpr int bin_block_bits = 7;
// This bounds the memory of the threads' tables, and the time if all their blocks are reached.
inline constexpr Index max_table_words_per_key = 8;

// An accumulator.

// On a device: the three components of a force. Each takes six registers.
inline constexpr int atomics_in_flight = 3;
// On a host, a thread clears and hands in its copy in blocks of 2^this sums.
inline constexpr int sum_block_bits = 8;
inline constexpr Index min_sum_blocks_per_thread = 4;

// Kokkos loops and teams.

// The indices that a host thread takes at a time from a loop of uneven cost.
inline constexpr int uneven_chunk = 128;
// Copying a row is so quick that a thread takes more of those, in about this many chunks.
inline constexpr int row_chunks_per_thread = 16;
// The items of a nested range that a host thread takes between two barriers.
inline constexpr int host_team_batch = 32;
// The threads of a GPU team that works through a tile.
inline constexpr int tile_team_size = 128;

// Building rows on a host.

// A thread reads a chunk of edges only if that touches its own rows.
inline constexpr Index row_items_per_chunk = 4096;
inline constexpr Index min_row_items_per_thread = 2 * row_items_per_chunk;

// On a GPU, a row gets twice the lanes for the check of symmetry once each would read this much.
inline constexpr Index entries_per_balancing_lane = 16;

// Coloring on CUDA.

inline constexpr int greedy_block_threads = 256;
// A launch for narrower groups of lanes repays the gap before it only with this many vertices.
inline constexpr Index min_vertices_to_narrow = 1 << 15;
// With two hops, vertices that read more entries than this get a block each. Unless some nets are
// long, it is a narrow one.
inline constexpr double min_reads_per_block_vertex = 1024;
inline constexpr int narrow_block_threads = 128;
// A waiting warp sleeps this long at first, and at most. Sleeping slows a chain of vertices, but
// constant polling takes the memory system from the few warps that can go on.
inline constexpr unsigned shortest_sleep_ns = 64;
inline constexpr unsigned longest_sleep_ns = 1024;

// Coloring on a host.

// Fewer vertices do not pay for a thread's ticket.
inline constexpr Index min_vertices_per_chunk = 1024;
// Few, so that threads seldom share cache lines.
inline constexpr Index chunks_per_thread = 4;
// A slab's vertices are sorted by this many leading bits of their ranks. The cache must hold a line
// for each value.
inline constexpr int rank_bucket_bits = 10;
// How many vertices ahead a thread that follows a list prefetches a row.
inline constexpr Index listed_prefetch_steps = 4;
// The words of this many vertices fit a core's cache, and need no prefetch.
inline constexpr int max_cached_vertices = 1 << 17;
// Masks are all cleared at once, unless there are more than this many for each vertex that is left.
inline constexpr Index max_masks_per_vertex = 64;
// What a step along a path of two hops costs, and listing a vertex, in steps on masks.
inline constexpr double path_step_cost = 3;
inline constexpr double listing_cost = 15;
// A GPU reads this many members of a large net in the time that it takes to move an entry to the
// host and use it there.
inline constexpr double reads_per_copied_entry = 8;
// How many vertices ahead the maximum cardinality search prefetches a row.
inline constexpr int search_prefetch_steps = 16;

// Checking colors with two hops. Several work items share a net, since one net may hold most of the
// work, but only while they are not too many.

inline constexpr Index windows_per_clash_item = 4;
inline constexpr Index enough_clash_items = 1 << 23;

// Portable coloring.

// A round takes a microsecond or two, and starting again after giving up some tens.
inline constexpr int max_idle_rounds = 256;
// The ranks of a pass. The most keeps a launch below 2^31 threads.
inline constexpr Index min_pass_ranks = 1 << 14;
inline constexpr Index max_pass_ranks = 1 << 23;
inline constexpr Index pass_growth = 8;

// The kernels that `core` writes once, by the kind of processor that runs them. Both structs have:
//
//   line_bundle_bytes      an axis scan's work item takes adjacent lines of this width together,
//   line_bytes_in_flight   and loads this much of each line before it scans any
//   prefers_line_bundles   whether such work items beat the scan engine, which divides to find each
//                          element
//   Tally                  the type in which a compaction counts, while its size allows
//   radix_bits, radix_run  a radix sort's digit, and the items that one thread counts in a tile
//   radix_loads            how many of those it loads at once
//   rows_per_item          the rows or vertices that a work item takes in a pass of few steps
//   entry_lanes            work items that take turns through the entries of a graph,
//   entries_per_lane       and how many each reads
//   histogram_tile         the colors that one team counts

struct Cpu {
  static constexpr int line_bundle_bytes = 2048;
  static constexpr int line_bytes_in_flight = 1;
  using Tally = std::uint64_t;
  static constexpr int radix_bits = 10;
  static constexpr int radix_run = 16384;
  static constexpr int radix_loads = 1;
  static constexpr int rows_per_item = 512;
  static constexpr int entry_lanes = 1;
  static constexpr int entries_per_lane = 4096;
  static constexpr Index histogram_tile = 16384;

  // Bundles win even with most threads idle.
  static bool prefers_line_bundles(Index bundles, bool /*lines_cross_memory*/, int threads) {
    return 8 * bundles >= threads;
  }
};

struct Gpu {
  static constexpr int line_bundle_bytes = 1;
  static constexpr int line_bytes_in_flight = 32;
  using Tally = std::uint32_t;         // twice the items fit a tile
  static constexpr int radix_bits = 6; // each thread has a counter for each digit
  static constexpr int radix_run = 15; // odd, to use all memory banks
  static constexpr int radix_loads = radix_run;
  static constexpr int rows_per_item = 1;
  static constexpr int entry_lanes = 4; // more coalesce better, but pass more rows at each step
  static constexpr int entries_per_lane = 32;
  static constexpr Index histogram_tile = 2048;

  // Bundles win only if the threads are many, and adjacent in memory.
  static bool prefers_line_bundles(Index bundles, bool lines_cross_memory, int /*threads*/) {
    return lines_cross_memory && bundles >= 1 << 14;
  }
};

} // namespace scansion::detail::tuning
