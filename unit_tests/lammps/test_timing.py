# SPDX-License-Identifier: BSD-3-Clause
"""The JSON behind the published loop times."""

import contextlib
import io
import json
import unittest
from unittest import mock

import timing
from programs import BUILD, needs_programs
from simulation import System


@needs_programs
class Timing(unittest.TestCase):
    def test_only_several_runs_tell_whether_they_repeat(self) -> None:
        systems = [System("lj", 5, cells=5), System("lj", 5, "full", cells=6, lists_atoms=False)]
        with (
            mock.patch.object(timing, "timed_systems", return_value=systems),
            contextlib.redirect_stdout(io.StringIO()) as output,
        ):
            self.assertTrue(timing.time_both(BUILD, on_gpu=False))
        saved = json.loads(output.getvalue())
        self.assertTrue(saved["versions"]["Kokkos"].startswith("5."))
        found = [
            (entry["atoms"], len(entry["stock"]["seconds"]), entry["adapted"]["repeats"])
            for entry in saved["results"]
        ]
        self.assertEqual(found, [(4 * 5**3, 3, True), (4 * 6**3, 1, None)])
