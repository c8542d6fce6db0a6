// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Orders that a caller gives: a list of the vertices, or a priority for each.

#include <scansion/detail/sort/vertex_order.hpp>
#include <scansion/detail/support/arguments.hpp>

#include <climits>
#include <cstdint>
#include <cstring>

namespace scansion::detail {

template <class View>
struct Permutation {
  View vertices;
};

template <class View>
struct Priorities {
  View keys;
};

template <class Id>
struct ReadListedVertex {
  Span<Id const> listed;
  int* vertices;
  int* first_rank;

  KOKKOS_FUNCTION void operator()(Index rank, FirstIndex& bad_id) const {
    if (static_cast<std::uint64_t>(listed[rank]) >= static_cast<std::uint64_t>(listed.size))
      return bad_id.note(rank);
    vertices[rank] = static_cast<int>(listed[rank]);
    Kokkos::atomic_fetch_min(first_rank + vertices[rank], static_cast<int>(rank));
  }
};

struct FindRepeat {
  int const* vertices;
  int const* first_rank;

  KOKKOS_FUNCTION void operator()(Index rank, FirstIndex& repeat) const {
    if (first_rank[vertices[rank]] != rank)
      repeat.note(rank);
  }
};

// Refuses a list that is no permutation, since kernels would wait for the vertex left out.
template <class Exec, class Id>
SortedVertices order_as_listed(Label const& call, Exec const& exec, Span<Id const> listed) {
  Index const size = listed.size;
  Scratch const memory = take_scratch<OrderScratch>(exec, size * (2 * sizeof(int)));
  int* const vertices = memory.as<int>();
  int* const first_rank = vertices + size;

  detail::fill(call / "clear_ranks", exec, Span<int>{first_rank, size}, INT_MAX);
  auto const bad_id = reduce_indices<FirstIndex>(
      call / "read_permutation", exec, size, ReadListedVertex<Id>{listed, vertices, first_rank});
  if (bad_id.found())
    refuse(call, "permutation(", bad_id.index, ") is ", +fetch(call, exec, &listed[bad_id.index]),
           ", but ids must lie in [0, ", size, ")");
  auto const repeat = reduce_indices<FirstIndex>(call / "find_repeat", exec, size,
                                                 FindRepeat{vertices, first_rank});
  if (repeat.found())
    refuse(call, "permutation(", repeat.index, ") repeats vertex ",
           fetch(call, exec, vertices + repeat.index));
  return {memory, {vertices}};
}

inline constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;

// An unsigned number that compares as `value` does.
template <class T>
KOKKOS_FUNCTION std::uint64_t ordered_bits(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    // By its bits alone, since arithmetic may flush a subnormal number to zero.
    FloatBits<T> bits = 0;
    memcpy(&bits, &value, sizeof bits);
    std::uint64_t const magnitude = bits & ~top_bit<FloatBits<T>>;
    return has_top_bit(bits) ? sign_bit - magnitude : sign_bit + magnitude; // the two zeros meet
  } else if constexpr (std::is_signed_v<T>) {
    return static_cast<std::uint64_t>(value) ^ sign_bit;
  } else {
    return value;
  }
}

struct KeySurvey {
  std::uint64_t lowest = UINT64_MAX;
  std::uint64_t highest = 0;
  FirstIndex not_a_number;

  KOKKOS_FUNCTION void merge(KeySurvey const& other) {
    lowest = lesser(lowest, other.lowest);
    highest = greater(highest, other.highest);
    not_a_number.merge(other.not_a_number);
  }
};

template <class T>
struct ReadPriority {
  Span<T const> priorities;
  std::uint64_t* keys;

  KOKKOS_FUNCTION void operator()(Index v, KeySurvey& mine) const {
    constexpr std::uint64_t infinite = infinity_bits<T>;
    std::uint64_t const key = ordered_bits(priorities[v]);
    keys[v] = key;
    mine.merge({key, key, {}});
    if (std::is_floating_point_v<T> && (key > sign_bit + infinite || key < sign_bit - infinite))
      mine.not_a_number.note(v);
  }
};

// The first `count` keys. Only a list with spare rows may have more.
template <class Exec, class View>
auto keys_of(Label const& call, Priorities<View> const& order, int count, bool spare_rows) {
  require_access<Exec, View>();
  auto first = const_span(order.keys);
  if (first.size < count || (first.size > count && !spare_rows))
    refuse(call, "priorities has extent ", first.size, ", but ", count, " are needed");
  first.size = count;
  return first;
}

// The highest priority first, and ties by id.
template <class Exec, class T>
SortedVertices order_by_priority(Label const& call, Exec const& exec, Span<T const> priorities) {
  Scratch const memory = take_scratch<KeyScratch>(exec, priorities.size * sizeof(std::uint64_t));
  auto* const keys = memory.as<std::uint64_t>();
  auto const survey = reduce_indices<KeySurvey>(call / "read_priorities", exec, priorities.size,
                                                ReadPriority<T>{priorities, keys});
  if (survey.not_a_number.found())
    refuse(call, "priorities(", survey.not_a_number.index, ") is not a number");
  return sort_vertices(call, exec, static_cast<int>(priorities.size),
                       falling(keys, survey.highest, survey.lowest));
}

} // namespace scansion::detail
