// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scans of random sizes, types, alignments and segments, each with a kernel that checks it. Nothing
// fences, so they can be queued by the million.

#include "scan/check.hpp"
#include "segments/mixes.hpp"

#include <array>
#include <cmath>
#include <functional>

namespace scansion::test {

using AffineMap = Affine<std::uint32_t>;

// What the scans read. Each takes a window of its own, so that no earlier output passes for its.
template <class Exec>
struct ScanInputs {
  static constexpr int margin = 1 << 14; // in which windows start

  struct Segments {
    std::vector<int> starts;
    Array<int, Exec> offsets;
    Array<char, Exec> flags;
    Array<int, Exec> keys;
  };

  int longest; // a multiple of 16
  Array<std::uint64_t, Exec> words = upload<Exec>(random_values<std::uint64_t>(longest + margin));
  Array<AffineMap, Exec> maps = upload<Exec>(random_values<AffineMap>(longest + margin));
  std::array<Segments, 4> segments{up_to(4), up_to(200), up_to(20'000), up_to(longest)};

  // A scan by offsets must end where a segment does, so the first segments are short.
  Segments up_to(int length) const {
    std::mt19937 random(length);
    int reach = 1;
    Mix const mix = mix_of("growing", longest + margin, [&] {
      reach = std::min(length, reach + reach / 8 + 1);
      return random() % reach;
    });
    return {mix.starts, upload<Exec>(mix.starts), upload<Exec>(mix.heads()),
            upload<Exec>(mix.keys<int>())};
  }
};

// See CheckScan for `turn`.
template <class Exec>
class RandomScans {
public:
  RandomScans(Exec const& exec, ScanInputs<Exec> const& inputs, int* turn, unsigned seed)
      : exec_(exec), inputs_(inputs), turn_(turn), random_(seed),
        outputs_(detail::allocate<AffineMap>(exec, "outputs", slots * room())),
        findings_(upload<Exec>(std::vector<Findings>(slots))) {}

  // Launches every kernel, and returns the number of scans.
  int queue_one_of_each() {
    for (Case const scan : cases)
      (this->*scan)(inputs_.longest, 0)();
    return static_cast<int>(cases.size());
  }

  // Two scans with no kernel between them, and then their checks. Sizes are log-uniform.
  void queue_pair() {
    std::array<Check, slots> checks;
    for (int slot = 0; slot < slots; ++slot) {
      auto const size = static_cast<int>(std::pow(inputs_.longest, below(1 << 30) * 0x1p-30));
      checks[slot] = (this->*cases[below(cases.size())])(size, slot);
    }
    for (Check const& check : checks)
      check();
  }

  std::vector<Findings> findings() const { return download(findings_); }

private:
  enum class By { Nothing, Flags, Keys, Offsets, Length };
  using Check = std::function<void()>;
  using Case = Check (RandomScans::*)(int size, int slot);

  static constexpr int slots = 2;

  Index room() const { return inputs_.longest + 2 * inputs_.margin; }
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  // Half of all windows can move in packs.
  int window_start() { return below(inputs_.margin) & (below(2) == 0 ? ~15 : ~0); }

  template <class T, class Op, Form form, By by>
  Check queue_scan(int size, int slot) {
    auto const& segments = inputs_.segments[below(inputs_.segments.size())];
    int const first_tag = by == By::Offsets ? 0 : window_start();
    int const length = by == By::Length ? 1 + below(std::size_t{2} << below(22)) : INT32_MAX;
    auto const end = std::lower_bound(segments.starts.begin(), segments.starts.end(), size);
    if (by == By::Offsets)
      size = *end;

    void const* const values = std::is_integral_v<T> ? static_cast<void*>(inputs_.words.data())
                                                     : static_cast<void*>(inputs_.maps.data());
    int const first = std::min(window_start(), inputs_.longest + inputs_.margin - size);
    Array<T const, Exec> const in(static_cast<T const*>(values) + first, size);
    Array<T, Exec> const out(reinterpret_cast<T*>(outputs_.data() + slot * room()) + window_start(),
                             size);
    auto const init = static_cast<T>(random_());
    auto const scan_by = [&](auto const& description) {
      if constexpr (form == Form::Exclusive)
        segmented_exclusive_scan(exec_, description, in, out, init, Op{});
      else
        segmented_inclusive_scan(exec_, description, in, out, Op{});
    };
    if constexpr (by == By::Flags)
      scan_by(head_flags(slice(segments.flags, first_tag, first_tag + size)));
    else if constexpr (by == By::Keys)
      scan_by(keys(slice(segments.keys, first_tag, first_tag + size)));
    else if constexpr (by == By::Offsets)
      scan_by(offsets(slice(segments.offsets, 0, end - segments.starts.begin() + 1)));
    else if constexpr (by == By::Length)
      scan_by(uniform(length));
    else if constexpr (form == Form::Exclusive)
      exclusive_scan(exec_, in, out, init, Op{});
    else
      inclusive_scan(exec_, in, out, Op{});

    char const* const flags =
        by == By::Nothing || by == By::Length ? nullptr : segments.flags.data() + first_tag;
    CheckScan<T, Op> const check{in.data(), out.data(), form == Form::Exclusive,
                                 init,      flags,      length,
                                 ++count_,  turn_,      findings_.data() + slot};
    return [this, size, check] { detail::for_each_index("check", exec_, size, check); };
  }

  // Each is a kernel to compile, so every type, form and kind of segment occurs, but not every mix.
  static constexpr std::array<Case, 12> cases{
      &RandomScans::queue_scan<std::uint8_t, Sum, Form::Inclusive, By::Nothing>,
      &RandomScans::queue_scan<std::uint8_t, Sum, Form::Exclusive, By::Flags>,
      &RandomScans::queue_scan<std::uint16_t, Sum, Form::Exclusive, By::Nothing>,
      &RandomScans::queue_scan<std::uint16_t, Sum, Form::Inclusive, By::Length>,
      &RandomScans::queue_scan<Halves, ComposeHalves, Form::Inclusive, By::Nothing>,
      &RandomScans::queue_scan<Halves, ComposeHalves, Form::Exclusive, By::Offsets>,
      &RandomScans::queue_scan<Halves, ComposeHalves, Form::Inclusive, By::Keys>,
      &RandomScans::queue_scan<std::uint64_t, Sum, Form::Exclusive, By::Nothing>,
      &RandomScans::queue_scan<std::uint64_t, Sum, Form::Inclusive, By::Offsets>,
      &RandomScans::queue_scan<AffineMap, Compose, Form::Inclusive, By::Nothing>,
      &RandomScans::queue_scan<AffineMap, Compose, Form::Inclusive, By::Flags>,
      &RandomScans::queue_scan<AffineMap, Compose, Form::Exclusive, By::Length>};

  Exec exec_;
  ScanInputs<Exec> const& inputs_;
  int* turn_;
  std::mt19937_64 random_;
  int count_ = 0;
  Array<AffineMap, Exec> outputs_; // the widest type
  Array<Findings, Exec> findings_;
};

} // namespace scansion::test
