// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What a scan reads: a View, or a functor of the index.

#include <scansion/backends/select.hpp>
#include <scansion/detail/support/arguments.hpp>

#include <type_traits>

namespace scansion::detail {

template <class Functor>
struct Generated : CallsUserCode {
  using value_type = std::decay_t<std::invoke_result_t<Functor const&, Index>>;

  Functor functor;
  Index size;
  Index first = 0;
  Index stride = 1;

  SCANSION_DETAIL_MAY_CALL_HOST
  KOKKOS_FORCEINLINE_FUNCTION value_type operator[](Index i) const {
    return functor(first + i * stride);
  }
};

template <class In>
inline constexpr bool is_generated = false;

template <class Functor>
inline constexpr bool is_generated<Generated<Functor>> = true;

template <class Source>
using ElementOf = std::decay_t<decltype(std::declval<Source const&>()[0])>;

struct ReadsMemory {};

// The base of a source that wraps another, so that engines know what an element costs.
template <class Source>
using CostLike = std::conditional_t<is_generated<Source>, CallsUserCode, ReadsMemory>;

template <class Exec, class View>
auto source_of(View const& view) {
  require_access<Exec, View>();
  return const_span(view);
}

// The size is checked within the call, so that other ranks hear of a bad one.
template <class Exec, class Functor>
Generated<Functor> source_of(Generated<Functor> const& generated) {
  require_callable_in_kernels<Exec, Functor, Index>();
  if (generated.size < 0)
    refuse("scansion::generated", "the size is ", generated.size);
  return generated;
}

template <class T>
Span<T> part_of(Span<T> const& array, Range part) {
  return {part.size() > 0 ? &array[part.begin] : array.data, part.size(), array.stride};
}

template <class Functor>
Generated<Functor> part_of(Generated<Functor> const& all, Range part) {
  return {{}, all.functor, part.size(), all.first + part.begin * all.stride, all.stride};
}

template <class T>
Span<T> backwards(Span<T> const& array) {
  return {array.size > 0 ? &array[array.size - 1] : array.data, array.size, -array.stride};
}

template <class Functor>
Generated<Functor> backwards(Generated<Functor> const& generated) {
  return {{}, generated.functor, generated.size, generated.size - 1, -1};
}

template <class T, class Source>
bool is_same_array([[maybe_unused]] Span<T> const& out, [[maybe_unused]] Source const& in) {
  if constexpr (std::is_same_v<Source, Span<T const>>)
    return in.data == out.data && (in.stride == out.stride || in.size == 1);
  else
    return false;
}

// The first `needed` elements of `out`, once they are known to be `in` itself or apart from it.
template <class Source, class Out>
Span<typename Out::value_type> checked_output(Label const& call, char const* in_name,
                                              Source const& in, char const* out_name,
                                              Out const& out, Index needed) {
  auto output = writable_span(out);
  if (output.size < needed)
    refuse(call, out_name, " has extent ", output.size, ", but ", in_name, " of extent ", in.size,
           " needs ", needed);
  output.size = needed;
  if (output.stride == 0 && needed > 1)
    refuse(call, out_name, " has stride 0, so its ", needed, " elements overlap each other");
  if constexpr (!is_generated<Source>) {
    if (!is_same_array(output, in))
      require_apart(call, out_name, output, in_name, in);
  }
  return output;
}

} // namespace scansion::detail
