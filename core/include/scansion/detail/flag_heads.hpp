// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Segments given by a flag for each element.

#include <scansion/backends/common/heads.hpp>
#include <scansion/detail/arguments.hpp>

#include <cstring>

namespace scansion::detail {

template <class Flag>
struct FlagHeads {
  static constexpr bool searches = false;

  Span<Flag const> flags;

  KOKKOS_FUNCTION Index locate(Index element) const { return element; }

  template <class SetBits>
  KOKKOS_FUNCTION void mark(Range elements, Range /*cursors*/, Crew crew, SetBits set) const {
    constexpr int width = Pack<Flag>::size;
    constexpr int batch = 4; // loads in flight
    Flag const* const dense = dense_data<Flag const>(flags);
    int const count = static_cast<int>(elements.size());
    int const packs = is_pack_aligned(dense) ? count / width : 0;

    for (int first = crew.rank; first < packs; first += batch * crew.size) {
      Pack<Flag> loaded[batch];
      for (int b = 0; b < batch; ++b)
        loaded[b] =
            load_pack(dense + elements.begin + lesser(first + b * crew.size, packs - 1) * width);
      for (int b = 0; b < batch; ++b)
        if (int const p = first + b * crew.size; p < packs)
          set(p * width, nonzero_bits(loaded[b]));
    }
    for (int k = packs * width + crew.rank; k < count; k += crew.size)
      set(k, flags[elements.begin + k] != Flag{});
  }

  KOKKOS_FORCEINLINE_FUNCTION static HeadWord nonzero_bits(Pack<Flag> const& pack) {
    HeadWord bits = 0;
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    if constexpr (sizeof(Flag) == 1) {
      // Four bytes at a time: carry each byte's low bits into its top bit, then multiply the four
      // top bits into one nibble.
      std::uint32_t words[pack_bytes / 4];
      memcpy(words, &pack, pack_bytes);
      for (int w = 0; w < pack_bytes / 4; ++w) {
        std::uint32_t const tops =
            (((words[w] & 0x7f7f7f7fU) + 0x7f7f7f7fU) | words[w]) & 0x80808080U;
        bits |= (tops * 0x00204081U) >> 28 << (4 * w);
      }
    } else
#endif
    {
      for (int j = 0; j < Pack<Flag>::size; ++j)
        bits |= HeadWord{pack.items[j] != Flag{}} << j;
    }
    return bits;
  }
};

template <class View>
struct SegmentsByFlags {
  View flags;
};

template <class Exec, class View, class T>
FlagHeads<typename View::non_const_value_type> checked_heads(char const* call, Exec const& /*exec*/,
                                                             SegmentsByFlags<View> const& segments,
                                                             Span<T> const& out) {
  require_access<Exec, View>();
  auto flags = const_span(segments.flags);
  if (flags.size < out.size)
    refuse(call, "head_flags has extent ", flags.size, ", but in has extent ", out.size);
  flags.size = out.size;
  require_apart(call, "out", out, "head_flags", flags);
  return {flags};
}

} // namespace scansion::detail
