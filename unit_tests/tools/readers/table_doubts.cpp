// SPDX-License-Identifier: BSD-3-Clause
#include "reading.hpp"

#include <random>

namespace scansion::test {
namespace {

using IntegerRows = std::vector<std::vector<int>>;

std::string as_table(IntegerRows const& rows) {
  std::string text;
  for (auto const& row : rows) {
    for (int const value : row)
      text += std::to_string(value) + " ";
    text += "\n";
  }
  return text;
}

// The squares of a grid, each as its four corners, in random order.
IntegerRows shuffled_squares(int side) {
  IntegerRows squares;
  for (int corner = 0; corner < side * (side + 1); ++corner)
    if (corner % (side + 1) < side)
      squares.push_back({corner, corner + 1, corner + side + 2, corner + side + 1});
  std::shuffle(squares.begin(), squares.end(), std::mt19937(1));
  return squares;
}

// Distinct edges, in ascending order.
IntegerRows random_edge_rows(int num_vertices, std::size_t num_edges) {
  std::mt19937 random(num_vertices);
  std::set<std::vector<int>> edges;
  while (edges.size() < num_edges) {
    std::vector const edge{static_cast<int>(random() % num_vertices),
                           static_cast<int>(random() % num_vertices)};
    if (edge[0] < edge[1])
      edges.insert(edge);
  }
  return {edges.begin(), edges.end()};
}

TEST(TableDoubts, SmallListsWithWeightsRaiseNone) {
  expect_edges("1-2 1-3 2-3",
               {"1 2 5\n2 3 7\n3 1 9\n", "1 2 1\n2 3 1\n1 3 1\n", "1 2 3\n2 3 1\n3 1 2\n",
                "1 2 5\n2 3\n3 1 7\n", "1,2,1,1600000000\n2,3,1,1600000060\n3,1,1,1600000120\n",
                "id,friend,weight\n1,2,3\n2,3,1\n3,1,2\n", "a,b,c\n1,2,0.5\n2,3,1\n3,1,2\n",
                "% sym positive\n% 3 3 3\n1 2 4\n2 3 4\n3 1 2\n",
                "# Nodes: 3 Edges: 3\n1 2\n2 1\n2 3\n3 2\n1 3\n3 1\n"});
}

TEST(TableDoubts, LongListsWithWeightsRaiseNone) {
  std::mt19937 random(1);
  for (auto const& [num_vertices, num_edges] :
       {std::pair{30, 60}, {30, 435}, {300, 900}, {100'000, 3000}})
    for (int const heaviest : {2, 10, num_vertices, 2'000'000'000})
      for (bool const both_ways : {false, true}) {
        IntegerRows rows;
        for (auto const& edge : random_edge_rows(num_vertices, num_edges)) {
          auto const weight = static_cast<int>(random() % heaviest);
          rows.push_back({edge[0], edge[1], weight});
          if (both_ways)
            rows.push_back({edge[1], edge[0], weight});
        }
        EXPECT_EQ(read(as_table(rows)).graph.edges.size(), rows.size());
      }
}

TEST(TableDoubts, AWeightedEdgeForEachVertexRaisesNone) {
  std::mt19937 random(1);
  IntegerRows path;
  IntegerRows star;
  IntegerRows tree;
  for (int v = 1; v < 200; ++v) {
    auto const weight = static_cast<int>(random() % 200);
    path.push_back({v, v + 1, weight});
    star.push_back({v, 0, weight % 5});
    tree.push_back({v, static_cast<int>(random() % v), weight});
  }
  for (IntegerRows const& rows : {path, star, tree})
    EXPECT_EQ(read(as_table(rows)).graph.edges.size(), rows.size());
}

TEST(TableDoubts, AHeaderOrACommentMaySettleThem) {
  std::string const rows = "1 10 20\n2 20 30\n3 10 30\n";
  expect_edges("1-10 2-20 3-10",
               {"u v w\n" + rows, "# FromNodeId ToNodeId\n" + rows, "% asym positive\n" + rows});
  expect_edges("1-2 2-3",
               {"node,neighbor,w\n1,2,3\n2,3,4\n", "from,to\n1,2,0.5\n2,3,0.5\n",
                "id,boss,name\n1,2,ann\n2,3,bob\n", "a,b,u,v\n1,2,0.5,0.5\n2,3,0.5,0.1\n",
                "# Nodes: 3 Edges: 2\n3 2\n2 1\n"});
}

TEST(TableDoubts, ACommentDoesNotPassOverVertices) {
  expect_edges("1-2 2-3", {"# links from A to B\n1 2 7 8 0.5\n2 3 7 8 0.5\n"});
  expect_refusals({{"# a b from to\n1 2 1990 1995\n2 3 1991 1996\n", "or in later ones"},
                   {"# edges source target\n1 2 7\n2 3 7\n", "or in later ones"}});
}

TEST(TableDoubts, TheIdsMayNotComeFirst) {
  std::string const rows = "1,10,20\n2,20,30\n3,10,30\n";
  expect_errors(
      {{"edge,a,b\n" + rows,
        "1: the header suggests that the first two columns are not both ids; the columns are 1 "
        "'edge', 2 'a', 3 'b'; pick the two that hold the ids with --id-columns A,B"}});
  for (std::string const& text :
       std::vector<std::string>{rows, "x,y,z\n" + rows, "weight,a,b\n5,10,20\n5,20,30\n5,10,30\n",
                                "from to\n1 10 20\n2 20 30\n3 10 30\n",
                                "1600000000 10 20\n1600000000 20 30\n1600000020 10 30\n",
                                "e1,10,20\ne2,20,30\ne3,10,30\n"}) {
    expect_refusals({{text, "pick the two that hold the ids with --id-columns"}});
    expect_edges("10-20 10-30 20-30", {text}, with_id_columns("2", "3"));
  }
  expect_refusals({{"0,2,3\n1,0,1\n2,0,3\n3,1,2\n", "may hold row numbers"},
                   {"1,2,1\n2,1,3\n3,1,4\n4,1,5\n", "may hold row numbers"}});
  for (int const step : {1, 3}) { // a filtered table has gaps in its row numbers
    IntegerRows numbered = random_edge_rows(100'000, 3000);
    for (std::size_t k = 0; k < numbered.size(); ++k)
      numbered[k].insert(numbered[k].begin(), step * static_cast<int>(k));
    expect_refusals({{as_table(numbered), "may hold row numbers"}});
  }
}

TEST(TableDoubts, ItMayBeAnAdjacencyMatrix) {
  std::string const complete = "0,1,1,1\n1,0,1,1\n1,1,0,1\n1,1,1,0\n";
  expect_errors(
      {{complete, "1: the table looks like an adjacency matrix; if so, give --format "
                  "adjacency-matrix, and if each row is one edge, give --id-columns 1,2"}});
  IntegerRows large(1200, std::vector<int>(1200, 0));
  large[0][1] = large[1][0] = 25;
  for (std::string const& text : std::vector<std::string>{
           "0,1,2,3\n" + complete, "V1,V2,V3,V4\n" + complete, "0 5 7\n5 0 9\n7 9 0\n",
           ",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n", as_table(large)})
    expect_refusals({{text, "--format adjacency-matrix"}});
  expect_edges("0-1 1-1", {complete}, in_format(tools::Format::Edges));
}

TEST(TableDoubts, ItMayBeAnAdjacencyList) {
  for (std::string const text :
       {"0 1 2 3\n1 2 3\n2 3\n", "0 1 2\n1 3\n", "4 7\n1 2\n1 7 5 6\n5 6 4\n2 3 4\n",
        "0 1 2\n1\n2\n", "0 1 2\n1 0 2\n2 0 1\n", "0 1 2 3\n1 0 2 3\n2 0 1 3\n3 0 1 2\n"})
    expect_refusals({{text, "--format adjacency-list"}});
  expect_refusals({{"2 3 4\n1 3 4\n1 2 4\n1 2 3\n", "a METIS file without its line of sizes"}});
  expect_edges("0-1 1-2 2-3", {"0 1 2 3\n1 2 3\n2 3\n"}, with_id_columns("1", "2"));
}

TEST(TableDoubts, ItMayHaveAnEdgeInEachColumn) {
  for (std::string const text :
       {"0,1,2,0,3\n1,2,0,3,1\n", "0 1 2\n1 2 0\n", ",0,1,2,3,4\n0,0,1,2,0,3\n1,1,2,0,3,1\n"})
    expect_refusals({{text, "--format edge-index"}});
}

TEST(TableDoubts, ItMayBeAMesh) {
  for (int const side : {2, 100}) {
    IntegerRows const squares = shuffled_squares(side);
    IntegerRows triangles;
    IntegerRows counted;
    for (auto const& square : squares) {
      triangles.push_back({square[0], square[1], square[2]});
      triangles.push_back({square[0], square[2], square[3]});
      counted.push_back({3, square[0], square[1], square[2]});
    }
    std::shuffle(triangles.begin(), triangles.end(), std::mt19937(1));
    expect_refusals({{as_table(triangles), "may be the triangles of a mesh and not edges with "
                                           "weights; if so, give --format triangles"},
                     {as_table(squares), "of a mesh"},
                     {as_table(counted), "of a mesh"}});
    EXPECT_EQ(read(as_table(triangles), with_id_columns("1", "2")).graph.edges.size(),
              triangles.size());
  }
  expect_refusals({{"0 1 2\n3 4 5\n6 7 8\n9 10 11\n", "--format triangles"},
                   {"node1,node2,node3\n4,5,6\n", "--format triangles"}});
}

TEST(TableDoubts, TheFirstRowMayHoldSizes) {
  std::string const triangle = "0 1\n1 2\n0 2\n";
  for (std::string const& text :
       {"3 3\n" + triangle, "3\n" + triangle, "3 3 3\n" + triangle,
        "3 3\n" + std::string("0 1 5\n1 2 5\n0 2 5\n"), "3 3\n0 1\n1 2\n0 2\n" + triangle}) {
    expect_refusals({{text, "may be a line of sizes; give --header to skip it"}});
    expect_edges("0-1 0-2 1-2", {text}, with_header(true));
  }
  expect_edges("0-1 0-2 1-2 3-3", {"3 3\n" + triangle}, with_header(false));
  std::string const rows = as_table(random_edge_rows(50, 1000));
  for (std::string const sizes : {"50 1000\n", "1000 50\n", "50 1500\n"})
    expect_refusals({{sizes + rows, "may be a line of sizes"}});
  expect_edges("0-1 1-2 2-3", {"3 2 0.5\n2 1 0.5\n1 0 0.5\n", "3 2 {}\n2 1 {}\n1 0 {}\n"});
  expect_refusals({{"0,1\n10,20\n20,30\n", "'0,1' may be a header"},
                   {"0,1,2\n0,2,0.5\n1,2,1.0\n", "it numbers the columns"}});
}

TEST(TableDoubts, ACommentMayDeclareMoreEdges) {
  expect_errors({{"# Nodes: 5 Edges: 10\n0\t1\n0\t2\n",
                  "3: the file is truncated: it ends after 2 of the 10 edges that line 1 declares; "
                  "to color a part on purpose, remove that line"}});
  expect_refusals({{"% asym unweighted\n% 10 5 5\n1 2\n", "the file is truncated"},
                   {"# Nodes: 5, Edges: 10\na b\n", "the file is truncated"}},
                  in_format(tools::Format::Edges));
}

TEST(TableDoubts, ABipartiteListNumbersEachSideApart) {
  std::string const text = "% bip unweighted\n1 1\n1 2\n";
  expect_refusals({{text, "the graph is bipartite"}});
  expect_edges("1-1 1-2", {text}, in_format(tools::Format::Edges));
}

} // namespace
} // namespace scansion::test
