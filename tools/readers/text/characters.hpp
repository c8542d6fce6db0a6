// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Characters and words, in ASCII whatever the locale.

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace scansion::tools {

inline bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

inline bool is_delimiter(char c) {
  return c == ',' || c == ';';
}

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

// Bytes past ASCII count as letters, since most of them are parts of one.
inline bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) > 127;
}

inline bool is_control(char c) {
  return static_cast<unsigned char>(c) < ' ' && c != '\t';
}

inline bool is_comment_mark(char c) {
  return c == '#' || c == '%';
}

inline char lowercase(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

inline std::string lowercased(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), lowercase);
  return lower;
}

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

inline bool ends_with(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Whether `text` is one of the lower-case `words`, in any letter case.
inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(), [text](std::string_view word) {
    return std::equal(text.begin(), text.end(), word.begin(), word.end(),
                      [](char a, char b) { return lowercase(a) == b; });
  });
}

inline bool starts_with_error_value(std::string_view text) {
  return is_one_of(text.substr(0, text.find_first_of(",;\t\"")),
                   {"#n/a", "#ref!", "#value!", "#div/0!", "#name?", "#num!", "#null!"});
}

// Short and printable, whatever the file holds.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 32;
  std::string shown(text.substr(0, longest));
  std::replace_if(
      shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return "'" + shown + (text.size() > longest ? "...'" : "'");
}

} // namespace scansion::tools
