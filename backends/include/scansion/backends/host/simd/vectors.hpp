// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// SIMD vectors, through the vector extensions of GCC and Clang.
//
// Most have 16 bytes. That width is in every x86-64, Arm64 and POWER processor, so it needs no
// -march, and it keeps floating results independent of compiler flags. Integers are exact, so their
// plain scans take the widest vectors that the flags allow.

#include <scansion/backends/common/memory/span.hpp>
#include <scansion/backends/common/support/identities.hpp>

#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

// nvcc garbles Clang's shuffle, and its versions before 12 are untried.
#if defined(__GNUC__) && !defined(__NVCOMPILER) &&                                                 \
    (!defined(__NVCC__) || (__CUDACC_VER_MAJOR__ >= 12 && !defined(__clang__)))
#define SCANSION_DETAIL_HAS_SIMD

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// For the lambdas of unrolled loops, which GCC otherwise stops inlining in a large translation
// unit.
#define SCANSION_DETAIL_INLINED __attribute__((always_inline))

namespace scansion::detail::host {

template <class T, class Op>
inline constexpr bool
    has_simd = (is_integer<T> && sizeof(T) <= 8 &&
                (is_built_in<Op> || std::is_same_v<Op, SumKeepingTopBit>)) ||
               (is_one_of<T, float, double> &&
                computes<Op, Operation::Sum, Operation::Prod, Operation::Min, Operation::Max>);

inline constexpr int widest_vector_bytes =
#if defined(__AVX512F__)
    64;
#elif defined(__AVX2__)
    32;
#else
    pack_bytes;
#endif

template <class T, int Bytes = pack_bytes>
struct VectorOf {
  typedef T type __attribute__((vector_size(Bytes))); // NOLINT(modernize-use-using)
};

template <class Body, int... K>
[[gnu::always_inline]] inline void unrolled(Body const& body,
                                            std::integer_sequence<int, K...> /*k*/) {
  (body(K), ...);
}

// Calls body(0), ..., body(Count - 1). At -O2 a loop would keep arrays of vectors in memory.
template <int Count, class Body>
[[gnu::always_inline]] inline void unrolled(Body const& body) {
  unrolled(body, std::make_integer_sequence<int, Count>{});
}

// The unsigned integer as wide as T.
template <class T>
using LaneBits = std::conditional_t<
    sizeof(T) == 1, std::uint8_t,
    std::conditional_t<sizeof(T) == 2, std::uint16_t,
                       std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>>;

// Vectors of T under a built-in operator, for which has_simd holds.
template <class T, class Op, int Bytes = pack_bytes>
struct Simd {
  static constexpr int lanes = Bytes / sizeof(T);

  using Bits = typename VectorOf<LaneBits<T>, Bytes>::type;
  using Values = typename VectorOf<T, Bytes>::type;
  using LaneIndices = std::make_integer_sequence<int, lanes>;

  template <class To, class From>
  static To as(From from) {
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
  }

  // Leaves every value as it is, to the bit: 0.0 + -0.0 is 0.0, but -0.0 + 0.0 is not -0.0.
  static T identity() {
    if constexpr (is_sum<Op> && !is_integer<T>) {
      LaneBits<T> negative_zero = top_bit<LaneBits<T>>;
      if constexpr (relaxed_math)
        conceal(negative_zero);
      return as<T>(negative_zero);
    } else {
      return identity_of<Op, T>();
    }
  }

  static Values splat(T value) {
    Values first{};
    first[0] = value;
    return shuffle<Lane<0>>(first, first);
  }

  // Lanes of `a` where `mask` is set, and of `b` elsewhere.
  static Values select(Bits mask, Values a, Values b) {
    return as<Values>((as<Bits>(a) & mask) | (as<Bits>(b) & ~mask));
  }

  [[gnu::always_inline]] static Values apply(Values a, Values b) {
    SCANSION_DETAIL_AS_WRITTEN
    using Wrapping = std::conditional_t<is_integer<T>, Bits, Values>;
    if constexpr (is_sum<Op>)
      return as<Values>(as<Wrapping>(a) + as<Wrapping>(b));
    else if constexpr (std::is_same_v<Op, SumKeepingTopBit>)
      return as<Values>(as<Bits>(a) + as<Bits>(b)) | ((a | b) & splat(top_bit<T>));
    else if constexpr (computes<Op, Operation::Prod>)
      return as<Values>(as<Wrapping>(a) * as<Wrapping>(b));
    else if constexpr (computes<Op, Operation::Min>)
      return winners(a, b, as<Bits>(b < a));
    else if constexpr (computes<Op, Operation::Max>)
      return winners(a, b, as<Bits>(a < b));
    else if constexpr (computes<Op, Operation::BitAnd>)
      return a & b;
    else if constexpr (computes<Op, Operation::BitOr>)
      return a | b;
    else
      return a ^ b;
  }

  // As concealed() in strict_math.hpp, which nvcc does not let a vector enter.
  [[gnu::always_inline]] static Values concealed(Values v) {
    asm volatile("" : SCANSION_DETAIL_FLOAT_PLACE(v));
    return v;
  }

  // For integers, which wrap.
  static Values subtract(Values a, Values b) { return as<Values>(as<Bits>(a) - as<Bits>(b)); }

  // Moves each lane up by one; the lowest comes from `fill`.
  static Values shift_up(Values v, Values fill) { return shuffle_or_fill<Up<1, lanes>>(v, fill); }

  // In each lane, the left operand for a step of a scan across the lanes, or else `fill`. Moves
  // between the 16-byte parts of a wide vector are slow, so each part is scanned by itself first.
  template <int Step>
  static Values left_operands(Values v, Values fill) {
    constexpr int part = pack_bytes / sizeof(T);
    return shuffle_or_fill<std::conditional_t<(Step < part), Up<Step, part>, EndOfLeftHalf<Step>>>(
        v, fill);
  }

