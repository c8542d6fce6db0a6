// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Delivering one value from a scan: to a host variable, which fences, or to a rank-0 View.

#include <scansion/backends/common/kokkos/alarm.hpp>
#include <scansion/backends/select.hpp>
#include <scansion/detail/support/arguments.hpp>
#include <scansion/detail/support/conversions.hpp>
#include <scansion/detail/support/functor_traits.hpp>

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

// The type of a variable, or of the value in a rank-0 View.
template <class Total>
using ValueOfTotal =
    std::conditional_t<is_view_of_rank<Total>(0), TypeOrVoid<NamedValue, Total>, Total>;

// In place of a total that the caller does not want.
struct NoTotal {};

// The Fault of a T that does not fit where the caller wants it.
template <class T>
struct NarrowTarget {
  static constexpr bool shows_value = is_integer<T> && sizeof(T) <= sizeof(Index);

  Text<8> name; // of the argument

  KOKKOS_FUNCTION static Index number([[maybe_unused]] T const& value) {
    if constexpr (shows_value)
      return static_cast<Index>(value);
    else
      return 0;
  }

  KOKKOS_FUNCTION void explain(Sentence& out, [[maybe_unused]] Index number) const {
    out.add("the ", name.c_str());
    if constexpr (shows_value)
      out.add(" ", static_cast<T>(number));
    out.add(" does not fit the variable given");
  }
};

// StoreAt, for a Target that cannot hold every T.
template <class Target, class T>
struct StoreIfFits {
  Target* address;
  Alarm<NarrowTarget<T>> alarm;

  KOKKOS_FUNCTION void operator()(T const& total) const {
    if (detail::fits<Target>(total))
      *address = static_cast<Target>(total);
    else
      alarm.raise(NarrowTarget<T>::number(total));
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
void report_total(Label const& call, Exec const& exec, Total const& total, T const& value) {
  for_each_index(call / "store_total", exec, 1, ReportTotal<Total, T>{total, value});
}

struct ResultScratch {
  static constexpr char const* label = "scansion::scratch::result";
  static constexpr bool fenced_on_return = true;
};

template <class Exec>
struct ScratchMemory<ResultScratch, Exec> {
  using type = ResultMemory<Exec>;
};

struct TotalScratch {
  static constexpr char const* label = "scansion::scratch::total";
  static constexpr bool fenced_on_return = false;
};

template <class Target, class T>
void require_fit([[maybe_unused]] Label const& call, [[maybe_unused]] char const* name,
                 [[maybe_unused]] T const& value) {
  if constexpr (may_not_fit<Target, T>) {
    if (NarrowTarget<T> const fault{Text<8>(name)}; !detail::fits<Target>(value))
      refuse_for(call, fault, NarrowTarget<T>::number(value));
  }
}

// Gives a value that has reached the host to the caller's variable.
template <class Total, class T>
void assign_total(Label const& call, char const* name, Total&& total, T const& value) {
  using Target = std::remove_cv_t<std::remove_reference_t<Total>>;
  static_assert(std::is_lvalue_reference_v<Total> && std::is_assignable_v<Total, Target> &&
                    std::is_constructible_v<Target, T const&>,
                "A total must be a non-const variable of a matching type, or a rank-0 View.");
  require_fit<Target>(call, name, value);
  total = static_cast<Target>(value);
}

// Calls run(store_at) with the Total that stores a T at `address`.
template <class T, class Exec, class Target, class Run>
void store_total_at([[maybe_unused]] Label const& call, [[maybe_unused]] char const* name,
                    [[maybe_unused]] Context<Exec> const& context, Target* address,
                    Run const& run) {
  if constexpr (may_not_fit<Target, T>)
    with_alarm(call, context, NarrowTarget<T>{Text<8>(name)}, [&](auto const& alarm) {
      run(StoreIfFits<Target, T>{address, alarm});
    });
  else
    run(StoreAt<Target>{address});
}

// Calls run(store_at), whose kernels must call store_at(value) with a T, and gives that to `total`.
template <class T, class Exec, class Total, class Run>
void deliver(Label const& call, char const* name, Context<Exec> const& context, Total&& total,
             Run const& run) {
  static_assert(
      std::is_trivially_destructible_v<T>,
      "A total is moved bit by bit, so it may not own memory: its destructor must be trivial.");
  using Target = std::remove_cv_t<std::remove_reference_t<Total>>;
  if constexpr (is_view_of_rank<Target>(0)) {
    using Value = typename Target::value_type;
    if (total.data() == nullptr)
      refuse(call, "the View for ", name, " is not allocated");
    if constexpr (Kokkos::SpaceAccessibility<Exec, typename Target::memory_space>::accessible) {
      store_total_at<T>(call, name, context, total.data(), run);
    } else {
      Scratch const slot = take_scratch<TotalScratch>(context, sizeof(Value));
      store_total_at<T>(call, name, context, slot.as<Value>(), run);
      Kokkos::deep_copy(context.exec, total,
                        Kokkos::View<Value, typename Exec::memory_space, Kokkos::MemoryUnmanaged>(
                            slot.as<Value>()));
    }
  } else {
    Scratch const slot = take_scratch<ResultScratch>(context, sizeof(T));
    run(StoreAt<T>{slot.as<T>()});
    assign_total(call, name, std::forward<Total>(total),
                 detail::fetch<Exec, T, ResultMemory<Exec>>(call, context.exec, slot.as<T>()));
  }
}

} // namespace scansion::detail
