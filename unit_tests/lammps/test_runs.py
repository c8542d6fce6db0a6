# SPDX-License-Identifier: BSD-3-Clause
"""What adapted LAMMPS repeats beyond the demo's runs, and what it says when it cannot."""

import subprocess
import sys
import unittest

import compare
from programs import BENCH, BUILD, ON_GPU, needs_programs, run, small
from simulation import RunFailed

WARNING = "may not repeat bit for bit"
OVERLAP = "create_atoms 1 single 0.2 0 0 units box"  # a force of 4 x 10^10


@needs_programs
class Repeats(unittest.TestCase):
    def require_the_same(self, commands: str, neighbors: str = "half", options: str = "") -> None:
        system = small("lj", 100, commands, neighbors)
        results = [run("adapted", system, threads, options) for threads in (1, 2, 3)]
        self.assertEqual(compare.first_difference(results), "")
        self.assertNotIn(WARNING, results[0].output)

    def test_nose_hoover(self) -> None:
        self.require_the_same("unfix 1\nfix 1 all nvt temp 1 1 0.5")

    def test_a_team_for_each_atom(self) -> None:
        self.require_the_same("", "full", "neigh/thread on")

    def test_sorting_at_every_list(self) -> None:
        self.require_the_same("atom_modify sort 1 0", "full", "sort device comm device")

    def test_the_comparison_fails_on_stock_lammps(self) -> None:
        stock = str(BUILD / "stock")
        command = [sys.executable, "-B", compare.__file__, stock, stock, str(BENCH), "--small"]
        command += ["--inputs", "lj", *(["--gpu"] if ON_GPU else [])]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("DIFFERS", done.stdout)


@needs_programs
class Messages(unittest.TestCase):
    def test_a_force_beyond_the_bound_stops_the_run(self) -> None:
        with self.assertRaisesRegex(RunFailed, r"By step 0, a force .* exceeds 1e\+06"):
            run("adapted", small("lj", 0, OVERLAP))

    def test_it_stops_a_run_that_is_under_way(self) -> None:
        with self.assertRaisesRegex(RunFailed, r"By step [1-9]\d*, a force .* exceeds 8\b"):
            run("adapted", small("lj", 100), options="force/bound 8")

    def test_the_bound_follows_the_units(self) -> None:
        with self.assertRaisesRegex(RunFailed, r"a force .* exceeds 5.9e\+04"):  # in eV/Å
            run("adapted", small("eam", 0, "create_atoms 1 single 0.01 0 0 units box"))

    def test_a_higher_bound_admits_it(self) -> None:
        stock = run("stock", small("lj", 0, OVERLAP))
        adapted = run("adapted", small("lj", 0, OVERLAP), options="force/bound 1e12")
        self.assertAlmostEqual(adapted.column("fx")[-1] / stock.column("fx")[-1], 1, 10)

    def test_a_bound_must_be_positive(self) -> None:
        for value in ("0", "-1"):
            with self.assertRaisesRegex(RunFailed, "force/bound needs a positive force"):
                run("adapted", small("lj", 0), options=f"force/bound {value}")

    def test_other_styles_are_named_once(self) -> None:
        commands = "fix hold all setforce 0 NULL NULL\ncompute e all pe/atom\nrun 2\nrun 2"
        output = run("adapted", small("lj", 2, commands)).output
        self.assertEqual(output.count(WARNING), 1)
        self.assertIn("since it uses fix setforce/kk, compute pe/atom", output)

    def test_the_benchmarks_get_no_warning(self) -> None:
        for name in compare.STEPS:
            self.assertNotIn(WARNING, run("adapted", small(name, 0)).output, name)
