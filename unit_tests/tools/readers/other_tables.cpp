// SPDX-License-Identifier: BSD-3-Clause
#include "reading.hpp"

namespace scansion::test {
namespace {

constexpr char const* all_six_edges = "0-1 0-2 0-3 1-2 1-3 2-3";

TEST(OtherTables, ReadsAnAdjacencyList) {
  auto const options = in_format(tools::Format::AdjacencyList);
  expect_edges(all_six_edges, {"0 1 2 3\n1 2 3\n2 3\n", "# note\n0,1,2,3\n1,2,3\n2,3\n3\n"},
               options);
  expect_edges("a-b a-c", {"a b c\nb\nc\n", "a,b,c\nb\nc\n"}, options);
  EXPECT_EQ(read("5 7\n9\n", options).ids, (Ids{5, 7, 9}));
  EXPECT_EQ(read("a b\nc\n", options).graph.num_vertices, 3);
}

TEST(OtherTables, ReadsAnAdjacencyMatrix) {
  auto const options = in_format(tools::Format::AdjacencyMatrix);
  expect_edges("1-2 2-3",
               {"0,1,0\n1,0,1\n0,1,0\n", "0.0 -2.5 0e+00\n0 0 1e-9\n0 0 0\n",
                "False,True,False\nTrue,False,True\nFalse,True,False\n"},
               options);
  expect_edges("c-a a-b",
               {",c,a,b\nc,0,1,0\na,1,0,1\nb,0,1,0\n", "c a b\n0 1 0\n1 0 1\n0 1 0\n",
                "\"c\" \"a\" \"b\"\n\"1\" 0 1 0\n\"2\" 1 0 1\n\"3\" 0 1 0\n"},
               options);
  EXPECT_FALSE(read("0 1\n0 0\n", options).symmetric);
  expect_refusals({{"0 1 0\n1 0 1\n", "2: the file ends after 2 of 3 rows"},
                   {"0 1\n0 1\n1 0\n", "3: the matrix has more rows than its 2 columns"},
                   {"0 1\n1\n", "2: the row has 1 cells, but the first has 2"},
                   {"0 1\n1 NA\n", "2: the entry 'NA' is not a number"},
                   {",a,b\nb,1,0\na,0,1\n", "2: the row 'b' stands where the header has 'a'"},
                   {"a,a\n0,1\n1,0\n", "1: the header must have a name of its own"}},
                  options);
}

TEST(OtherTables, ReadsAnEdgeIndex) {
  auto const options = in_format(tools::Format::EdgeIndex);
  expect_edges("0-1 0-2 0-3 1-2 1-3",
               {"0,1,2,0,3\n1,2,0,3,1\n", ",0,1,2,3,4\n0,0,1,2,0,3\n1,1,2,0,3,1\n"}, options);
  expect_refusals({{"0 1\n", "1: the file ends before the row of targets"},
                   {"0 1 2\n1 2\n", "2: the target is missing"},
                   {"0 1\n1 2 3\n", "2: there are more targets than the 2 sources"},
                   {"0 1\n1 2\n5 5\n", "3: an edge index has only two rows"}},
                  options);
}

TEST(OtherTables, ReadsTriangles) {
  auto const options = in_format(tools::Format::Triangles);
  expect_edges(all_six_edges, {"0 1 2\n0 1 3\n0 2 3\n", "a,b,c\n0,1,2\n0,1,3\n0,2,3\n"}, options);
  expect_refusals({{"0 1\n", "1: the third corner is missing"},
                   {"0 1 2 3\n", "1: expected the three corners of a triangle"}},
                  options);
}

} // namespace
} // namespace scansion::test
