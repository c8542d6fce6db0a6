// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From the Views of a public call to a ScanProblem.

#include <scansion/backends/select.hpp>
#include <scansion/detail/arguments.hpp>

#include <type_traits>

namespace scansion::detail {

template <class Exec, class In, class Out, class Op>
constexpr void require_scan_types() {
  static_assert(is_view_of_rank<In>(1), "The input of a scan must be a rank-1 Kokkos::View.");
  static_assert(is_view_of_rank<Out>(1), "The output of a scan must be a rank-1 Kokkos::View.");
  require_access<Exec, In, Out>();
  using T = typename Out::value_type;
  static_assert(!std::is_const_v<T>, "The output of a scan must be a View of non-const values.");
  static_assert(std::is_trivially_copyable_v<T>, "A scan's values must be trivially copyable.");
  static_assert(std::is_constructible_v<T, typename In::const_value_type&>,
                "A scan's input values must convert to the type of its output.");
  static_assert(runs_on_host<Exec> || std::is_class_v<Op>,
                "On a device, a scan's operator must be a functor, not a function.");
  static_assert(
      std::is_invocable_v<Op const&, T const&, T const&>,
      "A scan's operator must be callable, as const, with two values of the output type.");
}

template <template <class> class Form, class Out, class Init>
Form<typename Out::non_const_value_type> starting_from(Init const& init) {
  using T = typename Out::non_const_value_type;
  static_assert(std::is_constructible_v<T, Init const&>,
                "A scan's initial value must convert to the type of its output.");
  return {static_cast<T>(init)};
}

// The first `needed` elements of `out`, once they are known to be `in` itself or apart from it.
template <class In, class Out>
Span<typename Out::value_type> checked_output(char const* call, char const* in_name, In const& in,
                                              char const* out_name, Out const& out, Index needed) {
  auto const input = const_span(in);
  auto output = writable_span(out);
  if (output.size < needed)
    refuse(call, out_name, " has extent ", output.size, ", but ", in_name, " of extent ",
           input.size, " needs ", needed);
  output.size = needed;
  if (output.stride == 0 && needed > 1)
    refuse(call, out_name, " has stride 0, so its ", needed, " elements overlap each other");

  bool in_place = false;
  if constexpr (std::is_same_v<typename In::const_value_type, typename Out::const_value_type>)
    in_place = input.data == output.data && (input.stride == output.stride || input.size == 1);
  if (!in_place)
    require_apart(call, out_name, output, in_name, input);
  return output;
}

struct Unsegmented {};

template <class Exec, class T>
NoHeads checked_heads(char const* /*call*/, Exec const& /*exec*/, Unsegmented /*segments*/,
                      Span<T> const& /*out*/) {
  return {};
}

template <class Exec, class Segments, class In, class Out, class Op, class Form>
void scan_views(char const* call, Exec const& exec, Segments const& segments, In const& in,
                Out const& out, Op const& op, Form const& form) {
  require_scan_types<Exec, In, Out, Op>();
  auto const input = const_span(in);
  auto const output = checked_output(call, "in", in, "out", out, input.size);
  auto const heads = checked_heads(call, exec, segments, output);
  if (input.size > 0)
    run_scan(call, exec,
             scan_problem<typename Out::value_type>(input.size, input, op, form, heads, output));
}

} // namespace scansion::detail
