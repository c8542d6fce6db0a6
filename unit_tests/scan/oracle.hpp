// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The serial loop that scans are compared with, and the values and sizes they are tried on.

#include "support/spaces.hpp"

#include <scansion/scan.hpp>

#include <cstdint>
#include <numeric>
#include <random>
#include <set>

namespace scansion::test {

enum class Form { Inclusive, InclusiveFromInit, Exclusive };

// `heads` is empty for a plain scan.
template <class T, class Op>
std::vector<T> serial_scan(std::vector<T> const& in, Op op, Form form, T const& init,
                           std::vector<char> const& heads = {}) {
  std::vector<T> out;
  out.reserve(in.size());
  T running = init;
  for (std::size_t i = 0; i < in.size(); ++i) {
    bool const head = i == 0 || (!heads.empty() && heads[i] != 0);
    T const before = head ? init : running;
    running = head && form == Form::Inclusive ? in[i] : op(before, in[i]);
    out.push_back(form == Form::Exclusive ? before : running);
  }
  return out;
}

template <class T>
std::vector<T> sums(std::vector<T> const& values) {
  return serial_scan(values, Sum{}, Form::Inclusive, T{});
}

// The map x -> a x + b. Composing them does not commute, and since `a`
// is odd, no element is ever forgotten. `seal` exposes an operand that is not a real value.
template <class Word, int Copies = 1>
struct Affine {
  Word a;
  Word b[Copies];
  Word seal;

  Affine() = default;
  KOKKOS_FUNCTION explicit Affine(std::uint64_t bits)
      : a(static_cast<Word>(bits | 1U)), b{}, seal(0x5a) {
    for (int k = 0; k < Copies; ++k)
      b[k] = static_cast<Word>((bits >> 32) + k);
  }

  bool operator==(Affine const& other) const {
    return std::memcmp(this, &other, sizeof other) == 0;
  }
};

struct Compose {
  template <class Word, int Copies>
  KOKKOS_FUNCTION Affine<Word, Copies> operator()(Affine<Word, Copies> const& f,
                                                  Affine<Word, Copies> g) const {
    if (f.seal != 0x5a || g.seal != 0x5a)
      Kokkos::abort("the operator was given something that is no element");
    for (int k = 0; k < Copies; ++k)
      g.b[k] = static_cast<Word>(std::uint64_t{g.a} * f.b[k] + g.b[k]);
    g.a = static_cast<Word>(std::uint64_t{g.a} * f.a);
    return g;
  }
};

using Halves = std::uint32_t;

// The same on the halves of an unsigned integer: a custom operator on a type that moves in packs.
struct ComposeHalves {
  KOKKOS_FUNCTION std::uint32_t operator()(std::uint32_t f, std::uint32_t g) const {
    std::uint32_t const a = g | 1U;
    return ((f | 1U) * a & 0xffffU) | (a * (f >> 16) + (g >> 16)) << 16;
  }
};

// Floating values are small whole numbers, so that every grouping of their sums is exact.
template <class T>
std::vector<T> random_values(Index size, unsigned seed = 1) {
  std::mt19937_64 random(seed);
  std::vector<T> values;
  values.reserve(size);
  for (Index i = 0; i < size; ++i) {
    if constexpr (std::is_floating_point_v<T>)
      values.push_back(static_cast<T>(static_cast<int>(random() % 15) - 7));
    else
      values.push_back(static_cast<T>(random() | 1U));
  }
  return values;
}

// Sizes up to `limit` around every edge in the back ends. Packs, warps and host blocks are powers
// of two. Runs and tiles are such a power times an odd number of packs: 7 in a short CUDA scan and
// 13 in a portable one, or what fits the same bytes.
template <class T>
std::set<Index> edge_sizes(Index limit) {
  std::set<Index> sizes{0};
  for (Index const factor : {1, detail::odd_run<T>(7), detail::fixed_run<T>})
    for (Index edge = factor; edge <= limit; edge *= 2)
      sizes.insert({edge - 1, edge, edge + 1});
  return sizes;
}

// With a functor, CUDA's tiles start at one element a thread and grow in three steps.
inline std::set<Index> functor_edge_sizes() {
  auto sizes = edge_sizes<int>(1 << 14);
  sizes.insert({(1 << 17) + 1, (1 << 19) + 1, (1 << 21) + 1});
  return sizes;
}

template <class Exec, Form form, class T, class Op>
void expect_serial_results(Op op, std::set<Index> const& sizes) {
  Index const longest = *sizes.rbegin();
  auto const values = random_values<T>(longest);
  auto const filler = random_values<T>(longest + 1, 2);
  T const init = filler[0];
  auto const all = serial_scan(values, op, form, init);
  auto const in = upload<Exec>(values);
  for (Index const size : sizes) {
    auto const out = upload<Exec>(std::vector<T>(filler.begin(), filler.begin() + size + 1));
    if constexpr (form == Form::Inclusive)
      inclusive_scan(Exec{}, slice(in, 0, size), out, op);
    else if constexpr (form == Form::InclusiveFromInit)
      inclusive_scan(Exec{}, slice(in, 0, size), out, op, init);
    else
      exclusive_scan(Exec{}, slice(in, 0, size), out, init, op);
    std::vector<T> expected(all.begin(), all.begin() + size);
    expected.push_back(filler[size]);
    ASSERT_TRUE(same(download(out), expected))
        << "scanning " << size << " of " << sizeof(T) << " bytes";
  }
}

} // namespace scansion::test