  static Values splat_last(Values v) { return shuffle<Lane<lanes - 1>>(v, v); }

  // Combines each two adjacent lanes of a, then of b.
  static Values apply_pairs(Values a, Values b) {
    return apply(shuffle<EveryOther<0>>(a, b), shuffle<EveryOther<1>>(a, b));
  }

  // Exchanges the rows and columns of a square.
  [[gnu::always_inline]] static void transpose(Values (&rows)[lanes]) {
    unrolled<bit_width(lanes - 1)>([&](int /*round*/) SCANSION_DETAIL_INLINED {
      Values mixed[lanes];
      unrolled<lanes / 2>([&](int j) SCANSION_DETAIL_INLINED {
        mixed[2 * j] = shuffle<Interleave<0>>(rows[j], rows[j + lanes / 2]);
        mixed[2 * j + 1] = shuffle<Interleave<lanes / 2>>(rows[j], rows[j + lanes / 2]);
      });
      unrolled<lanes>([&](int j) SCANSION_DETAIL_INLINED { rows[j] = mixed[j]; });
    });
  }

  // The mask whose lane j is set unless `bits` has one of the bits j - Reach + 1, ..., j.
  template <int Reach>
  static Bits clear_of(unsigned bits) {
    static constexpr MaskTable table(Reach);
    Bits mask;
    std::memcpy(&mask, table.rows[bits % (1U << lanes)], sizeof mask);
    return mask;
  }

  // A store that goes around the caches, where the processor has one. `address` is pack-aligned.
  static void stream(T* address, Values v) {
#ifdef __SSE2__
    unrolled<Bytes / pack_bytes>([&](int p) SCANSION_DETAIL_INLINED {
      __m128i pack;
      std::memcpy(&pack, reinterpret_cast<char const*>(&v) + p * pack_bytes, pack_bytes);
      _mm_stream_si128(reinterpret_cast<__m128i*>(address) + p, pack);
    });
#else
    std::memcpy(address, &v, sizeof v);
#endif
  }

  // Orders those stores before all later ones.
  static void finish_streaming() {
#ifdef __SSE2__
    _mm_sfence();
#endif
  }

private:
  // Shuffle patterns: which lane of the two operands, laid end to end, goes to lane j.
  template <int J>
  struct Lane {
    static constexpr int source(int /*j*/) { return J; }
  };
  template <int Step, int Part>
  struct Up {
    static constexpr int source(int j) {
      return j % Part < Step ? lanes + j + Part - Step : j - Step;
    }
  };
  template <int Half>
  struct EndOfLeftHalf {
    static constexpr int source(int j) {
      return j / Half % 2 == 0 ? lanes + j : j / Half * Half - 1;
    }
  };
  template <int First>
  struct EveryOther {
    static constexpr int source(int j) { return First + 2 * j; }
  };

  template <int First>
  struct Interleave {
    static constexpr int source(int j) { return First + j / 2 + j % 2 * lanes; }
  };

  template <int... Sources, class Vector>
  static Vector pick(Vector a, Vector b) {
#ifdef __clang__
    return __builtin_shufflevector(a, b, Sources...);
#else
    return __builtin_shuffle(a, b, Bits{Sources...});
#endif
  }

  template <class Pattern, class Vector, int... J>
  static Vector shuffle(Vector a, Vector b, std::integer_sequence<int, J...> /*lanes*/) {
    return pick<Pattern::source(J)...>(a, b);
  }

  template <class Pattern, class Vector>
  static Vector shuffle(Vector a, Vector b) {
    return shuffle<Pattern>(a, b, LaneIndices{});
  }

  // Shuffling zeros in and then setting bits is two instructions everywhere, which a shuffle of two
  // vectors is not.
  template <class Pattern>
  static Values shuffle_or_fill(Values v, Values fill) {
    Bits const zeros = as<Bits>(splat(0)); // nvcc 13.0 crashes on ~Bits{}
    Bits const filled = ~shuffle<Pattern>(~zeros, zeros);
    return as<Values>(shuffle<Pattern>(as<Bits>(v), zeros) | (as<Bits>(fill) & filled));
  }

  static Bits nan_lanes([[maybe_unused]] Values v) {
    if constexpr (is_integer<T>)
      return Bits{};
    else if constexpr (!relaxed_math)
      return as<Bits>(v != v); // NOLINT(misc-redundant-expression)
    else
      return as<Bits>((as<Bits>(v) << 1) > (infinity_bits<T> << 1));
  }

  // In each lane, what winner() gives.
  [[gnu::always_inline]] static Values winners(Values a, Values b, Bits b_wins) {
    if constexpr (relaxed_math && !is_integer<T>) {
      a = concealed(a);
      b = concealed(b);
      b_wins &= ~nan_lanes(a);
    }
    return select(b_wins | nan_lanes(b), b, a);
  }

  struct alignas(pack_bytes) MaskTable {
    LaneBits<T> rows[1U << lanes][lanes] = {};

    constexpr explicit MaskTable(int reach) {
      for (unsigned bits = 0; bits < 1U << lanes; ++bits)
        for (int j = 0; j < lanes; ++j)
          if ((bits % (2U << j)) >> greater(j + 1 - reach, 0) == 0)
            rows[bits][j] = std::numeric_limits<LaneBits<T>>::max();
    }
  };
};

} // namespace scansion::detail::host

#else

namespace scansion::detail::host {

template <class T, class Op>
inline constexpr bool has_simd = false;

} // namespace scansion::detail::host

#endif
