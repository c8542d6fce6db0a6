// SPDX-License-Identifier: BSD-3-Clause
// Segmented int32 sums: Scansion by offsets, flags and keys, beside CUB's scan by key.

#include "scan_data.hpp"

#include <scansion/segmented_scan.hpp>

namespace scansion::perf {
namespace {

// Segment s starts at a random place in the sth stretch of `mean` elements. With `copies`, that
// many segments start there, and all but the last are empty.
struct Segments {
  Index mean;
  Index copies = 1;

  KOKKOS_FUNCTION Index start(Index s) const {
    return s == 0 ? 0 : s * mean + static_cast<Index>(hash(s) % mean);
  }
  KOKKOS_FUNCTION Index number_of(Index i) const {
    return i >= start(i / mean) ? i / mean : i / mean - 1;
  }
  KOKKOS_FUNCTION Index operator()(Index i) const { return start(number_of(i)); }
};

template <class Flag, class Exec>
Array<Flag, Exec> make_flags(Segments segments, Index size) {
  auto const flags = arena_array<Flag, Exec, 2>(size);
  detail::for_each_index(
      "flags", Exec{}, size, KOKKOS_LAMBDA(Index i) { flags(i) = segments(i) == i ? 1 : 0; });
  return flags;
}

template <class Exec>
Array<int, Exec> make_offsets(Segments segments, Index size) {
  Index const count = (segments.number_of(size - 1) + 1) * segments.copies;
  auto const starts = arena_array<int, Exec, 2>(count + 1);
  detail::for_each_index(
      "offsets", Exec{}, count + 1, KOKKOS_LAMBDA(Index s) {
        starts(s) = static_cast<int>(s == count ? size : segments.start(s / segments.copies));
      });
  return starts;
}

// Only adjacent keys need differ, so they may wrap.
template <class Key, class Exec>
Array<Key, Exec> make_keys(Segments segments, Index size) {
  auto const keys = arena_array<Key, Exec, 2>(size);
  detail::for_each_index(
      "keys", Exec{}, size,
      KOKKOS_LAMBDA(Index i) { keys(i) = static_cast<Key>(segments.number_of(i)); });
  return keys;
}

// make_call(data) prepares its description of the segments, and returns the call to time.
template <class Exec, class MakeCall>
void add_case(std::string const& name, Segments segments, MakeCall make_call) {
  add<Exec>("segmented", name, [=](benchmark::State& state) {
    ScanData<int, Exec> const data(state.range(0));
    measure(state, Exec{}, make_call(data));
    if (!data.holds_sums(segments))
      fail(state, "wrong sums");
  })->Arg(Index{1} << largest_power<Exec>);
}

template <class Exec, class Described>
auto scansion_call(ScanData<int, Exec> const& data, Described const& segments) {
  return [&data, segments, exec = Exec{}] {
    scansion::segmented_inclusive_scan(exec, segments, data.in, data.out);
  };
}

template <class Tag, class Exec>
void add_tagged(std::string const& lengths, std::string const& bits, Segments segments) {
  add_case<Exec>(lengths + "/scansion_flags" + bits, segments, [=](auto const& data) {
    return scansion_call(data, head_flags(make_flags<Tag, Exec>(segments, data.size())));
  });
  add_case<Exec>(lengths + "/scansion_keys" + bits, segments, [=](auto const& data) {
    return scansion_call(data, keys(make_keys<Tag, Exec>(segments, data.size())));
  });
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>) {
    add_case<Exec>(lengths + "/cub_keys" + bits, segments, [=](auto const& data) {
      Tag const* const keys = make_keys<Tag, Exec>(segments, data.size()).data();
      return Cub([&data, keys](void* temporary, std::size_t& bytes, cudaStream_t stream) {
        return cub::DeviceScan::InclusiveSumByKey(temporary, bytes, keys, data.in.data(),
                                                  data.out.data(), static_cast<int>(data.size()),
                                                  {}, stream);
      });
    });
  }
#endif
}

template <class Exec>
void add_segmented_scans() {
  std::pair<std::string, Segments> const cases[] = {{"length_1", {1}},
                                                    {"length_12", {12}},
                                                    {"length_77", {77}},
                                                    {"length_1838", {1838}},
                                                    {"one_huge", {Index{1} << 40}},
                                                    {"mostly_empty", {1838, 200}}};
  for (auto const& [lengths, described] : cases) {
    Segments const segments = described;
    add_case<Exec>(lengths + "/scansion_offsets", segments, [=](auto const& data) {
      return scansion_call(data, offsets(make_offsets<Exec>(segments, data.size())));
    });
    if (segments.copies == 1) {
      add_tagged<std::uint8_t, Exec>(lengths, "8", segments);
      add_tagged<int, Exec>(lengths, "32", segments);
    }
  }
}

[[maybe_unused]] bool const added =
    add_for_spaces(add_segmented_scans<Device>, add_segmented_scans<Host>);

} // namespace
} // namespace scansion::perf
