// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <scansion/detail/scan/inputs.hpp>

namespace scansion::detail {

struct InputScratch {
  static constexpr char const* label = "scansion::scratch::input";
  static constexpr bool fenced_on_return = false;
};

template <class T>
struct CopyElement {
  Span<T const> from;
  T* to;

  KOKKOS_FUNCTION void operator()(Index i) const { to[i] = from[i]; }
};

// Results land on elements that other threads have yet to read, so a reduction in place reads a
// copy. `copy` keeps that alive.
template <class Exec, class Source, class T>
Source apart_from_output(Label const& call, Context<Exec> const& context, Source const& input,
                         Span<T> const& output, [[maybe_unused]] Scratch& copy) {
  if constexpr (std::is_same_v<Source, Span<T const>>) {
    if (input.size > 0 && is_same_array(output, input)) {
      copy = take_scratch<InputScratch>(context, input.size * sizeof(T));
      for_each_index(call / "copy_input", context.exec, input.size,
                     CopyElement<T>{input, copy.as<T>()});
      return {copy.as<T>(), input.size};
    }
  }
  return input;
}

} // namespace scansion::detail
