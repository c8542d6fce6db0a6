// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Mixes of segment lengths, in each description that the library takes.

#include "scan/oracle.hpp"

#include <scansion/segmented_scan.hpp>

#include <limits>

namespace scansion::test {

struct Mix {
  std::string name;
  std::vector<int> starts; // the offsets

  std::vector<char> heads() const {
    std::vector<char> flags(starts.back() + 1, 0);
    for (int const start : starts)
      flags[start] = 1;
    flags.pop_back();
    return flags;
  }

  // Keys return after a segment or two, and differ in their low or their high bits alone.
  template <class Key>
  std::vector<Key> keys() const {
    constexpr Key cycle[] = {0, 1, 0, std::numeric_limits<Key>::min(), 1};
    std::vector<Key> all;
    int segment = 0;
    for (char const is_head : heads())
      all.push_back(cycle[(segment += is_head) % 5]);
    return all;
  }
};

template <class Length>
Mix mix_of(std::string const& name, int size, Length length) {
  Mix mix{name + " over " + std::to_string(size), {0}};
  while (mix.starts.back() < size)
    mix.starts.push_back(std::min<int>(size, mix.starts.back() + length()));
  return mix;
}

inline Mix uniform_mix(int size, Index length) {
  return mix_of("length " + std::to_string(length), size,
                [=] { return static_cast<int>(std::min<Index>(length, size)); });
}

inline std::vector<Mix> mixes(int size) {
  std::mt19937 random(size);
  std::vector<Mix> all;
  for (int const length : {1, 12, 64, 1838, 3584, 32768, 1 << 30})
    all.push_back(uniform_mix(size, length));
  all.push_back(mix_of("short, some empty", size, [&] { return random() % 4; }));
  all.push_back(mix_of("power law", size, [&] { return random() % (2U << random() % 17); }));

  // Enough empty segments in one place that CUDA leaves the merge path for a scan.
  Mix crowded = mix_of("crowded", size, [&] { return random() % 200; });
  for (std::size_t const at :
       {crowded.starts.size() - 1, crowded.starts.size() / 2, std::size_t{0}})
    crowded.starts.insert(crowded.starts.begin() + static_cast<Index>(at),
                          17 * std::min(size, 32768), int{crowded.starts[at]});
  all.push_back(crowded);
  return all;
}

// Every mix at a size of many tiles, one in the longer CUDA tiles, and one at every edge.
template <class T>
std::vector<Mix> mixes_and_edges() {
  std::vector<Mix> all = mixes(270'001);
  std::mt19937 random(1);
  all.push_back(mix_of("long tiles", 3'000'000 / sizeof(T),
                       [&] { return random() % (2U << random() % 17); }));
  for (Index const size : edge_sizes<T>(1 << 16))
    all.push_back(mix_of("random", static_cast<int>(size), [&] { return random() % 100; }));
  return all;
}

// `describe(mix)` gives the segments argument.
template <class Exec, Form form, class T, class Op, class Describe>
void expect_serial_segments(Op op, Mix const& mix, Describe describe) {
  auto const values = random_values<T>(mix.starts.back());
  T const init = random_values<T>(1, 2)[0];
  auto const data = upload<Exec>(values);
  auto const segments = describe(mix);
  if constexpr (form == Form::Inclusive)
    segmented_inclusive_scan(Exec{}, segments, data, data, op);
  else if constexpr (form == Form::InclusiveFromInit)
    segmented_inclusive_scan(Exec{}, segments, data, data, op, init);
  else
    segmented_exclusive_scan(Exec{}, segments, data, data, init, op);
  ASSERT_TRUE(same(download(data), serial_scan(values, op, form, init, mix.heads()))) << mix.name;
}

template <class Exec, Form form, class T, class Op, class Describe>
void expect_serial_segments(Op op, Describe describe) {
  for (Mix const& mix : mixes_and_edges<T>())
    expect_serial_segments<Exec, form, T>(op, mix, describe);
}

} // namespace scansion::test
