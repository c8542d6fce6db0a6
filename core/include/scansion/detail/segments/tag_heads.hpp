// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Segments given by a tag on each element: a flag, or a key.

#include <scansion/backends/common/memory/words.hpp>
#include <scansion/backends/select.hpp>
#include <scansion/detail/support/arguments.hpp>

#include <type_traits>

namespace scansion::detail {

// Whether tags are bytes that can be tested four at a time.
template <class Tag>
inline constexpr bool is_integer_byte =
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    sizeof(Tag) == 1 && std::is_integral_v<Tag>;
#else
    false;
#endif

// Bit j tells whether byte j is not zero: carry each byte's low bits into its top bit, then
// multiply the four top bits into one nibble.
KOKKOS_FORCEINLINE_FUNCTION HeadWord nonzero_bytes(std::uint32_t word) {
  std::uint32_t const tops = (((word & 0x7f7f7f7fU) + 0x7f7f7f7fU) | word) & 0x80808080U;
  return (tops * 0x00204081U) >> 28;
}

// A rule tells from a tag, and from the one before it, whether a segment starts.
struct NonzeroFlag {
  static constexpr bool takes_bytes = true;

  template <class Flag>
  KOKKOS_FORCEINLINE_FUNCTION bool operator()(Flag const& /*previous*/, Flag const& flag) const {
    return flag != Flag{};
  }
  KOKKOS_FORCEINLINE_FUNCTION static HeadWord bytes(std::uint32_t /*previous*/,
                                                    std::uint32_t flags) {
    return nonzero_bytes(flags);
  }
};

struct Equal {
  SCANSION_DETAIL_MAY_CALL_HOST
  template <class Key>
  KOKKOS_FORCEINLINE_FUNCTION bool operator()(Key const& a, Key const& b) const {
    return a == b;
  }
};

template <class Equality>
struct NewKey {
  static constexpr bool takes_bytes = std::is_same_v<Equality, Equal>;

  Equality equal;

  SCANSION_DETAIL_MAY_CALL_HOST
  template <class Key>
  KOKKOS_FORCEINLINE_FUNCTION bool operator()(Key const& previous, Key const& key) const {
    return !equal(previous, key);
  }
  KOKKOS_FORCEINLINE_FUNCTION static HeadWord bytes(std::uint32_t previous, std::uint32_t keys) {
    return nonzero_bytes(previous ^ keys);
  }
};

template <class Tag, class Rule>
struct TagHeads {
  static constexpr bool searches = false;

  Span<Tag const> tags;
  Rule rule;

  KOKKOS_FUNCTION Index locate(Index element) const { return element; }

  KOKKOS_FORCEINLINE_FUNCTION bool is_head(Index i) const {
    return i == 0 || rule(tags[i - 1], tags[i]);
  }

  template <class SetBits>
  KOKKOS_FUNCTION void mark(Range elements, Range /*cursors*/, GroupRank group, SetBits set) const {
    int const count = static_cast<int>(elements.size());
    int lead = 0;
    int packed = 0;
    if constexpr (std::is_arithmetic_v<Tag>) {
      if (Tag const* const dense = dense_data<Tag const>(tags)) {
        if (group.size == 1) {
          lead = lesser(count, elements.begin == 0 ? head_word_bits : 0);
          packed = mark_words(elements.begin, lead, count, set);
        } else {
          lead = lesser(count, items_to_pack_edge(dense + elements.begin));
          packed = mark_packs(elements.begin, lead, count, group, set);
        }
      }
    }
    for (int j = group.rank; j < count - packed; j += group.size) {
      int const k = j < lead ? j : j + packed;
      set(k, is_head(elements.begin + k));
    }
  }

  // Of `count` elements, marks those after the first `lead` that fill words, and returns how many.
  template <class SetBits>
  KOKKOS_FUNCTION int mark_words(Index begin, int lead, int count, SetBits set) const {
    Tag const* const dense = tags.data + begin;
    int k = lead;
    for (; k + head_word_bits <= count; k += head_word_bits) {
      Tag const* const word = dense + k;
      std::uint8_t flags[head_word_bits];
      for (int j = 0; j < head_word_bits; ++j)
        flags[j] = rule(word[j - 1], word[j]) ? 1 : 0;
      set(k, word_of(flags));
    }
    return k - lead;
  }

  // The same for packs, which a group loads side by side.
  template <class SetBits>
  KOKKOS_FUNCTION int mark_packs(Index begin, int lead, int count, GroupRank group,
                                 SetBits set) const {
    constexpr int width = Pack<Tag>::size;
    constexpr int batch = 4; // loads in flight
    Tag const* const dense = tags.data;
    int const packs = is_pack_aligned(dense + begin + lead) ? (count - lead) / width : 0;

    for (int first = group.rank; first < packs; first += batch * group.size) {
      Pack<Tag> loaded[batch];
      Tag previous[batch];
      for (int b = 0; b < batch; ++b) {
        Index const i = begin + lead + lesser(first + b * group.size, packs - 1) * width;
        loaded[b] = load_pack(dense + i);
        previous[b] = dense[i > 0 ? i - 1 : 0];
      }
      for (int b = 0; b < batch; ++b)
        if (int const p = first + b * group.size; p < packs)
          set_across_words(set, lead + p * width, heads_in(previous[b], loaded[b]));
    }
    return packs * width;
  }

  template <class Tags>
  KOKKOS_FORCEINLINE_FUNCTION HeadWord heads_in(Tag previous, Tags const& pack) const {
    HeadWord bits = 0;
    if constexpr (is_integer_byte<Tag> && Rule::takes_bytes) {
      Words<Tags> const parts(pack);
      std::uint32_t last = static_cast<std::uint8_t>(previous);
      for (int w = 0; w < parts.size; ++w) {
        bits |= Rule::bytes(parts.words[w] << 8 | last, parts.words[w]) << (4 * w);
        last = parts.words[w] >> 24;
      }
    } else {
      for (int j = 0; j < Tags::size; ++j)
        bits |= HeadWord{rule(j > 0 ? pack.items[j - 1] : previous, pack.items[j])} << j;
    }
    return bits;
  }
};

template <class View, class Rule>
struct SegmentsByTags {
  char const* name;
  View tags;
  Rule rule;

  template <class Exec>
  TagHeads<typename View::non_const_value_type, Rule> checked_heads(Label const& call, Index size,
                                                                    Placement const& out) const {
    require_access<Exec, View>();
    using Tag = typename View::const_value_type;
    if constexpr (!std::is_same_v<Rule, NonzeroFlag>)
      require_callable_in_kernels<Exec, decltype(rule.equal), Tag, Tag>();
    auto used = const_span(tags);
    if (used.size < size)
      refuse(call, name, " has extent ", used.size, ", but in has extent ", size);
    used.size = size;
    require_apart(call, "out", out, name, used);
    return {used, rule};
  }
};

} // namespace scansion::detail
