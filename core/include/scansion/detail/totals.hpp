// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Delivering one value from a scan: to a host variable, which fences, or to a rank-0 View.

#include <scansion/backends/common/context.hpp>
#include <scansion/backends/common/parallel.hpp>
#include <scansion/detail/arguments.hpp>

#include <type_traits>

namespace scansion::detail {

// The Total of a ScanProblem. A null address discards the value.
template <class Target>
struct StoreAt {
  Target* address = nullptr;

  template <class T>
  KOKKOS_FUNCTION void operator()(T const& total) const {
    if (address != nullptr)
      *address = static_cast<Target>(total);
  }
};

template <class Total, class T>
struct ReportTotal {
  Total total;
  T value;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const { total(value); }
};

// For a scan of no elements, which no engine runs.
template <class Exec, class Total, class T>
void report_total(char const* call, Exec const& exec, Total const& total, T const& value) {
  for_each_index(call, exec, 1, ReportTotal<Total, T>{total, value});
}

struct ResultScratch {
  static constexpr char const* label = "scansion::scratch::result";
  static constexpr bool drained = true;
};

template <class Exec>
struct ScratchMemory<ResultScratch, Exec> {
  using type = ResultMemory<Exec>;
};

struct TotalScratch {
  static constexpr char const* label = "scansion::scratch::total";
  static constexpr bool drained = false;
};

template <class Target, class T>
Target narrowed(char const* call, char const* name, T const& value) {
  auto const target = static_cast<Target>(value);
  if constexpr (is_integer<Target> && is_integer<T>) {
    if (static_cast<T>(target) != value || (target > 0) != (value > 0))
      refuse(call, "the ", name, " ", +value, " does not fit the variable given");
  }
  return target;
}

// Calls run(store_at), whose kernels must call store_at(value) with a T, and gives that to `total`.
template <class T, class Exec, class Total, class Run>
void deliver(char const* call, char const* name, Context<Exec> const& context, Total&& total,
             Run const& run) {
  using Target = std::remove_cv_t<std::remove_reference_t<Total>>;
  if constexpr (is_view_of_rank<Target>(0)) {
    using Value = typename Target::value_type;
    if (total.data() == nullptr)
      refuse(call, "the View for ", name, " is not allocated");
    if constexpr (Kokkos::SpaceAccessibility<Exec, typename Target::memory_space>::accessible) {
      run(StoreAt<Value>{total.data()});
    } else {
      Scratch const slot = take_scratch<TotalScratch>(context, sizeof(Value));
      run(StoreAt<Value>{slot.as<Value>()});
      Kokkos::deep_copy(context.exec, total,
                        Kokkos::View<Value, typename Exec::memory_space, Kokkos::MemoryUnmanaged>(
                            slot.as<Value>()));
    }
  } else {
    static_assert(std::is_lvalue_reference_v<Total> && std::is_assignable_v<Total, Target> &&
                      std::is_constructible_v<Target, T const&>,
                  "A total must be a non-const variable of a matching type, or a rank-0 View.");
    Scratch const slot = take_scratch<ResultScratch>(context, sizeof(T));
    run(StoreAt<T>{slot.as<T>()});
    total = narrowed<Target>(call, name,
                             fetch<Exec, T, ResultMemory<Exec>>(call, context.exec, slot.as<T>()));
  }
}

} // namespace scansion::detail
