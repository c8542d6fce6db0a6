// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Labelled loops over an index range, on a given instance.
//
// Bodies are functors, never Kokkos lambdas. nvcc calls such a lambda on the host through pointers
// that are private to each translation unit, so one in a header crashes once the linker merges the
// copies.

#include <scansion/backends/common/memory/scratch_pool.hpp>
#include <scansion/backends/common/memory/span.hpp>
#include <scansion/backends/common/tuning.hpp>

namespace scansion::detail {

template <class Exec>
inline constexpr bool runs_on_host =
    Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

template <class Exec>
using IndexPolicy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>>;

// Kokkos::parallel_for, or a plain loop inside a parallel region.
template <class Policy, class Body>
void launch_loop(Label const& label, Policy const& policy, Body const& body) {
  if constexpr (meets_regions<typename Policy::execution_space>) {
    if (in_region(policy.space())) {
      KernelEvent const event(label, policy.space());
      for (Index i = policy.begin(); i < policy.end(); ++i)
        body(i);
      return;
    }
  }
  Kokkos::parallel_for(label.text(), policy, body);
}

// The same for a reduction into `result`, which lies in Memory. Does not fence.
template <class Memory, class Policy, class Value, class Body>
void launch_reduction(Label const& label, Policy const& policy, Body const& body, Value* result) {
  if constexpr (meets_regions<typename Policy::execution_space>) {
    if (in_region(policy.space())) {
      KernelEvent const event(label, policy.space());
      Value value = body.identity();
      for (Index i = policy.begin(); i < policy.end(); ++i)
        body(i, value);
      *result = value;
      return;
    }
  }
  // With a View that the kernel can write, Kokkos adds no fence of its own, under its own label.
  Kokkos::parallel_reduce(label.text(), policy, Reduction<Value, Body>{body},
                          Kokkos::View<Value, Memory, Kokkos::MemoryUnmanaged>(result));
}

template <class Exec, class Body>
void for_each_index(Label const& label, Exec const& exec, Index size, Body const& body) {
  // On a GPU, Kokkos before 4.6 counts a launch's threads in 32 bits, whatever the index type.
  constexpr Index most = runs_on_host<Exec> ? no_index : Index{1} << 30;
  Index first = 0;
  for (; size - first > most; first += most)
    launch_loop(label, IndexPolicy<Exec>(exec, first, first + most), body);
  launch_loop(label, IndexPolicy<Exec>(exec, first, size), body);
}

// For bodies whose cost varies along the range. Host threads take it in chunks as they become free.
template <class Exec, class Body>
void for_each_uneven_index(Label const& label, Exec const& exec, Index size, Body const& body,
                           [[maybe_unused]] int chunk = tuning::uneven_chunk) {
  if constexpr (runs_on_host<Exec>) {
    using Policy =
        Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>, Kokkos::Schedule<Kokkos::Dynamic>>;
    launch_loop(label, Policy(exec, 0, size).set_chunk_size(chunk), body);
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

template <class Value, class Body>
struct Merging : Body {
  KOKKOS_FUNCTION Value identity() const { return {}; }
  KOKKOS_FUNCTION void join(Value& value, Value const& other) const { value.merge(other); }
};

// Calls body(i, value) for each index and merges the values, in any order. A Value starts as
// Value{}, and has merge(). Fences `exec`.
template <class Value, class Exec, class Body>
Value reduce_indices(Label const& label, Exec const& exec, Index size, Body const& body) {
  using Memory = ResultMemory<Exec>;
  Value on_host;
  Scratch const slot =
      runs_on_host<Exec> ? Scratch{} : take_scratch<ReductionScratch>(exec, sizeof(Value));
  Value* const result = runs_on_host<Exec> ? &on_host : slot.as<Value>();
  launch_reduction<Memory>(label, IndexPolicy<Exec>(exec, 0, size), Merging<Value, Body>{body},
                           result);
  return fetch<Exec, Value, Memory>(label, exec, result);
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
