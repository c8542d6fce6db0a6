# SPDX-License-Identifier: BSD-3-Clause
"""The runner on three ranks, which the command in MPIEXEC starts."""

import os

from support import Case

THREE_RANKS = os.environ["MPIEXEC"]


class Ranks(Case):
    def test_the_slowest_rank_is_reported(self) -> None:
        times, samples, sizes = self.launch("^uneven", by=THREE_RANKS).values()
        self.assertEqual(len(self.saved["context"]["mapping"]), 3)
        self.assertEqual((self.errors.count("Rank 2: "), self.out.count("Fake/times")), (1, 1))
        self.assertEqual((times["slowest_rank"], *times["seconds"].values()), (1, 4, 4, 5, 5, 6))
        self.assertEqual(samples["samples"], 31)  # all ranks go on while one wants more
        self.assertEqual((sizes["bytes"], sizes["share_of_copy"]), (2e9, 0.5))

    def test_one_rank_stops_a_benchmark_on_all_and_the_run_goes_on(self) -> None:
        *stopped, mixed, last = self.launch("^one_|/times", status=1, by=THREE_RANKS).values()
        self.assertEqual([result["status"] for result in stopped], ["failed", "skipped"] * 3)
        self.assertEqual({result["message"] for result in stopped}, {"rank 1: stopped"})
        self.assertEqual((mixed["status"], mixed["message"]), ("failed", "rank 2: stopped"))
        self.assertEqual(last["status"], "ok")

    def test_a_refusal_stops_all_ranks(self) -> None:
        self.assert_unable("cannot write", "--json", "missing/a.json", by=THREE_RANKS)
        interleave = "--benchmark_enable_random_interleaving=true"
        self.assert_unable("random interleaving needs one rank", interleave, by=THREE_RANKS)
