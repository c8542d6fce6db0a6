// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The fields of a line, which blanks, commas or semicolons separate and quotes may enclose.

#include "line_reader.hpp"
#include "numbers.hpp"

#include <charconv>

namespace scansion::tools {

// A line keeps to the separator that ends its first field. That makes "1,5;2" and "1,234 5" errors,
// where a reader that took any separator would see other numbers in them.
class Fields {
public:
  static constexpr char any_separator = 0;
  static constexpr char blanks = ' '; // any run of spaces and tabs

  explicit Fields(LineReader const& lines, char separator = any_separator)
      : Fields(lines, lines.line(), separator) {}

  // The fields of any text. A refusal names the reader's current line.
  Fields(LineReader const& lines, std::string_view text, char separator)
      : lines_(lines), at_(text.data()), end_(at_ + text.size()), separator_(separator) {
    skip_padding();
  }

  bool at_end() const { return at_ == end_; }
  std::string_view rest() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }
  char separator() const { return separator_; }

  // Without its quotes and padding. Empty at the end of the line.
  std::string_view next() {
    char const* first = at_;
    bool const quoted = !at_end() && *at_ == '"';
    if (quoted)
      skip_quoted();
    while (!at_end() && !ends_field(*at_))
      ++at_;
    char const* last = at_;
    skip_separator();
    trim(first, last);
    if (quoted && last - first >= 2 && last[-1] == '"')
      trim(++first, --last);
    return {first, static_cast<std::size_t>(last - first)};
  }

  // The `advice` ends the refusal of a field that is no integer.
  [[gnu::always_inline]] std::uint64_t next_integer(char const* what, std::uint64_t lowest,
                                                    std::uint64_t highest,
                                                    char const* advice = "") {
    // Nearly every field is plain digits, which one pass both delimits and converts.
    std::uint64_t value = 0;
    auto const [last, error] = std::from_chars(at_, end_, value);
    if (error != std::errc{} || (last != end_ && !ends_field(*last)) || value < lowest ||
        value > highest)
      return next_unusual_integer(what, lowest, highest, advice);
    at_ = last;
    skip_separator();
    return value;
  }

private:
  static void trim(char const*& first, char const*& last) {
    while (first != last && is_blank(*first))
      ++first;
    while (first != last && is_blank(last[-1]))
      --last;
  }

  bool ends_field(char c) const {
    if (separator_ == any_separator)
      return is_blank(c) || is_delimiter(c);
    return c == separator_ || (separator_ == blanks && c == '\t');
  }

  void skip_padding() {
    while (!at_end() && (*at_ == ' ' || (*at_ == '\t' && separator_ != '\t')))
      ++at_;
  }

  void skip_separator() {
    skip_padding();
    if (at_end())
      return;
    if (separator_ == any_separator)
      separator_ = is_delimiter(*at_) ? *at_ : blanks;
    if (*at_ == separator_) {
      ++at_;
      skip_padding();
    }
  }

  // Within quotes a quote is doubled, which reads as one quoted run after another.
  void skip_quoted() {
    while (!at_end() && *at_ == '"') {
      at_ = std::find(at_ + 1, end_, '"');
      if (!at_end())
        ++at_;
    }
  }

  // Takes a sign, quotes, a comment after the digits and the reals of NumPy, and refuses the rest.
  [[gnu::noinline]] std::uint64_t next_unusual_integer(char const* what, std::uint64_t lowest,
                                                       std::uint64_t highest, char const* advice) {
    std::string_view const field = next();
    if (field.empty())
      lines_.fail(std::string("the ") + what + " is missing");
    char const* const first = field.data() + (field[0] == '+' || field[0] == '-' ? 1 : 0);
    char const* const last = field.data() + field.size();
    std::uint64_t value = 0;
    auto const [stop, error] = std::from_chars(first, last, value);
    char const* const tail = std::find_if_not(stop, last, is_blank);
    bool const commented = tail != stop && tail != last && is_comment_mark(*tail);
    if (error == std::errc::invalid_argument || (stop != last && !commented)) {
      std::optional<std::uint64_t> const spelled_as_real = integer_in(field);
      if (!spelled_as_real)
        lines_.fail(std::string("the ") + what + " " + excerpt(field) + " is not an integer" +
                    advice);
      value = *spelled_as_real;
    }
    if (error != std::errc{} || (field[0] == '-' && value > 0) || value < lowest || value > highest)
      lines_.fail(std::string("the ") + what + " " + excerpt(field) + " is outside " +
                  std::to_string(lowest) + " to " + std::to_string(highest));
    if (commented)
      at_ = end_;
    return value;
  }

  LineReader const& lines_;
  char const* at_;
  char const* end_;
  char separator_;
};

} // namespace scansion::tools
