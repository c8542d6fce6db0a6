// SPDX-License-Identifier: BSD-3-Clause
#include "reading.hpp"

#include "text/line_reader.hpp"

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

TEST(TextInput, RefusesOtherFormatsByName) {
  for (auto const& [text, format] : std::vector<std::array<std::string, 2>>{
           {"# mesh\no cube\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "Wavefront OBJ"},
           {"f 1/1 2/2 3/3\n", "Wavefront OBJ"},
           {"OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n", "OFF"},
           {"ply\nformat ascii 1.0\nelement vertex 3\n", "PLY"},
           {"solid part\n facet normal 0 0 1\n", "STL"},
           {"A title   KEY\n 4 1 1 2\nRSA 3 3 4 0\n(16I5) (16I5)\n", "Harwell-Boeing"},
           {"Creator \"me\"\ngraph\n[\n node\n [\n id 0\n", "GML"},
           {"graph [\n  node [\n    id 0\n", "GML"},
           {"// drawn\nstrict digraph G {\na -> b\n}\n", "DOT"},
           {"graph{\na -- b\n}\n", "DOT"},
           {"<?xml version=\"1.0\"?>\n<graphml>\n", "GraphML"},
           {"<?xml version=\"1.0\"?>\n<network>\n", "XML"},
           {"<!DOCTYPE html>\n<p>Not found</p>\n", "HTML"},
           {"*Vertices 2\n1 \"a\"\n2 \"b\"\n*Edges\n1 2\n", "Pajek"},
           {"{\"nodes\": [1, 2], \"links\": []}\n", "JSON"},
           {"version 1\noid sha256:4d7a\nsize 12345\n", "Git LFS pointer"}})
    expect_refusals(
        {{text, "looks like " + format +
                    "; the formats that are read are Matrix Market, DIMACS, METIS, edge lists"}});
  expect_refusals(
      {{std::string("\x93NUMPY\1\0v\0", 10), "the file is not text; the formats that are read are"},
       {"This is a note.\nIt has no graph.\n", "the formats that are read are"},
       {"name: ring\nkind: cycle\n", "the formats that are read are"}});
}

TEST(TextInput, RefusesWhatIsNoText) {
  std::size_t const most = tools::LineReader::most_held;
  expect_errors(
      {{"BZh9", "1: the file is compressed with bzip2; unpack it first, or run: bzip2 -dc FILE | "
                "scansion-color -"},
       {"PK\3\4", "1: the file is a zip archive or a workbook; unpack it, or save it as CSV"},
       {std::string(257, '\0') + "ustar  ", "1: the file is a tar archive; unpack it first"},
       {"\xff\xfe%", "1: the file is UTF-16; save it as UTF-8 or ASCII"},
       {"a \x1b"
        "c\n",
        "1: the second id '?c' holds a control character"},
       {"1 2\n" + std::string(most, '\0'), "2: the line is longer than 16 MiB"},
       {std::string(most / 2, '#') + "\n" + std::string(most / 2, '#'),
        "2: 16 MiB of text show no format"},
       {"", "1: the file is empty"},
       {" \n,,\n", "2: the file is empty"}});
}

} // namespace
} // namespace scansion::test
