# SPDX-License-Identifier: BSD-3-Clause
"""scansion-perf-report table."""

from support import Case, entry, rows_of

SWEEP = [
    entry("scan/Cuda/int32/1048576/cub", 3e-3),
    entry("scan/Cuda/int32/1048576/scansion", 2e-3, bytes=8e6, speedup_over={"cub": 1.5}),
    entry("scan/Cuda/int32/1000/cub", "failed"),
    entry("scan/Cuda/int32/1000/scansion", 9.996e-6, bytes=8e3, share_of_copy=0.012),
]


class Table(Case):
    def test_a_sweep_has_a_row_for_each_size(self) -> None:
        text = self.report("table", self.save_run(SWEEP))
        titles, small, large = rows_of(text)
        self.assertEqual(titles, ["input", "size", "scansion", "GB/s", "of copy", "cub"])
        self.assertEqual(small[1:], ["1,000", "10.0 (5.00 to 20.0)", "0.800", "1.2%", "failed"])
        self.assertEqual(large[1:], ["2^20", "2,000 (1,000 to 4,000)", "4.00", "", "3,000 (1.50×)"])
        self.assertRegex(text, "(?s)Medians in µs.*- failed `scan/Cuda/int32/1000/cub`: the reason")

    def test_long_gives_each_method_its_range(self) -> None:
        rows = rows_of(self.report("table", "--long", self.save_run(SWEEP)))
        self.assertEqual(rows[-1], ["int32", "2^20", "cub", "3,000 (1,500 to 6,000)", "", "", ""])

    def test_many_peers_give_way_to_the_best_and_counters_show(self) -> None:
        result = entry("color/Cuda/a|b/scansion", 1, speedup_over={"a": 3, "b": 1, "c": 2, "d": 4})
        result["counters"] = {"colors_max": 9, "colors_min": 7, "gain": -1.0177}
        name, _, _, *cells = rows_of(self.report("table", self.save_run([result])))[1]
        self.assertEqual([name, *cells], [r"a\|b", "1.00× b", "gain -1.02, colors 7 to 9"])

    def test_the_heading_names_the_machine_and_its_warnings(self) -> None:
        results = [entry("a/Cuda/x/scansion", 1, slowest_rank=3), entry("a/Cuda/x/b", "skipped")]
        text = self.report("table", self.save_run(results, device="H200", ranks=4, warnings=["W"]))
        self.assertRegex(text, "^# H200; AMD EPYC; threads 2, ranks 4\n\n- commit 4c203a5-dirty,")
        self.assertIn("- Warning: W\n- 1 ok, 1 skipped\n", text)
        self.assertEqual([row[-1] for row in rows_of(text)], ["slowest rank", "3", ""])

    def test_a_filter_keeps_the_ratios_to_what_it_hides(self) -> None:
        path = self.save_run(SWEEP)
        rows = rows_of(self.report("table", path, "--filter", "576/scansion$"))
        self.assertEqual([row[-1] for row in rows], ["over cub", "1.50×"])
        self.assert_refused("no result matches 'color'", "table", path, "--filter", "color")
        self.assert_refused("no regular expression", "table", path, "--filter=(")
