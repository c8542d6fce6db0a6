// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <scansion/backends/common/support/index.hpp>

#include <cstdint>
#include <type_traits>

namespace scansion::detail {

// What a kernel needs of a rank-1 View. All layouts and memory traits share one instantiation.
template <class T>
struct Span {
  T* data;
  Index size;
  Index stride = 1;

  KOKKOS_FORCEINLINE_FUNCTION T& operator[](Index i) const { return data[i * stride]; }
};

template <class View>
Span<typename View::value_type> writable_span(View const& view) {
  auto const size = static_cast<Index>(view.extent(0));
  return {view.data(), size, size > 1 ? static_cast<Index>(view.stride(0)) : 1};
}

template <class View>
Span<typename View::const_value_type> const_span(View const& view) {
  auto const all = writable_span(view);
  return {all.data, all.size, all.stride};
}

// Elements from `first` on, under their own indices.
template <class T>
struct Window {
  T* data;
  Index first;

  KOKKOS_FORCEINLINE_FUNCTION T& operator[](Index i) const { return data[i - first]; }
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, T const& value) const { (*this)[i] = value; }
};

// The address of `array` if it is a dense run of T, and null for any other source or sink.
template <class T, class Array>
KOKKOS_FORCEINLINE_FUNCTION T* dense_data(Array const& array) {
  if constexpr (std::is_same_v<Array, Span<T>>)
    return array.stride == 1 ? array.data : nullptr;
  else
    return nullptr;
}

// Uninitialized room for values that may have constructors, or no default one.
template <class T, int Size>
struct RawArray {
  alignas(T) unsigned char bytes[Size * sizeof(T)];

  KOKKOS_FORCEINLINE_FUNCTION T& operator[](int i) { return reinterpret_cast<T*>(bytes)[i]; }
};

// The widest access that every GPU and CPU makes in one instruction.
inline constexpr int pack_bytes = 16;

KOKKOS_FORCEINLINE_FUNCTION bool is_pack_aligned(void const* address) {
  return address != nullptr && reinterpret_cast<std::uintptr_t>(address) % pack_bytes == 0;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION int items_to_pack_edge(T const* address) {
  return static_cast<int>((0 - reinterpret_cast<std::uintptr_t>(address)) % pack_bytes / sizeof(T));
}

// As many T as fill one access of pack_bytes, or a single T where they do not fit evenly.
template <class T>
struct alignas(pack_bytes % sizeof(T) == 0 ? pack_bytes : alignof(T)) Pack {
  static constexpr int size = pack_bytes % sizeof(T) == 0 ? pack_bytes / sizeof(T) : 1;
  T items[size];
};

template <class T>
KOKKOS_FORCEINLINE_FUNCTION Pack<T> load_pack(T const* aligned_address) {
  return *reinterpret_cast<Pack<T> const*>(aligned_address);
}

} // namespace scansion::detail
