// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Arrays between the memory of an execution space and the host's. Values move as bytes, so that no
// kernel is compiled for each type.

#include <scansion/backends/common/kokkos/loops.hpp>

#include <algorithm>
#include <vector>

namespace scansion::detail {

template <class Memory, class Byte = char>
using Bytes = Kokkos::View<Byte*, Memory, Kokkos::MemoryUnmanaged>;

// Fences `exec`.
template <class To, class From, class Exec, class T>
void transfer(Label const& label, Exec const& exec, T* to, T const* from, Index size) {
  if constexpr (runs_on_host<Exec>) {
    fence(exec, label / "copy");
    std::copy_n(from, size, to);
  } else {
    std::size_t const bytes = size * sizeof(T);
    Kokkos::deep_copy(exec, Bytes<To>(reinterpret_cast<char*>(to), bytes),
                      Bytes<From, char const>(reinterpret_cast<char const*>(from), bytes));
    fence(exec, label / "copy");
  }
}

template <class Exec, class T>
std::vector<T> copy_to_host(Label const& label, Exec const& exec, T const* from, Index size) {
  std::vector<T> values(size);
  transfer<Kokkos::HostSpace, typename Exec::memory_space>(label, exec, values.data(), from, size);
  return values;
}

template <class Exec, class T>
void copy_from_host(Label const& label, Exec const& exec, T* to, std::vector<T> const& values) {
  transfer<typename Exec::memory_space, Kokkos::HostSpace>(label, exec, to, values.data(),
                                                           static_cast<Index>(values.size()));
}

// Where the host can read a dense array: in place, or else in `copy`. Fences `exec`.
template <class Exec, class T>
T const* readable_on_host(Label const& label, Exec const& exec, Span<T const> array,
                          [[maybe_unused]] std::vector<T>& copy) {
  if constexpr (runs_on_host<Exec>) {
    fence(exec, label / "copy");
    return array.data;
  } else {
    copy = copy_to_host(label, exec, array.data, array.size);
    return copy.data();
  }
}

} // namespace scansion::detail
