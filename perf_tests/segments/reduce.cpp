// SPDX-License-Identifier: BSD-3-Clause
// Sums of int32 segments by offsets: Scansion beside CUB, and beside a loop for each segment.

#include "segments/lengths.hpp"

#include <scansion/segmented_reduce.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/device/device_segmented_reduce.cuh>
#endif

namespace scansion::perf {
namespace {

template <class Exec>
struct Rows {
  Array<int, Exec> starts;
  Array<int, Exec> in;
  Array<int, Exec> out;

  int count() const { return static_cast<int>(starts.extent(0)) - 1; }

  KOKKOS_FUNCTION void operator()(Index s) const {
    int sum = 0;
    for (int i = starts(s), end = starts(s + 1); i < end; ++i)
      sum += in(i);
    out(s) = sum;
  }

  KOKKOS_FUNCTION void operator()(Index s, detail::FirstIndex& wrong) const {
    if (out(s) != height<int>(starts(s + 1)) - height<int>(starts(s)))
      wrong.note(s);
  }
};

// make_call(rows) returns the call to time.
template <class Exec, class MakeCall>
void add_reduction(std::string const& lengths, std::string const& who, LengthOf const& length_of,
                   MakeCall make_call) {
  for (Index const size : sizes({largest_size<Exec>()}, {1 << 20, 1 << 26}))
    add<Exec>({"segmented_reduce", lengths, size, who}, [=](Trial& trial) {
      ScanData<int, Exec> const data(size);
      Rows<Exec> const rows{offsets_of_lengths<Exec, 2>(size, length_of), data.in, data.out};
      trial.seconds = sample(Exec{}, make_call(rows));
      trial.bytes = bytes_of(rows.in, rows.starts) + rows.count() * Index{sizeof(int)};
      require(
          !detail::reduce_indices<detail::FirstIndex>("verify", Exec{}, rows.count(), rows).found(),
          "wrong sums");
    });
}

template <class Exec>
void add_reductions() {
  auto const around = [](Index mean) -> LengthOf {
    return [=](Index s) { return 1 + static_cast<Index>(hash(s) % (2 * mean - 1)); };
  };
  std::pair<std::string, LengthOf> const cases[] = {
      {"length_1", around(1)},         {"length_12", around(12)},
      {"length_77", around(77)},       {"length_1838", around(1838)},
      {"power_law", power_law_length}, {"one_huge", [](Index /*s*/) { return Index{INT32_MAX}; }}};

  for (auto const& [lengths, length_of] : cases) {
    add_reduction<Exec>(lengths, "scansion", length_of, [](Rows<Exec> const& rows) {
      return [&rows, exec = Exec{}] {
        scansion::segmented_reduce(exec, offsets(rows.starts), rows.in, rows.out);
      };
    });
    if constexpr (detail::runs_on_host<Exec>) {
      add_reduction<Exec>(lengths, "row_loop", length_of, [](Rows<Exec> const& rows) {
        return [&rows] { detail::for_each_index("rows", Exec{}, rows.count(), rows); };
      });
    }
#ifdef KOKKOS_ENABLE_CUDA
    if constexpr (std::is_same_v<Exec, Kokkos::Cuda>) {
      add_reduction<Exec>(lengths, "cub", length_of, [](Rows<Exec> const& rows) {
        return Cub([&rows](void* temporary, std::size_t& bytes, cudaStream_t stream) {
          return cub::DeviceSegmentedReduce::Sum(temporary, bytes, rows.in.data(), rows.out.data(),
                                                 rows.count(), rows.starts.data(),
                                                 rows.starts.data() + 1, stream);
        });
      });
    }
#endif
  }
}

[[maybe_unused]] bool const reductions_added =
    add_for_spaces(add_reductions<Device>, add_reductions<Host>);

} // namespace
} // namespace scansion::perf
