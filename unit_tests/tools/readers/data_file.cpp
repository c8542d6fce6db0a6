// SPDX-License-Identifier: BSD-3-Clause
#include "data_file.hpp"
#include "reader_checks/gzip_text.hpp"
#include "reading.hpp"

namespace scansion::test {
namespace {

tools::DataFile read_data(std::string const& text, tools::ReadOptions const& options = {}) {
  std::istringstream input(text);
  return tools::read_data_file(input, "f", options);
}

constexpr char const* three_atoms = "Atoms\n\n70 1 0 0 0\n5 1 0 0 0\n9000000000 1 0 0 0\n\n";

TEST(DataFile, ReadsFilesAsPeopleSaveThem) {
  std::string const atoms = three_atoms;
  std::string const bonds = "Bonds\n\n8 1 5 70\n2 1 9000000000 5\n";
  std::vector<std::string> const texts{
      "title\n3 atoms\n2 bonds\n" + atoms + bonds,
      "Bonds\n2 bonds\n0 angles\n7 bond types\n-1 1 xlo xhi\n3 atoms\n" + atoms + bonds,
      "9 atoms\n" + atoms + bonds,
      "\n3\tatoms # here\n# note\n2 bonds\n4 extra bond per atom\nBond Type Labels\n\n1 C-H\n"
      "Bond Coeffs # harmonic\n\nC-H 300 1\nMasses\n\nC 12\n" +
          atoms + "Velocities\n\n5 0 0 0\n70 0 0 0\n9000000000 0 0 0\n" +
          "Bonds # all\n1 1 1 1\n8 C-H 5 70# one\n\n\t2\tC-H 9000000000 5 # two\n"
          "CMAP\n\n1 1 8 9 10 11 12",
      std::string("\357\273\277t\r\n3 ATOMS\r\n2 BONDS\r\n\r\nATOMS\r\n\r\n70\r\n5\r\n9000000000"
                  "\r\nBONDS\r\n\r\n8 1 5 70\r\n2 1 9000000000 5"),
  };
  for (std::string const& text : texts) {
    SCOPED_TRACE(text);
    auto const file = read_data(text);
    EXPECT_EQ(file.num_atoms, 3);
    EXPECT_EQ(file.elements[0].ids, (Ids{8, 2}));
    EXPECT_EQ(file.elements[0].atoms, (std::vector{1, 0, 2, 1}));
    EXPECT_TRUE(file.elements[1].ids.empty());
  }
}

TEST(DataFile, ATypeLabelMayHoldAHash) {
  tools::ReadOptions options;
  options.keep_text = true;
  auto const file = read_data(
      std::string("t\n3 atoms#all\n") + three_atoms +
          "Bond Coeffs\n\nC#N 500 1.1 # nitrile\nBonds#two\n\n1 C#N 70 5\n2 C# 5 9000000000 #x\n",
      options);
  EXPECT_EQ(file.elements[0].atoms, (std::vector{0, 1, 1, 2}));
  EXPECT_EQ(file.text.at("bond coeffs"), std::vector<std::string>{"C#N 500 1.1 "});
}

TEST(DataFile, ReadsGzip) {
  EXPECT_EQ(read_data(tools::gzip(std::string("t\n3 atoms\n") + three_atoms)).num_atoms, 3);
}

TEST(DataFile, IgnoresASpareLastAtom) {
  EXPECT_EQ(read_data(std::string("t\n2 atoms\n") + three_atoms).num_atoms, 2);
  expect_errors(
      {{std::string("t\n1 atoms\n") + three_atoms, "6: there are more than the 1 atoms declared"}},
      {}, read_data);
}

TEST(DataFile, KeepsEachKindApart) {
  tools::ReadOptions options;
  options.keep_text = true;
  auto const file = read_data(std::string("t\n3 atoms\n") + three_atoms +
                                  "Impropers\n\n1 1 5 5 70 70\nAngles\n\n1 1 70 5 70\n"
                                  "Dihedrals\n\n1 1 70 5 70 5\nAngle Coeffs\n\n1 2.5#k\n",
                              options);
  EXPECT_EQ(file.elements[1].atoms, (std::vector{0, 1, 0}));
  EXPECT_EQ(file.elements[2].atoms, (std::vector{0, 1, 0, 1}));
  EXPECT_EQ(file.elements[3].atoms, (std::vector{1, 1, 0, 0}));
  EXPECT_EQ(file.text.at("angle coeffs"), std::vector<std::string>{"1 2.5"});
}

TEST(DataFile, ErrorsNameTheLineAndTheCause) {
  std::string const start = std::string("t\n3 atoms\n2 bonds\n") + three_atoms; // of 9 lines
  std::string const bonds = start + "Bonds\n\n1 1 5 70\n";
  tools::ReadOptions options;
  options.max_vertices = 3;
  expect_errors(
      {{"", "1: the file is empty"},
       {"1 2\n2 3\n", "2: the file ends with no atoms; is it a LAMMPS data file?"},
       {"t\n3 atoms\nAtoms\n\n1\n", "5: the file ends after 1 of 3 atoms"},
       {start, "9: the file ends after 0 of 2 bonds"},
       {bonds, "12: the file ends after 1 of 2 bonds"},
       {start + "Velocities\n\n5 0 0 0", "12: the file ends after 1 of 3 velocities"},
       {bonds + "2 1 5", "13: the atom id is missing"},
       {bonds + "2 1 5 6\n", "13: no atom has the id 6"},
       {bonds + "2 1 5 7.5\n", "13: the atom id '7.5' is not an integer"},
       {bonds + "2 1 5 70 5\n", "13: expected an id, a type and 2 atoms, not '2 1 5 70 5'"},
       {bonds + "Angles\n", "13: 'Angles' comes after only 1 of 2 bonds"},
       {bonds + "2 1 5 70\n3 1 5 70\n", "14: there are more than the 2 bonds declared"},
       {bonds + "2 1 5 70\nBonds\n", "14: a second section 'Bonds'"},
       {"t\nBonds\n", "2: the section 'Bonds' must come after Atoms"},
       {"t\nAtoms\n\n4\n4\n", "5: a second atom has the id 4"},
       {"t\n1.5 atoms\n", "2: the number of atoms '1.5' is not an integer"},
       {"t\n4 bonds\n",
        "2: the number of bonds, 4, is past the limit of 3; --max-vertices raises it"},
       {"t\nAtoms\n\n1\n2\n3\n4\n",
        "7: the number of atoms is past the limit of 3; --max-vertices raises it"}},
      options, read_data);
  expect_errors({{start, "2: this is a LAMMPS data file; give --elements"}});
}

} // namespace
} // namespace scansion::test
