// SPDX-License-Identifier: BSD-3-Clause
// A data file is a title, a header of lines such as "2004 atoms", and sections. A section is a
// keyword, a line that is skipped, and rows.

#include "data_file.hpp"

#include "id_table.hpp"
#include "sizes.hpp"
#include "text/open_input.hpp"

#include <set>

namespace scansion::tools {
namespace {

constexpr std::uint64_t largest_id = INT64_MAX;

// The rest of a line in lower case, with one space between its words.
std::string words_of(Fields fields) {
  std::string words;
  while (!fields.at_end())
    words.append(words.empty() ? "" : " ").append(fields.next());
  return lowercased(words);
}

ElementKind const* kind_named(std::string const& name) {
  auto const* const kind = std::find_if(element_kinds.begin(), element_kinds.end(),
                                        [&](ElementKind const& k) { return name == k.name; });
  return kind == element_kinds.end() ? nullptr : kind;
}

// Rows of other sections may start with a type label, so only these words end them.
bool is_keyword(std::string const& words) {
  std::string_view const last = std::string_view(words).substr(words.rfind(' ') + 1);
  return kind_named(words) != nullptr || is_one_of(words, {"atoms", "velocities", "masses"}) ||
         is_one_of(last, {"coeffs", "labels"});
}

// A '#' inside a type label, as in C#N, starts no comment. A label is no number and no keyword.
std::size_t start_of_comment(std::string_view line) {
  std::size_t mark = line.find('#');
  for (; mark != std::string_view::npos; mark = line.find('#', mark + 1)) {
    std::size_t const start = line.find_last_of(" \t", mark) + 1;
    std::string_view const word = line.substr(start, mark - start);
    if (word.empty() || is_number(word) || is_keyword(lowercased(word)))
      break;
  }
  return mark;
}

class DataReader {
public:
  DataReader(std::istream& input, std::string const& name, ReadOptions const& options)
      : lines_(input, name, options.progress), options_(options) {
    for (std::size_t k = 0; k < element_kinds.size(); ++k)
      file_.elements[k].corners = element_kinds[k].corners;
  }

  DataFile read() && {
    if (!lines_.next_raw_line())
      lines_.fail("the file is empty");
    for (advance(); at_row(); advance())
      read_header_line();
    while (!ended_)
      read_section();

    if (declared_.count("atoms") + seen_.count("atoms") == 0)
      lines_.fail("the file ends with no atoms; is it a LAMMPS data file?");
    for (auto const& [items, count] : declared_)
      if (count > 0 && seen_.count(items) == 0)
        lines_.fail(too_few(0, count, items.c_str()));
    return std::move(file_);
  }

private:
  // To the next line that holds more than a comment.
  void advance() {
    do
      ended_ = !lines_.next_line();
    while (!ended_ && lines_.first() == '#');
    if (!ended_)
      lines_.cut_at(start_of_comment(lines_.line()));
  }

  bool at_row() const {
    char const first = lowercase(lines_.first());
    return !ended_ && (first < 'a' || first > 'z');
  }

  void keep(std::string const& section) {
    if (options_.keep_text)
      file_.text[section].emplace_back(lines_.line());
  }

  void read_header_line() {
    keep("");
    Fields fields(lines_);
    Fields number = fields;
    fields.next();
    std::string const items = words_of(fields);
    if (items == "atoms" || kind_named(items) != nullptr)
      declared_[items] =
          next_dimension(lines_, number, ("number of " + items).c_str(), options_.max_vertices);
  }

  void read_section() {
    std::string const keyword = words_of(Fields(lines_));
    ElementKind const* const kind = kind_named(keyword);
    if ((kind != nullptr || keyword == "atoms") && !seen_.insert(keyword).second)
      lines_.fail("a second section " + excerpt(lines_.line()));
    if (kind != nullptr && seen_.count("atoms") == 0)
      lines_.fail("the section " + excerpt(lines_.line()) + " must come after Atoms");
    lines_.next_raw_line();
    advance();

    if (kind != nullptr)
      read_rows(keyword, keyword,
                [&] { read_element(file_.elements[kind - element_kinds.data()]); });
    else if (keyword == "atoms")
      read_rows(keyword, keyword, [&] { read_atom(); });
    else if (keyword == "velocities")
      read_rows(keyword, "atoms", [] {});
    else
      for (; at_row() || (!ended_ && !is_keyword(words_of(Fields(lines_)))); advance())
        keep(keyword);
  }

  // As many as the header declares of `counted`, or all there are if it is silent.
  template <class ReadRow>
  void read_rows(std::string const& section, std::string const& counted, ReadRow const& read_row) {
    auto const declared = declared_.find(counted);
    bool const known = declared != declared_.end();
    int const limit = known ? declared->second : options_.max_vertices;
    int count = 0;
    for (; at_row(); advance(), ++count) {
      if (count == limit && !known)
        lines_.fail("the number of " + section + " is past " +
                    past_the_limit(limit + std::uint64_t{1}, limit));
      if (count == limit) {
        // LAMMPS ignores a spare last line, and some of its examples keep an atom there.
        std::int64_t const spare = lines_.number();
        advance();
        if (ended_ && counted == "atoms")
          return;
        lines_.fail_at(spare, too_many(limit, section.c_str()));
      }
      keep(section);
      read_row();
    }
    if (known && count < limit)
      lines_.fail(ended_ ? too_few(count, limit, section.c_str())
                         : excerpt(lines_.line()) + " comes after only " + std::to_string(count) +
                               " of " + std::to_string(limit) + " " + section);
  }

  void read_atom() {
    std::uint64_t const id = Fields(lines_).next_integer("atom id", 1, largest_id);
    if (atoms_.place_of(id) != file_.num_atoms)
      lines_.fail("a second atom has the id " + std::to_string(id));
    ++file_.num_atoms;
  }

  void read_element(Elements& elements) {
    Fields fields(lines_);
    elements.ids.push_back(fields.next_integer("id", 0, largest_id));
    fields.next(); // the type, a number or a label
    for (int c = 0; c < elements.corners; ++c) {
      std::uint64_t const id = fields.next_integer("atom id", 1, largest_id);
      elements.atoms.push_back(atoms_.place_of(id));
      if (elements.atoms.back() == file_.num_atoms)
        lines_.fail("no atom has the id " + std::to_string(id));
    }
    if (!fields.next().empty())
      lines_.fail("expected an id, a type and " + std::to_string(elements.corners) +
                  " atoms, not " + excerpt(lines_.line()));
  }

  LineReader lines_;
  ReadOptions const& options_;
  bool ended_ = false;
  std::map<std::string, int> declared_;
  std::set<std::string> seen_;
  IdTable atoms_;
  DataFile file_;
};

} // namespace

DataFile read_data_file(std::istream& input, std::string const& name, ReadOptions const& options) {
  return DataReader(input, name, options).read();
}

DataFile read_data_file(std::string const& path, ReadOptions const& options) {
  return with_input(path, [&](std::istream& input, std::string const& name) {
    return read_data_file(input, name, options);
  });
}

} // namespace scansion::tools
