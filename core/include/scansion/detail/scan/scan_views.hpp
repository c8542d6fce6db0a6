// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From the Views of a public call to a ScanProblem.

#include <scansion/detail/scan/initial_value.hpp>
#include <scansion/detail/scan/inputs.hpp>
#include <scansion/detail/segments/checked_segments.hpp>
#include <scansion/detail/support/context_of.hpp>

#include <type_traits>

namespace scansion::detail {

template <class Exec, class In, class Out, class Op>
void require_scan_values() {
  require_access<Exec, Out>();
  using T = typename Out::value_type;
  static_assert(!std::is_const_v<T>, "The output of a scan must be a View of non-const values.");
  static_assert(std::is_trivially_copyable_v<T>, "A scan's values must be trivially copyable.");
  static_assert(sizeof(T) <= max_value_bytes<Exec>,
                "On a device, a scan's values may take 8 kB at most.");
  static_assert(!is_reproducible<Op> || sizeof(T) <= 64 << 10,
                "Under reproducible(op), a scan's values may take 64 kB at most.");
  static_assert(std::is_constructible_v<T, typename In::value_type const&>,
                "A scan's input values must convert to the type of its output.");
  static_assert(calls_function_pointers<Exec> || std::is_class_v<Bare<Op>>,
                "On a device, a scan's operator must be a functor, not a function.");
  static_assert(
      std::is_invocable_v<Bare<Op> const&, T const&, T const&>,
      "A scan's operator must be callable, as const, with two values of the output type.");
  require_callable_in_kernels<Exec, Bare<Op>, T const, T const>();
}

template <class Exec, class In, class Out, class Op>
void require_scan_types() {
  static_assert(is_view_of_rank<In>(1) || is_generated<In>,
                "The input of a scan must be a rank-1 Kokkos::View, or scansion::generated(n, f).");
  static_assert(is_view_of_rank<Out>(1), "The output of a scan must be a rank-1 Kokkos::View.");
  require_scan_values<Exec, In, Out, Op>();
}

// Integers are exact under the built-in operators, so any grouping reproduces them.
template <class T, class Op>
decltype(auto) fastest_form_of(Op const& op) {
  if constexpr (is_reproducible<Op> && std::is_integral_v<T> && is_built_in<Bare<Op>>)
    return Bare<Op>{};
  else
    return op;
}

// The input may be empty.
template <class Exec, class Source, class Heads, class T, class Op, class Form>
void scan_part(Label const& call, Context<Exec> const& context, Source const& input,
               Heads const& heads, Span<T> const& output, Op const& op, Form const& form) {
  if (input.size > 0)
    run_scan(call, context,
             scan_problem<T>(input.size, input, fastest_form_of<T>(op), form, heads, output));
}

// What scan_views takes in place of segments.
struct Forwards {};
struct Backwards {};

template <class Exec, class Segments, class In, class Out, class Op, class Start>
void scan_views(Label const& call, Context<Exec> const& context, Segments const& segments,
                In const& in, Out const& out, Op const& op, Start const& start) {
  require_scan_types<Exec, In, Out, Op>();
  auto const form = checked_form<typename Out::non_const_value_type, Op>(call, start);
  auto const input = source_of<Exec>(in);
  auto const output = checked_output(call, "in", input, "out", out, input.size);
  if constexpr (std::is_same_v<Segments, Forwards>)
    scan_part(call, context, input, NoHeads{}, output, op, form);
  else if constexpr (std::is_same_v<Segments, Backwards>)
    scan_part(call, context, detail::backwards(input), NoHeads{}, detail::backwards(output), op,
              form);
  else
    with_checked(call, context, segments.template checked_heads<Exec>(call, input.size, output),
                 input.size, [&](auto const& heads) {
                   scan_part(call, context, input,
                             check_apart_if_crowded(call, context.exec, heads, input.size), output,
                             op, form);
                 });
}

} // namespace scansion::detail
