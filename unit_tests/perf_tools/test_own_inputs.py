# SPDX-License-Identifier: BSD-3-Clause
"""The real scansion-perf, on the user's own graph, data file and sizes."""

from support import Case

# A triangle and a tail, with an edge repeated, one reversed, and two loops.
GRAPH = b"0 1\n1 2\n2 0\n0 1\n2 1\n1 1\n2 3\n3 3\n"

DATA = (
    b"A chain of four atoms\n4 atoms\n3 bonds\n2 angles\n1 dihedrals\n"
    b"1 atom types\n1 bond types\n1 angle types\n1 dihedral types\n"
    b"0 9 xlo xhi\n0 9 ylo yhi\n0 9 zlo zhi\n"
    b"Bond Coeffs\n\n1 300 1.2\nAngle Coeffs\n\n1 50 110 0 0\nDihedral Coeffs\n\n1 0.2 3 0 1\n"
    b"Atoms # full\n\n1 1 1 0 1 1 1\n2 1 1 0 2 1.5 1\n3 1 1 0 2.5 2.5 1.5\n4 1 1 0 3.5 2.5 2.5\n"
    b"Bonds\n\n1 1 1 2\n2 1 2 3\n3 1 3 4\n"
    b"Angles\n\n1 1 1 2 3\n2 1 2 3 4\n"
    b"Dihedrals\n\n1 1 1 2 3 4\n"
)


class OwnInputs(Case):
    def test_they_replace_the_generated_ones(self) -> None:
        files = ("--graph", self.save(GRAPH, "tail.txt"), "--data", self.save(DATA, "chain.data"))
        names = "^(color|graph_from_edges|scan)/.*/scansion/|^assembly/.*/atomics/"
        results = self.launch(names, *files, "--sizes", "33,2^7").values()
        self.assertEqual({result["status"] for result in results}, {"ok"})
        self.assertEqual(
            {(r["family"], r["size"] if r["family"] == "scan" else r["input"]) for r in results},
            {("color", "tail.txt"), ("graph_from_edges", "tail.txt"), ("assembly", "chain.data")}
            | {("scan", 33), ("scan", 128)},
        )
        colors = {r["counters"]["colors_max"] for r in results if r["family"] == "color"}
        self.assertEqual(colors, {3})

    def test_a_bad_file_stops_the_run_before_it_starts(self) -> None:
        self.assert_unable("cut.data", "--data", self.save(DATA[:-30], "cut.data"))
        bare = self.save(DATA.replace(b"Bond Coeffs\n\n1 300 1.2\n", b""), "bare.data")
        self.assert_unable("bare.data: there are no bond coeffs", "--data", bare)
        self.assert_unable("missing.mtx", "--graph", "missing.mtx")
