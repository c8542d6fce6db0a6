// SPDX-License-Identifier: BSD-3-Clause
#include "reading.hpp"

namespace scansion::test {
namespace {

tools::GraphFile read_dot_graph(std::string const& text, tools::ReadOptions const& options) {
  std::istringstream input(text);
  return tools::read_graph_file(input, "f.graph", options);
}

// Each vertex is joined to the one `step` before it and the one `step` after it, around a ring.
std::string metis_ring(int size, int step) {
  std::string text = std::to_string(size) + " " + std::to_string(size) + "\n";
  for (int v = 0; v < size; ++v)
    text += std::to_string((v + step) % size + 1) + " " +
            std::to_string((v + size - step) % size + 1) + "\n";
  return text;
}

TEST(Metis, IsKnownByItsContent) {
  std::string const complete = "4 6\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n";
  EXPECT_EQ(read(complete).format, tools::Format::Metis);
  expect_edges(
      "1-2 1-3 1-4 2-3 2-4 3-4",
      {complete,
       "% note\r\n\r\n4 6 0\r\n 2\t3 4 \r\n% note\r\n1 3 4 % note\r\n1 2 4\r\n1 2 3\r\n\r\n\r\n",
       "4,6,\n2,3,4\n1,3,4\n1,2,4\n1,2,3"});
}

TEST(Metis, RowsOfTwoNeighborsAreNoEdgeList) {
  for (auto const& [size, step] : {std::pair{3, 1}, {5000, 1}, {5000, 2001}}) {
    auto const file = read(metis_ring(size, step));
    EXPECT_EQ(file.format, tools::Format::Metis);
    EXPECT_EQ(file.graph.num_vertices, size);
    EXPECT_EQ(file.graph.edges.size(), 2U * size);
    EXPECT_EQ(file.graph.edges[0], (std::array{0, step}));
  }
}

TEST(Metis, ReadsEveryFmtCode) {
  expect_edges("1-2 2-3",
               {"3 2 000\n2\n1 3\n2\n", "3 2 1\n2 9\n1 9 3 1\n2 1\n",
                "3 2 001\n2 0.5\n1 0.5 3 1\n2 1\n", "3 2 10\n3 2\n0 1 3\n1 2\n",
                "3 2 11\n3 2 9\n0 1 9 3 1\n1 2 1\n", "3 2 100\n3 2\n2 1 3\n1 2\n",
                "3 2 101\n3 2 9\n2 1 9 3 1\n1 2 1\n", "3 2 110\n1 3 2\n1 0 1 3\n1 1 2\n",
                "3 2 111\n1 3 2 9\n1 0 1 9 3 1\n1 1 2 1\n", "3 2 010 2\n3 3 2\n0 0 1 3\n1 1 2\n",
                "3 2 111 3\n1 3 3 3 2 9\n1 0 0 0 1 9 3 1\n1 1 1 1 2 1\n"});
}

TEST(Metis, AnEmptyRowIsAnIsolatedVertex) {
  for (std::string const text : {"6 2\n\n4\n% note\n\n2 5\n4\n\n", "6 2\n\n4\n \n2 5\n4"}) {
    EXPECT_EQ(read(text).graph.num_vertices, 6);
    EXPECT_EQ(edges_of(read(text)), "2-4 4-5");
  }
  EXPECT_EQ(read("3 0\n\n\n\n").graph.num_vertices, 3);
  expect_edges("0-2", {"2 0\n\n"}); // one stray line does not make an edge a line of sizes
}

TEST(Metis, ADamagedFileIsNeverReadAsAnEdgeList) {
  std::string const ring = metis_ring(5000, 1);
  expect_refusals(
      {{"4 6\n2 3 4\n1 3 4\n", "the file ends after 2 of 4 rows"},
       {ring.substr(0, ring.find("\n3001 ") + 1), "the file ends after 2999 of 5000 rows"},
       {"4 7\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n", "--format metis"},
       {"4 6\n1 2 3\n0 2 3\n0 1 3\n0 1 2\n", "--format metis"},
       {"4 4\n2 4\n1 3\n2 4\n2 3\n", "--format metis"}});
}

TEST(Metis, TheNameOfTheFileCounts) {
  EXPECT_EQ(read_dot_graph("5 0\n", {}).graph.num_vertices, 5);
  EXPECT_EQ(edges_of(read_dot_graph("1 2\n2 3\n3 1\n", {})), "1-2 1-3 2-3");
  EXPECT_EQ(edges_of(read_dot_graph("90 7\n7 8\n8 9\n9 90\n", {})), "7-8 7-90 8-9 9-90");
  EXPECT_EQ(edges_of(read_dot_graph("5 0\n", in_format(tools::Format::Edges))), "0-5");
  EXPECT_EQ(refusal_of("3 1\n2 4\n1 3\n", {}, read_dot_graph),
            "f.graph:2: the neighbor '4' is outside 1 to 3; the file was taken for METIS, so if it "
            "is an edge list, give --format edges");
}

TEST(Metis, ErrorsNameTheLineAndTheCause) {
  std::string const sizes = "1: expected 'VERTICES EDGES [FMT [NCON]]', where FMT is up to three "
                            "digits 0 or 1 and NCON needs vertex weights, not ";
  expect_errors(
      {{"2 1 2\n", sizes + "'2 1 2'"},
       {"2 1 1 3\n", sizes + "'2 1 1 3'"},
       {"% note\n", "1: the file ends before its line of sizes"},
       {"2 1\n0\n", "2: the neighbor '0' is outside 1 to 2"},
       {"2 1 1\n2\n", "2: the weight of an edge is missing"},
       {"2 1 10\nx 2\n", "2: the size or weight of the vertex 'x' is not a number"},
       {"2 1\n2\n\n1\n", "4: there are more than the 2 rows declared, counting empty lines"},
       {"3 2\n2\n1 3\n", "3: the file ends after 2 of 3 rows, with 1 of 2 edges"},
       {"3 1\n2\n\n1\n", "4: vertex 1 lists 2 as a neighbor, but not the reverse"},
       {"2 2\n2\n1\n", "3: the rows hold 1 edges, but 2 are declared"},
       {"50000001 0\n", "1: the number of vertices, 50000001, is past the limit of 50000000; "
                        "--max-vertices raises it"}},
      in_format(tools::Format::Metis));
}

} // namespace
} // namespace scansion::test
