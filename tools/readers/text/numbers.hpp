// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Tells numbers from names, in the spellings that programs and spreadsheets write.

#include "characters.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>

namespace scansion::tools {

// Whether the text is a decimal number, such as 7, -0.5, 0,5 or 1e3.
inline bool is_number(std::string_view text) {
  auto const take_one_of = [&text](std::string_view characters) {
    bool const found = !text.empty() && characters.find(text[0]) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
  };
  auto const take_digits = [&text] {
    auto const count = std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
    text.remove_prefix(count);
    return count > 0;
  };
  take_one_of("+-");
  bool has_digits = take_digits();
  if (take_one_of(".,"))
    has_digits |= take_digits();
  if (has_digits && take_one_of("eE")) {
    take_one_of("+-");
    has_digits = take_digits();
  }
  return has_digits && text.empty();
}

inline bool is_zero(std::string_view text) {
  return is_number(text) &&
         text.substr(0, text.find_first_of("eE")).find_first_of("123456789") == text.npos;
}

// The value of an integer without a minus sign. NumPy's savetxt writes 7 as
// 7.000000000000000000e+00, which is exact. A spreadsheet's 1.23E+15 has lost digits, and 1.000 may
// be one or a thousand, so those are no integers.
inline std::optional<std::uint64_t> integer_in(std::string_view text) {
  std::uint64_t value = 0;
  if (auto const [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
      error == std::errc{} && stop == text.data() + text.size())
    return value;
  constexpr std::size_t full_precision = 17; // the characters of a mantissa with 16 digits
  std::size_t const exponent = text.find_first_of("eE");
  if (exponent == text.npos || exponent < full_precision || text[1] != '.' || !is_number(text))
    return std::nullopt;
  double const real = std::strtod(std::string(text).c_str(), nullptr);
  if (real >= 0x1p53 || real < 0 || real != std::floor(real))
    return std::nullopt;
  return static_cast<std::uint64_t>(real);
}

} // namespace scansion::tools
