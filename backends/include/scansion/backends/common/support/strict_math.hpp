// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Floating results that do not depend on the compiler's liberties.
//
// Under -ffast-math a compiler may regroup sums, assume that no value is NaN or infinite, and take
// -0.0 for 0.0. Intel's compilers do some of that by default, and say so by no macro. GCC by
// default fuses a product with the sum that follows it.

#include <scansion/backends/common/kokkos/versions.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || __FINITE_MATH_ONLY__ + 0 > 0 ||     \
    defined(__INTEL_LLVM_COMPILER) || defined(__INTEL_COMPILER) || defined(__NVCOMPILER)
#define SCANSION_DETAIL_RELAXED_MATH
#endif

// At the start of a block: Clang does its floating operations as written, on a device too.
#if defined(__clang__) && __clang_major__ >= 13 && !defined(__NVCC__)
#define SCANSION_DETAIL_AS_WRITTEN _Pragma("clang fp reassociate(off)")
#else
#define SCANSION_DETAIL_AS_WRITTEN
#endif

// Where a host's inline assembly finds a floating value or a vector: in a register, or else in
// memory.
#if defined(SCANSION_DETAIL_HOST_PASS) && defined(__SSE2__)
#define SCANSION_DETAIL_FLOAT_PLACE "+x"
#elif defined(SCANSION_DETAIL_HOST_PASS) && defined(__aarch64__)
#define SCANSION_DETAIL_FLOAT_PLACE "+w"
#else
#define SCANSION_DETAIL_FLOAT_PLACE "+m"
#endif

namespace scansion::detail {

inline constexpr bool is_host_pass =
#ifdef SCANSION_DETAIL_HOST_PASS
    true;
#else
    false;
#endif

inline constexpr bool is_sycl_pass =
#ifdef __SYCL_DEVICE_ONLY__
    true;
#else
    false;
#endif

inline constexpr bool relaxed_math =
#ifdef SCANSION_DETAIL_RELAXED_MATH
    true;
#else
    false;
#endif

// Makes the compiler forget what it knows about `value`, so that it cannot rewrite the operations
// before it together with those after it. The value goes through memory.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void conceal(T& value) {
#ifdef SCANSION_DETAIL_HOST_PASS
  asm volatile("" : "+m"(value));
#else
  T* volatile address = &value;
  T const copy = *address;
  value = copy;
#endif
}

// A copy of `value`, concealed in the cheapest way. Integers are exact, and need no concealing.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T concealed(T value) {
  if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
#ifdef SCANSION_DETAIL_HOST_PASS
    asm volatile("" : SCANSION_DETAIL_FLOAT_PLACE(value));
#else
    conceal(value);
#endif
  } else if constexpr (!std::is_integral_v<T>) {
    detail::conceal(value);
  }
  return value;
}

// The unsigned integer as wide as a float or a double.
template <class Float>
using FloatBits = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;

template <class Float>
inline constexpr auto infinity_bits = static_cast<FloatBits<Float>>(sizeof(Float) == 4
                                                                        ? 0x7f800000U
                                                                        : 0x7ff0000000000000U);

// Tells a NaN by its bits, where the compiler would take x != x to be false.
template <class Float>
KOKKOS_FORCEINLINE_FUNCTION bool has_nan_bits(Float const& x) {
  FloatBits<Float> bits = 0;
  memcpy(&bits, &x, sizeof bits);
#ifdef SCANSION_DETAIL_HOST_PASS
  asm("" : "+r"(bits));
#endif
  return (bits & ~FloatBits<Float>{0} >> 1) > infinity_bits<Float>;
}

// While it lives, the calling host thread computes with subnormal numbers. A program that is linked
// with -ffast-math, or built by Intel's compilers, otherwise flushes them to zero.
template <bool Wanted = true>
class GradualUnderflow {
public:
  KOKKOS_FUNCTION GradualUnderflow() : found_(Wanted ? mode() : 0) {
    if ((found_ & flush_bits) != 0)
      set_mode(found_ & ~flush_bits);
  }

  KOKKOS_FUNCTION ~GradualUnderflow() {
    if ((found_ & flush_bits) != 0)
      set_mode(mode() | (found_ & flush_bits));
  }

  GradualUnderflow(GradualUnderflow const&) = delete;
  GradualUnderflow& operator=(GradualUnderflow const&) = delete;

private:
#ifdef __aarch64__
  using Mode = std::uint64_t;
  static constexpr Mode flush_bits = 1U << 24; // FZ in FPCR
#else
  using Mode = std::uint32_t;
  static constexpr Mode flush_bits = 0x8040; // FTZ and DAZ in MXCSR
#endif

  KOKKOS_FUNCTION static Mode mode() {
    Mode bits = 0;
#if defined(SCANSION_DETAIL_HOST_PASS) && defined(__SSE2__)
    asm volatile("stmxcsr %0" : "=m"(bits));
#elif defined(SCANSION_DETAIL_HOST_PASS) && defined(__aarch64__)
    asm volatile("mrs %0, fpcr" : "=r"(bits));
#endif
    return bits;
  }

  KOKKOS_FUNCTION static void set_mode([[maybe_unused]] Mode bits) {
#if defined(SCANSION_DETAIL_HOST_PASS) && defined(__SSE2__)
    asm volatile("ldmxcsr %0" : : "m"(bits) : "memory");
#elif defined(SCANSION_DETAIL_HOST_PASS) && defined(__aarch64__)
    asm volatile("msr fpcr, %0" : : "r"(bits) : "memory");
#endif
  }

  Mode found_;
};

} // namespace scansion::detail
