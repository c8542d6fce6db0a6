# SPDX-License-Identifier: BSD-3-Clause
"""scansion-perf-report compare."""

from support import Case, Json, entry, rows_of

NAME = "scan/Cuda/int32/1024/scansion"
STEADY = entry("color/Cuda/cloth/scansion", 1)


class Compare(Case):
    def compare(self, old: list[Json], new: list[Json], *options: str, status: int = 0) -> str:
        paths = self.save_run([STEADY, *old], "old.json"), self.save_run([STEADY, *new])
        return self.report("compare", *paths, *options, status=status)

    def test_slower_fails_and_faster_does_not(self) -> None:
        fast, slow = [entry(NAME, 1e-3)], [entry(NAME, 1.06e-3)]
        rows = [["name", "old", "new", "slower"], [NAME, "1.00 ms", "1.06 ms", "1.06×"]]
        self.assertEqual(rows_of(self.compare(fast, slow, status=1)), rows)
        self.assertEqual(rows_of(self.compare(slow, fast))[0][-1], "faster")
        self.assertIn("# 1 within the noise\n", self.compare(fast, slow, "--filter", "^color"))

    def test_close_medians_and_quartiles_that_overlap_are_noise(self) -> None:
        old, close, wide = [entry(NAME, 1)], [entry(NAME, 1.04)], [entry(NAME, 1.5, noise=0.33)]
        for pair in ((old, close), (close, old), (old, wide), (wide, old)):
            self.assertIn("# 2 within the noise\n", self.compare(*pair))
        self.assertIn("1 slower\n", self.compare(old, close, "--threshold", "3", status=1))

    def test_changes_of_status(self) -> None:
        ok, failed, skipped = ([entry(NAME, state)] for state in (1.0, "failed", "skipped"))
        cases: dict[str, list[tuple[list[Json], list[Json]]]] = {
            "Newly failed": [(ok, failed), (skipped, failed), ([], failed)],
            "Still failed": [(failed, failed)],
            "Works again": [(failed, ok)],
            "Missing": [(ok, []), (ok, skipped)],
            "New": [([], ok)],
        }
        for kind, pairs in cases.items():
            for old, new in pairs:
                text = self.compare(old, new, status=1 if kind == "Newly failed" else 0)
                self.assertIn(f"## {kind}\n\n- `{NAME}`", text)

    def test_refusals(self) -> None:
        paths = self.save_run([STEADY], "old.json"), self.save_run([entry(NAME, 1)])
        self.assert_refused("in both runs", "compare", *paths)
        for bad in ("-1", "nan", "much"):
            self.assert_refused("--threshold", "compare", *paths, f"--threshold={bad}")

    def test_other_conditions_are_named(self) -> None:
        old = self.save_run([STEADY], "old.json")
        for name, value in {"device": "H200", "threads": 7, "ranks": 7, "compiler": "X 1"}.items():
            text = self.report("compare", old, self.save_run([STEADY], "new.json", **{name: value}))
            self.assertRegex(text, f"The runs differ in {name}:.*, then {value}\n")
            self.assertEqual(text.count("differ"), 1)
