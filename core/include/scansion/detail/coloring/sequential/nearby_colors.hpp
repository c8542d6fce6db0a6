// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// For the Dsatur order: which colors the neighbors of each vertex have.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace scansion::detail {

// Sets the bit of `color` in the word that holds it, and returns whether it was clear.
inline bool add_color_bit(std::uint64_t& word, int color) {
  std::uint64_t const bit = std::uint64_t{1} << (color % 64);
  return (std::exchange(word, word | bit) & bit) == 0;
}

// A set of colors from 64 up, in words of 64 bits. It stores the first word that is not full, and
// the later ones that are not empty. So it stays small for a vertex of a large clique, which sees
// all low colors, and for a vertex next to one, which sees a single high color.
class HighColors {
public:
  // Whether the color is new.
  bool add(int color) {
    int const index = color / 64;
    if (index != first_.index)
      return index > first_.index && add_color_bit(later_word(index), color);
    bool const is_new = add_color_bit(first_.bits, color);
    while (~first_.bits == 0)
      drop_first_word();
    return is_new;
  }

private:
  struct Word {
    int index; // it holds the colors from 64 * index on
    std::uint64_t bits;
  };

  // Both are rare, and would crowd the loop that calls add().
  [[gnu::noinline]] std::uint64_t& later_word(int index) {
    auto word = std::partition_point(later_.begin(), later_.end(),
                                     [&](Word const& other) { return other.index > index; });
    if (word == later_.end() || word->index != index)
      word = later_.insert(word, {index, 0});
    return word->bits;
  }

  [[gnu::noinline]] void drop_first_word() {
    first_ = {first_.index + 1, 0};
    if (!later_.empty() && later_.back().index == first_.index) {
      first_ = later_.back();
      later_.pop_back();
    }
  }

  Word first_{1, 0};
  std::vector<Word> later_; // by falling index
};

// The colors that each vertex has next to it. Few graphs need more than the first 64.
class NearbyColors {
public:
  explicit NearbyColors(int num_vertices) : low_(num_vertices) {}

  // Whether the color is new to `v`.
  bool add(int v, int color) {
    if (color < 64)
      return add_color_bit(low_[v], color);
    if (high_.empty())
      high_.resize(low_.size());
    return high_[v].add(color);
  }

  void forget(int v) {
    if (!high_.empty())
      high_[v] = HighColors();
  }

private:
  std::vector<std::uint64_t> low_;
  std::vector<HighColors> high_;
};

} // namespace scansion::detail
