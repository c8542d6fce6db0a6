// SPDX-License-Identifier: BSD-3-Clause
#include "runtime/failing_new.hpp"

#ifdef SCANSION_TEST_SANITIZERS
#include <sanitizer/lsan_interface.h>
#endif
#include <malloc.h>
#include <unwind.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

// nvcc would take these operators for the device's too.
#ifndef __CUDA_ARCH__

namespace scansion::test {
namespace {

std::atomic<long> countdown{-1}; // negative while nothing is to fail
std::uintptr_t spared_function = 0;

std::atomic<bool> counting{false};
std::atomic<long> bytes_held{0};
std::atomic<long> most_bytes_held{0};

void count_allocation(void* memory) {
  long const held = bytes_held += static_cast<long>(malloc_usable_size(memory));
  for (long most = most_bytes_held; most < held;)
    most_bytes_held.compare_exchange_weak(most, held);
}

void release(void* memory) noexcept {
  if (counting)
    bytes_held -= static_cast<long>(malloc_usable_size(memory));
  std::free(memory);
}

bool is_spared() {
  bool found = false;
  auto const look = [](_Unwind_Context* frame, void* result) {
    *static_cast<bool*>(result) |= _Unwind_GetRegionStart(frame) == spared_function;
    return _URC_NO_REASON;
  };
  _Unwind_Backtrace(look, &found);
  return found;
}

bool must_fail() {
  for (long left = countdown; left >= 0;) {
    if (left == 0 && is_spared())
      return false;
    if (countdown.compare_exchange_weak(left, left - 1))
      return left == 0;
  }
  return false;
}

void* try_allocate(std::size_t bytes, std::align_val_t alignment) noexcept {
  void* memory = nullptr;
  std::size_t const boundary =
      std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
  if (must_fail() || posix_memalign(&memory, boundary, bytes) != 0)
    return nullptr;
  if (counting)
    count_allocation(memory);
  return memory;
}

void* allocate(std::size_t bytes, std::align_val_t alignment) {
  if (void* const memory = try_allocate(bytes, alignment))
    return memory;
  throw std::bad_alloc();
}

} // namespace

// Kokkos loses a View's memory if it then fails to copy the label, so leaks do not count meanwhile.
void fail_allocation_after(long count, void const* spared) {
#ifdef SCANSION_TEST_SANITIZERS
  __lsan_disable();
#endif
  spared_function = reinterpret_cast<std::uintptr_t>(spared);
  countdown = count;
}

bool stop_failing() {
#ifdef SCANSION_TEST_SANITIZERS
  __lsan_enable();
#endif
  return countdown.exchange(-1) < 0;
}

void start_counting_bytes() {
  bytes_held = 0;
  most_bytes_held = 0;
  counting = true;
}

long stop_counting_bytes() {
  counting = false;
  return most_bytes_held;
}

} // namespace scansion::test

// Every form for single objects, since a sanitizer's own do not lead to the plain one. Arrays keep
// theirs.
using Alignment = std::align_val_t;
using NoThrow = std::nothrow_t const&;
using scansion::test::allocate;
using scansion::test::release;
using scansion::test::try_allocate;

// clang-format off
void* operator new(std::size_t bytes) { return allocate(bytes, {}); }
void* operator new(std::size_t bytes, Alignment to) { return allocate(bytes, to); }
void* operator new(std::size_t bytes, NoThrow) noexcept { return try_allocate(bytes, {}); }
void* operator new(std::size_t bytes, Alignment to, NoThrow) noexcept {
  return try_allocate(bytes, to);
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, Alignment) noexcept { release(memory); }
void operator delete(void* memory, NoThrow) noexcept { release(memory); }
void operator delete(void* memory, Alignment, NoThrow) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, Alignment) noexcept { release(memory); }
// clang-format on

#endif
