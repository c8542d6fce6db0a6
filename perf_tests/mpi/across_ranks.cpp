// SPDX-License-Identifier: BSD-3-Clause
// Sums over all ranks, each with `size` elements, beside the local call that ignores the others.

#include "runner/ranks.hpp"
#include "scan/data.hpp"

#include <scansion/mpi.hpp>

namespace scansion::perf {
namespace {

// A rank's part of one long ScanData, with a segment every `length` elements of the whole.
template <class Exec>
struct Part {
  Index size;
  Index length;
  Index first = ranks::own() * size;
  Array<int, Exec> in = arena_array<int, Exec, 0>(size);
  Array<int, Exec> out = arena_array<int, Exec, 1>(size + 1);
  Array<std::uint8_t, Exec> flags = arena_array<std::uint8_t, Exec, 2>(size);
  Index origin = 0; // of the sums
  int included = 1; // whether a result includes its own element

  // The sum of the elements before i. Exclusive sums are offsets, whose counts may not be negative.
  // Those are sparse, so that the offsets of thousands of ranks fit an int.
  KOKKOS_FUNCTION int level(Index i) const {
    return included == 1 ? height<int>(i) : static_cast<int>((i + height<int>(i) % 2) / 1024);
  }

  KOKKOS_FUNCTION void operator()(Index i) const {
    in(i) = level(first + i + 1) - level(first + i);
    flags(i) = (first + i) % length == 0;
    out(i) = 1'000'000;
  }

  KOKKOS_FUNCTION void operator()(Index i, detail::FirstIndex& wrong) const {
    Index const head = detail::greater((first + i) / length * length, origin);
    if (out(i) != level(first + i + included) - level(head))
      wrong.note(i);
  }
};

// call(exec, part, local) makes the local call, or the one across ranks. With `lone`, only rank 0
// has elements: that shows the work of one rank among many, even where all share a device.
template <class Exec, class Call>
void add_pair(std::string const& input, Index length, int included, bool lone, Call call) {
  Index const largest = largest_size<Exec>();
  for (Index const size :
       sizes({1 << 16, largest}, {1 << 10, 1 << 16, 1 << 20, 1 << 24, largest})) {
    for (bool const local : {false, true}) {
      Case const what{"across_ranks", input + (lone ? "_on_rank_0" : ""), size,
                      local ? "local" : "scansion"};
      add<Exec>(what, [=](Trial& trial) {
        Exec const exec;
        Part<Exec> part{lone && ranks::own() > 0 ? 0 : size, length};
        part.origin = local ? part.first : 0;
        part.included = included;
        detail::for_each_index("fill", exec, part.size, part);
        trial.seconds = sample(exec, [&] { call(exec, part, local); });
        trial.bytes = lone ? 0 : 2 * bytes_of(part.in) + (length < detail::no_index ? size : 0);
        require(
            !detail::reduce_indices<detail::FirstIndex>("verify", exec, part.size, part).found(),
            "wrong sums");
      });
    }
  }
}

template <class Exec>
void add_across_ranks() {
  auto const scan = [](Exec const& exec, Part<Exec> const& part, bool local) {
    if (local)
      inclusive_scan(exec, part.in, part.out);
    else
      mpi::inclusive_scan(exec, MPI_COMM_WORLD, part.in, part.out);
  };
  auto const segmented = [](Exec const& exec, Part<Exec> const& part, bool local) {
    if (local)
      segmented_inclusive_scan(exec, head_flags(part.flags), part.in, part.out);
    else
      mpi::segmented_inclusive_scan(exec, MPI_COMM_WORLD, head_flags(part.flags), part.in,
                                    part.out);
  };
  auto const to_offsets = [](Exec const& exec, Part<Exec> const& part, bool local) {
    int total = 0;
    if (local)
      counts_to_offsets(exec, part.in, part.out, total);
    else
      mpi::counts_to_offsets(exec, MPI_COMM_WORLD, part.in, part.out, total);
    Index const end = local ? part.first + part.size : ranks::count() * part.size;
    require(total == part.level(end) - part.level(part.origin), "wrong total");
  };
  add_pair<Exec>("offsets", detail::no_index, 0, false, to_offsets);
  for (bool const lone : {false, true}) {
    if (lone && ranks::count() == 1)
      break;
    add_pair<Exec>("scan", detail::no_index, 1, lone, scan);
    add_pair<Exec>("segmented", 77, 1, lone, segmented);
  }
}

[[maybe_unused]] bool const across_ranks_added =
    add_for_spaces(add_across_ranks<Device>, add_across_ranks<Host>);

} // namespace
} // namespace scansion::perf
