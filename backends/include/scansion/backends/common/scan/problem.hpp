// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The one problem that every back end's scan engine solves.

#include <scansion/backends/common/scan/forms.hpp>
#include <scansion/backends/common/scan/heads.hpp>

#include <type_traits>

namespace scansion::detail {

struct IgnoreTotal {
  template <class T>
  KOKKOS_FUNCTION void operator()(T const& /*total*/) const {}
};

// A base for a source that runs the caller's code, whose cost per element is unknown.
struct CallsUserCode {};

// A base for a sink that wants only some of the results.
struct PicksResults {};

// As the operator and the sink: the source is both, so that a large functor is held once. It has
// join(left, right) and finish(i, result), and for one thread fold(range) and scan(range, running).
struct InSource {};

// Source  source[i] gives element i. Engines may ask twice, but never after writing result i.
// Sink    a Span; or sink(i, result); or, if it PicksResults, sink.pick(heads, elements, cursors,
//         group, results), which a group calls for each range of elements.
// Total   total(value) is called once, with the running value after the last element.
// The size of a scan is at least 1.
template <class T, class Source, class Op, class Form, class Heads, class Sink, class Total>
struct ScanProblem {
  using value_type = T;
  using op_type = Op;
  using heads_type = Heads;

  static constexpr bool segmented = !std::is_same_v<Heads, NoHeads>;
  static constexpr bool exclusive = Form::exclusive;
  static constexpr bool has_init = Form::has_init;
  static constexpr bool must_rise = Form::must_rise;
  static constexpr bool reproducible = is_reproducible<Op>;
  static constexpr bool calls_user_code = std::is_base_of_v<CallsUserCode, Source>;
  static constexpr bool picks = std::is_base_of_v<PicksResults, Sink>;
  static constexpr bool in_source = std::is_same_v<Op, InSource>;

  using carry_type = Carry<T, segmented>;

  Index size;
  Source source;
  Op op;
  Form form;
  Heads heads;
  Sink sink;
  Total total;

  KOKKOS_FORCEINLINE_FUNCTION T load(Index i) const {
    // A host compiler could fuse a product in the caller's code with the sum that it enters. On a
    // device, every element passes through shared memory first.
    if constexpr (reproducible && calls_user_code && is_host_pass)
      return detail::concealed(static_cast<T>(source[i]));
    else
      return static_cast<T>(source[i]);
  }

  KOKKOS_FORCEINLINE_FUNCTION void store(Index i, T const& result) const {
    if constexpr (in_source)
      source.finish(i, result);
    else if constexpr (std::is_same_v<Sink, Span<T>>)
      sink[i] = result;
    else
      sink(i, result);
  }

  // Hands the results of `elements` to the sink. Every member of the group calls.
  template <class Results>
  KOKKOS_FUNCTION void store(Range elements, GroupRank group, Results&& results) const {
    if constexpr (picks) {
      sink.pick(heads, elements, cursors_of(heads, elements), group, results);
    } else {
      for (Index i = elements.begin + group.rank; i < elements.end; i += group.size)
        store(i, results[i]);
    }
  }

  // A problem serves as its own operator.
  SCANSION_DETAIL_MAY_CALL_HOST
  KOKKOS_FORCEINLINE_FUNCTION T operator()(T const& left, T const& right) const {
    if constexpr (in_source)
      return source.join(left, right);
    else
      return static_cast<T>(op(left, right));
  }

  KOKKOS_FORCEINLINE_FUNCTION T advance(T& running, T const& element, bool head) const {
    return form.advance(*this, running, element, head);
  }

  // Refuses the first of `elements` at which the running value falls. results[i] is the running
  // value before element i, and `last` the one after them all.
  template <class Results>
  KOKKOS_FORCEINLINE_FUNCTION void refuse_first_fall(Range elements, Results const& results,
                                                     T const& last) const {
    for (Index i = elements.begin; i < elements.end; ++i)
      if (T const after = i + 1 < elements.end ? results[i + 1] : last;
          Form::falls(results[i], after))
        return form.refuse_fall(i, results[i], after);
  }

  // The running value after all that `before` covers. Element 0 is a head, and reads none.
  KOKKOS_FORCEINLINE_FUNCTION T resume(Prefix<carry_type> const& before) const {
    if (!before.empty)
      return form.resume(*this, before.carry.value);
    if constexpr (has_init)
      return form.init;
    else
      return before.carry.value;
  }
};

template <class T, class Source, class Op, class Form, class Heads, class Sink,
          class Total = IgnoreTotal>
KOKKOS_FUNCTION ScanProblem<T, Source, std::decay_t<Op>, Form, Heads, Sink, Total>
scan_problem(Index size, Source const& source, Op const& op, Form const& form, Heads const& heads,
             Sink const& sink, Total const& total = {}) {
  return {size, source, op, form, heads, sink, total};
}

} // namespace scansion::detail
