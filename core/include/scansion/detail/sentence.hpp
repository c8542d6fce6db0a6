// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Error messages that a kernel can put together, with no allocation and no stream.

#include <scansion/backends/common/kokkos.hpp>

#include <type_traits>

namespace scansion::detail {

// Up to Capacity - 1 characters, joined from strings and integers. Any more are cut off.
//
//   Text<32>("offsets(", 3, ") is ", -1).c_str() is "offsets(3) is -1"
template <int Capacity>
class Text {
public:
  template <class... Parts>
  KOKKOS_FUNCTION explicit Text(Parts const&... parts) {
    char* end = characters_;
    ((end = write(end, parts)), ...);
    *end = '\0';
  }

  KOKKOS_FUNCTION char const* c_str() const { return characters_; }

private:
  KOKKOS_FUNCTION char* write(char* end, char const* text) {
    while (*text != '\0' && end != characters_ + Capacity - 1)
      *end++ = *text++;
    return end;
  }

  template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
  KOKKOS_FUNCTION char* write(char* end, Integer number) {
    char digits[3 * sizeof(Integer) + 2];
    char* first = digits + sizeof digits;
    *--first = '\0';
    bool const is_negative = number != 0 && !(number > 0);
    do {
      int const digit = static_cast<int>(number % 10);
      *--first = static_cast<char>('0' + (is_negative ? -digit : digit));
      number = static_cast<Integer>(number / 10);
    } while (number != 0);
    if (is_negative)
      *--first = '-';
    return write(end, first);
  }

  char characters_[Capacity];
};

// A kernel cannot read the host's strings, so the name of a call travels in its arguments.
using CallName = Text<48>;

using Sentence = Text<192>;

} // namespace scansion::detail
