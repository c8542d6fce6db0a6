// SPDX-License-Identifier: BSD-3-Clause
#include "reading.hpp"

#include "readers/line_reader.hpp"

namespace scansion::test {
namespace {

constexpr std::size_t chunk = tools::LineReader::chunk_size;

TEST(TextInput, AChunkMayEndAnywhere) {
  for (std::size_t length = chunk - 20; length <= chunk + 1; ++length) {
    std::string const text = std::string(length, '#') + "\r\n2\xc2\xa0 1\r\n3 2\r";
    expect_path({text});
    expect_errors({{text + "\n4", "4: the second id is missing"}}, in_format(tools::Format::Edges));
  }
}

TEST(TextInput, TheFormatShowsAfterManyComments) {
  std::string comments;
  while (comments.size() < 5 * chunk)
    comments += "c note\n";
  expect_path({comments + "p edge 3 2\ne 2 1\ne 3 2\n"});
}

TEST(TextInput, AFormatCanBeForced) {
  std::string const text = "%%MatrixMarket matrix coordinate pattern general\n3 3 1\n2 1\n";
  EXPECT_EQ(read(text, in_format(tools::Format::Edges)).graph.edges, (Edges{{2, 2}, {1, 0}}));
  expect_errors({{text, "2: expected the problem line 'p edge VERTICES EDGES', not '3 3 1'"}},
                in_format(tools::Format::Dimacs));
}

TEST(TextInput, ProgressRisesToTheSize) {
  std::string text;
  while (text.size() < 3 * chunk)
    text += "10 20\n";
  Ids reports;
  tools::ReadOptions options;
  options.progress = [&](std::uint64_t bytes_read, std::uint64_t size) {
    EXPECT_EQ(size, text.size());
    reports.push_back(bytes_read);
  };
  read(text, options);
  EXPECT_EQ(reports, (Ids{chunk, 2 * chunk, 3 * chunk, text.size()}));
}

TEST(TextInput, RefusesWhatIsNoText) {
  std::size_t const most = tools::LineReader::most_held;
  expect_errors(
      {{"\x1f\x8b\x08", "1: the file is compressed with gzip; unpack it first, or run: "
                        "gzip -dc FILE | scansion-color -"},
       {"PK\3\4", "1: the file is a zip archive or a workbook; unpack it, or save it as CSV"},
       {std::string(257, '\0') + "ustar  ", "1: the file is a tar archive; unpack it first"},
       {"\xff\xfe%", "1: the file is UTF-16; save it as UTF-8 or ASCII"},
       {"1 \x1b[2J\n", "1: the second id '?[2J' is not an integer"},
       {"1 2\n" + std::string(most, '\0'), "2: the line is longer than 16 MiB"},
       {"#\n" + std::string(most, '#'), "2: 16 MiB of text show no format; give --format"},
       {"", "1: the file is empty"},
       {" \n,,\n", "2: the file is empty"}});
}

} // namespace
} // namespace scansion::test
