# SPDX-License-Identifier: BSD-3-Clause
"""scansion-perf-report plot."""

import sys
import unittest
from importlib.util import find_spec
from unittest import mock

from support import LAUNCHER, PERF_TESTS, VERSION_1, Case, entry

sys.path.insert(0, str(PERF_TESTS / "report"))


@unittest.skipUnless(find_spec("matplotlib"), "matplotlib is not installed")
class Plot(Case):
    def lines(self, y: str, peer_bytes: float = 8e9) -> dict[str, list[float]]:
        from scansion_perf_report import plot, reader, run

        sweep = [
            entry("scan/Cuda/int32/2000/scansion", 2, bytes=16e9, share_of_copy=0.5),
            entry("scan/Cuda/int32/1000/scansion", 2, bytes=8e9, share_of_copy=0.25),
            entry("scan/Cuda/int32/1000/cub", 4, bytes=peer_bytes, share_of_copy=0.125),
        ]
        axes = mock.Mock()
        plot.draw_lines(axes, reader.typed(sweep, list[run.Result], "sweep"), y)
        return {call.kwargs["label"]: call.args[1] for call in axes.plot.call_args_list}

    def test_a_sweep_has_a_line_for_each_method_and_the_copy(self) -> None:
        rates, shares = self.lines("throughput"), self.lines("share")
        self.assertEqual(rates, {"scansion": [4, 8], "cub": [2], "copy": [16, 16]})
        self.assertEqual(shares, {"scansion": [25, 50], "cub": [12.5], "copy": [100, 100]})
        for times in (self.lines("time"), self.lines("throughput", peer_bytes=9e9)):
            self.assertEqual(times, {"scansion": [2, 2], "cub": [4], "copy": [0.5, 1]})

    def test_the_rest_gets_bars_against_the_best_peer(self) -> None:
        odd = entry("color/Cuda/$_^$\udce9/scansion", 1, speedup_over={"a": 3, "b": 2})
        path = self.save_run([odd, entry("order/Cuda/cloth/scansion", 1)])
        self.call(sys.executable, LAUNCHER, "plot", path, "plot.svg")
        self.assertIn("<!-- 2.00× b -->".encode(), (self.folder / "plot.svg").read_bytes())
        self.assertIn("for want of sizes or a peer: order on Cuda", self.errors)
        for bad in (["--filter=order", "plot.png"], ["plot.json"], ["missing/plot.png"]):
            self.call(sys.executable, LAUNCHER, "plot", path, *bad, status=2)

    def test_a_stored_run_is_drawn_if_matplotlib_is_there(self) -> None:
        self.call(sys.executable, LAUNCHER, "plot", str(VERSION_1), "plot.png")
        self.assertEqual((self.folder / "plot.png").read_bytes()[:4], b"\x89PNG")
        self.assert_refused("plots need matplotlib", "plot", str(VERSION_1), "plot.png")
