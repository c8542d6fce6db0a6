// SPDX-License-Identifier: BSD-3-Clause
// Segmented int32 sums: Scansion by offsets, flags, keys and a length, beside CUB's segmented
// scan and its scan by key.

#include "segments/lengths.hpp"

#include <scansion/segmented_scan.hpp>

#if defined(KOKKOS_ENABLE_CUDA) && __has_include(<cub/device/device_segmented_scan.cuh>)
#define SCANSION_PERF_HAS_CUB_SEGMENTED_SCAN
#include <cub/device/device_segmented_scan.cuh>
#endif

namespace scansion::perf {
namespace {

// With `copies`, that many segments start at each place, and all but the last are empty.
struct Segments {
  enum class Kind {
    Jittered, // segment s starts at a random place in the sth stretch of `period` elements
    Uniform,
    PowerLaw // each stretch is cut as `pattern` says
  };

  Kind kind;
  Index period;
  Index copies = 1;
  detail::Span<int const> pattern{nullptr, 1}; // the starts in a stretch

  template <class Exec>
  Segments with_pattern() const {
    if (kind != Kind::PowerLaw)
      return *this;
    auto const starts = offsets_of_lengths<Exec, 3>(period, power_law_length);
    return {kind, period, copies, {starts.data(), static_cast<Index>(starts.size()) - 1}};
  }

  KOKKOS_FUNCTION Index start(Index s) const {
    if (kind == Kind::PowerLaw)
      return s / pattern.size * period + pattern[s % pattern.size];
    return s * period +
           (s == 0 || kind == Kind::Uniform ? 0 : static_cast<Index>(hash(s) % period));
  }
  KOKKOS_FUNCTION Index number_of(Index i) const {
    Index const stretch = i / period;
    if (kind == Kind::PowerLaw)
      return stretch * pattern.size +
             detail::lower_bound(pattern, {0, pattern.size}, i % period + 1) - 1;
    return i >= start(stretch) ? stretch : stretch - 1;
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

// In a kernel, since the host may not read the pattern.
template <class Exec>
Index count_segments(Segments segments, Index size) {
  Index count = 0;
  Kokkos::parallel_reduce(
      "count", Kokkos::RangePolicy<Exec>(0, 1),
      KOKKOS_LAMBDA(Index /*only*/, Index & sum) { sum += segments.number_of(size - 1) + 1; },
      count);
  return count;
}

template <class Exec>
Array<int, Exec> make_offsets(Segments segments, Index size) {
  Index const count = count_segments<Exec>(segments, size) * segments.copies;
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

// describe() makes the View that describes the segments, and make_call(data, view) the call to
// time.
template <class Exec, class Describe, class MakeCall>
void add_segmented(Case const& what, Segments rule, Describe describe, MakeCall make_call) {
  add<Exec>(what, [=](Trial& trial) {
    ScanData<int, Exec> const data(what.size);
    Segments const segments = rule.with_pattern<Exec>();
    auto const view = describe(segments, what.size);
    trial.seconds = sample(Exec{}, make_call(data, view));
    trial.bytes = data.bytes() + bytes_of(view);
    require(data.holds_sums(segments), "wrong sums");
  });
}

template <class Exec, class Described>
auto scansion_call(ScanData<int, Exec> const& data, Described const& segments) {
  return [&data, segments, exec = Exec{}] {
    scansion::segmented_inclusive_scan(exec, segments, data.in, data.out);
  };
}

template <class Tag, class Exec>
void add_tagged(std::string const& lengths, Index size, Segments segments) {
  auto const method = [&](std::string const& name) {
    return Case{"segmented", lengths, size, name + std::to_string(8 * sizeof(Tag))};
  };
  add_segmented<Exec>(
      method("scansion_flags"), segments, &make_flags<Tag, Exec>,
      [](auto const& data, auto const& view) { return scansion_call(data, head_flags(view)); });
  add_segmented<Exec>(
      method("scansion_keys"), segments, &make_keys<Tag, Exec>,
      [](auto const& data, auto const& view) { return scansion_call(data, keys(view)); });
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>) {
    add_segmented<Exec>(
        method("cub_keys"), segments, &make_keys<Tag, Exec>,
        [](auto const& data, auto const& view) {
          Tag const* const keys = view.data();
          return Cub([&data, keys](void* temporary, std::size_t& bytes, cudaStream_t stream) {
            return cub::DeviceScan::InclusiveSumByKey(temporary, bytes, keys, data.in.data(),
                                                      data.out.data(),
                                                      static_cast<int>(data.size()), {}, stream);
          });
        });
  }
#endif
}

template <class Exec>
void add_by_offsets(std::string const& lengths, Index size, Segments segments) {
  add_segmented<Exec>(
      {"segmented", lengths, size, "scansion_offsets"}, segments, &make_offsets<Exec>,
      [](auto const& data, auto const& view) { return scansion_call(data, offsets(view)); });
#ifdef SCANSION_PERF_HAS_CUB_SEGMENTED_SCAN
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>) {
    add_segmented<Exec>(
        {"segmented", lengths, size, "cub_offsets"}, segments, &make_offsets<Exec>,
        [](auto const& data, auto const& view) {
          return Cub([&data, view](void* temporary, std::size_t& bytes, cudaStream_t stream) {
            return cub::DeviceSegmentedScan::InclusiveSegmentedSum(
                temporary, bytes, data.in.data(), data.out.data(), view.data(), view.data() + 1,
                static_cast<Index>(view.size()) - 1, stream);
          });
        });
  }
#endif
}

template <class Exec>
void add_segmented_scans() {
  using Kind = Segments::Kind;
  std::pair<std::string, Segments> const cases[] = {{"length_1", {Kind::Jittered, 1}},
                                                    {"length_12", {Kind::Jittered, 12}},
                                                    {"length_77", {Kind::Jittered, 77}},
                                                    {"length_1838", {Kind::Jittered, 1838}},
                                                    {"power_law", {Kind::PowerLaw, 1 << 22}},
                                                    {"one_huge", {Kind::Jittered, Index{1} << 40}},
                                                    {"mostly_empty", {Kind::Jittered, 1838, 200}}};
  Index const largest = largest_size<Exec>();
  for (auto const& [lengths, segments] : cases) {
    for (Index const size : sizes({largest}, {largest})) {
      add_by_offsets<Exec>(lengths, size, segments);
      if (segments.copies == 1) {
        add_tagged<std::uint8_t, Exec>(lengths, size, segments);
        add_tagged<int, Exec>(lengths, size, segments);
      }
      if (segments.copies == 1 && segments.kind == Kind::Jittered)
        add_segmented<Exec>(
            {"segmented", lengths, size, "scansion_uniform"}, {Kind::Uniform, segments.period},
            [](Segments /*segments*/, Index /*size*/) { return Array<int, Exec>(); },
            [length = segments.period](auto const& data, auto const& /*view*/) {
              return scansion_call(data, uniform(length));
            });
    }
  }
}

[[maybe_unused]] bool const segmented_scans_added =
    add_for_spaces(add_segmented_scans<Device>, add_segmented_scans<Host>);

} // namespace
} // namespace scansion::perf
