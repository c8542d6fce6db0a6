// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Labelled loops over an index range, on a given instance.
//
// Bodies are functors, never Kokkos lambdas. nvcc calls such a lambda on the host through pointers
// that are private to each translation unit, so one in a header crashes once the linker merges the
// copies.

#include <scansion/backends/common/kokkos/shares.hpp>
#include <scansion/backends/common/memory/scratch_pool.hpp>
#include <scansion/backends/common/memory/span.hpp>
#include <scansion/backends/common/tuning.hpp>

#include <vector>

namespace scansion::detail {

template <class Exec>
inline constexpr bool runs_on_host =
    Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

// The host threads that share `size` indices.
template <class Exec>
Index sharing_threads(Exec const& exec, Index size) {
  return greater<Index>(1, lesser<Index>(available_threads(exec), size));
}

// Calls body(i, more...) for each index of the range.
template <class Body, class... More>
void loop_over(Range range, Body const& body, More&... more) {
  LocalCopy<Body> local = body;
  for (Index i = range.begin; i < range.end; ++i)
    local(i, more...);
}

template <class Exec, class Body>
void for_each_index(Label const& label, Exec const& exec, Index size, Body const& body) {
  if constexpr (launch_is_blocking<Exec>) {
    Body const shared = untracked_copy(body);
    Index const threads = sharing_threads(exec, size);
    auto const one_share = [&](Index k) {
      loop_over(piece(k, ceil_div(size, threads), size), shared);
    };
    launch_shares(label, exec, threads, ShareTask(one_share));
  } else {
    // On a GPU, Kokkos before 4.6 counts a launch's threads in 32 bits, whatever the index type.
    constexpr Index most = Index{1} << 30;
    Index first = 0;
    do {
      Kokkos::parallel_for(label.text(), IndexPolicy<Exec>(exec, first, lesser(first + most, size)),
                           body);
      first += most;
    } while (first < size);
  }
}

// For bodies whose cost varies along the range. Host threads take it in chunks as they become free.
template <class Exec, class Body>
void for_each_uneven_index(Label const& label, Exec const& exec, Index size, Body const& body,
                           [[maybe_unused]] int chunk = tuning::uneven_chunk) {
  if constexpr (launch_is_blocking<Exec>) {
    Body const shared = untracked_copy(body);
    Tickets tickets;
    auto const take_chunks = [&](Index /*thread*/) {
      for (Index k = tickets.take(); k * chunk < size; k = tickets.take())
        loop_over(piece(k, chunk, size), shared);
    };
    launch_shares(label, exec, sharing_threads(exec, ceil_div(size, chunk)),
                  ShareTask(take_chunks));
  } else {
    for_each_index(label, exec, size, body);
  }
}

template <class T>
struct Fill {
  Span<T> array;
  T value;

  KOKKOS_FUNCTION void operator()(Index i) const { array[i] = value; }
};

template <class Exec, class T>
void fill(Label const& label, Exec const& exec, Span<T> const& array, T const& value) {
  for_each_index(label, exec, array.size, Fill<T>{array, value});
}

struct CopyInts {
  int const* from;
  int* to;

  KOKKOS_FUNCTION void operator()(Index i) const { to[i] = from[i]; }
};

// One value from Memory, once the work before it is done. Fences `exec`.
template <class Exec, class T, class Memory = typename Exec::memory_space>
T fetch(Label const& label, Exec const& exec, T const* address) {
  if constexpr (runs_on_host<Exec> || !std::is_same_v<Memory, typename Exec::memory_space>) {
    fence(exec, label / "fetch");
    return *address;
  } else {
    T value = T();
    Kokkos::deep_copy(
        exec, Kokkos::View<T, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>(&value),
        Kokkos::View<T const, typename Exec::memory_space, Kokkos::MemoryUnmanaged>(address));
    fence(exec, label / "fetch");
    return value;
  }
}

struct ReductionScratch {
  static constexpr char const* label = "scansion::scratch::reduction";
  static constexpr bool fenced_on_return = true;
};

template <class Exec>
struct ScratchMemory<ReductionScratch, Exec> {
  using type = ResultMemory<Exec>;
};

// Calls body(i, value) for each index and merges the values, in any order. A Value starts as
// Value{}, and has merge(). Fences `exec`.
template <class Value, class Exec, class Body>
Value reduce_indices(Label const& label, Exec const& exec, Index size, Body const& body) {
  if constexpr (launch_is_blocking<Exec>) {
    Index const threads = sharing_threads(exec, size);
    Body const shared = untracked_copy(body);
    std::vector<Value> parts(threads);
    auto const one_share = [&](Index k) {
      Value own{};
      loop_over(piece(k, ceil_div(size, threads), size), shared, own);
      parts[k] = own;
    };
    launch_shares(label, exec, threads, ShareTask(one_share));
    fence(exec, label / "fetch");
    for (Index k = 1; k < threads; ++k)
      parts[0].merge(parts[k]);
    return parts[0];
  } else {
    using Memory = ResultMemory<Exec>;
    Scratch const slot = take_scratch<ReductionScratch>(exec, sizeof(Value));
    // With a View that the kernel can write, Kokkos adds no fence of its own, under its own label.
    Kokkos::parallel_reduce(label.text(), IndexPolicy<Exec>(exec, 0, size),
                            Merging<Value, Body>{body},
                            Kokkos::View<Value, Memory, Kokkos::MemoryUnmanaged>(slot.as<Value>()));
    return fetch<Exec, Value, Memory>(label, exec, slot.as<Value>());
  }
}

// A Value for reduce_indices: the lowest index noted, or no_index.
struct FirstIndex {
  Index index = no_index;

  KOKKOS_FUNCTION void note(Index i) { index = lesser(index, i); }
  KOKKOS_FUNCTION void merge(FirstIndex const& other) { note(other.index); }
  bool found() const { return index != no_index; }
};

// A Value for reduce_indices: the largest number noted, or 0.
struct Largest {
  Index value = 0;

  KOKKOS_FUNCTION void note(Index number) { value = greater(value, number); }
  KOKKOS_FUNCTION void merge(Largest const& other) { note(other.value); }
};

} // namespace scansion::detail
