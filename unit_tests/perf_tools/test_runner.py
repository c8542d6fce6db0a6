# SPDX-License-Identifier: BSD-3-Clause
"""The runner on one rank, with the known times of fake_benchmarks.cpp."""

import json
import os

from support import VERSION_1, Case, rows_of


class Runner(Case):
    def test_times_and_ratios(self) -> None:
        ours, _, peer = self.launch("^known").values()
        self.assertEqual(list(ours["seconds"].values()), [1, 2, 4, 5, 8])
        self.assertEqual((ours["bytes"], ours["bytes_per_second"]), (3e9, 0.75e9))
        self.assertEqual(json.dumps(ours["counters"]), '{"colors": 7, "endless": null}')
        self.assertEqual((peer["peer"], peer["speedup_over"]), (True, {"slow": 5}))
        self.assertNotIn("share_of_copy", peer)
        row = " ".join(rows_of(self.report("table", "run.json"))[1])
        self.assertIn("int32 2^10 scansion 4.00 (1.00 to 8.00) 0.750 75% 2.50× 0.500×", row)

    def test_the_fields_are_those_of_version_1_in_its_order(self) -> None:
        ours = self.launch("^known")["known/Fake/int32/1024/scansion"]
        old = json.loads(VERSION_1.read_bytes())
        self.assertEqual(list(self.saved), list(old))
        self.assertEqual(list(self.saved["context"]), [*old["context"], "peer_versions"])
        self.assertEqual(list(ours), list(old["results"][2]))

    def test_peers_are_named_with_their_versions(self) -> None:
        self.launch("^known")
        self.assertEqual(self.saved["context"]["peer_versions"], {"Tortoise": "1.2.3"})
        self.assertIn(", Tortoise 1.2.3,", self.report("table", "run.json"))

    def test_the_suite_sets_sizes_and_samples(self) -> None:
        for suite, sizes, samples in (("quick", [1024], 31), ("full", [1024, 4096], 256)):
            *known, short, instant = self.launch("/fast|^short", "--full", f"--{suite}").values()
            self.assertEqual([result["size"] for result in known], sizes)
            self.assertEqual((short["samples"], instant["samples"]), (samples, 2001))
            self.assertEqual(self.saved["context"]["suite"], suite)
        short, _ = self.launch("^short", "--full", "--seconds", "0.03").values()
        self.assertEqual(short["samples"], 31)
        results = self.launch("/fast", "--sizes", "7,1e6,2^24,7").values()
        self.assertEqual([result["size"] for result in results], [7, 10**6, 2**24])

    def test_repetitions_pool_their_samples_and_keep_a_failure(self) -> None:
        pooled, wrong = self.launch("^repeated", "--benchmark_repetitions=3", status=1).values()
        self.assertEqual((pooled["samples"], *pooled["seconds"].values()), (15, 1, 1, 2, 3, 3))
        self.assertEqual((wrong["status"], wrong["message"]), ("failed", "wrong at first"))

    def test_the_warnings_of_made_up_mappings(self) -> None:
        self.assertEqual([r["status"] for r in self.launch("^mapping").values()], ["ok"] * 3)

    def test_standard_output(self) -> None:
        self.launch("^known", "--json", "-")
        self.assertEqual(len(json.loads(self.out)["results"]), 3)
        self.assertEqual(self.launch("^wrong/Fake/sums", "--benchmark_list_tests"), {})
        self.assertEqual(len(self.out.splitlines()), 2)
        self.assertIn("--sizes", self.call(os.environ["PROGRAM"], "--help"))

    def test_a_file_name_need_not_be_utf8(self) -> None:
        self.launch("^known", "--graph", os.fsdecode("é€".encode() + b"\xe9\t"))
        self.assertEqual(self.saved["context"]["arguments"][-1], "é€\ufffd\t")

    def test_a_wrong_result_gives_1_and_a_skip_gives_0(self) -> None:
        good, *bad = self.launch("^wrong", status=1).values()
        self.assertEqual((good["status"], good["speedup_over"]), ("ok", {}))
        messages = [result["message"] for result in bad if result["status"] == "failed"]
        self.assertEqual(messages, ["wrong", "nothing was timed", "an exception of unknown type"])
        self.assertIn("FAILED wrong/Fake/sums/peer: wrong", self.errors)
        (result,) = self.launch("^absent").values()
        self.assertEqual((result["status"], result["message"]), ("skipped", "no file"))

    def test_bad_options_give_2(self) -> None:
        for size in ("0", "2^31", "1.5", "many"):
            self.assert_unable(f"not '{size}'", f"--sizes=1,{size}")
        self.assert_unable("cannot use --fast", "--fast")
        self.assert_unable("--seconds", "--seconds=0")
        self.assert_unable("the name of a file is missing", "--json", "--full")
        self.assert_unable("cannot write missing/run.json", "--json", "missing/run.json")
        self.assert_unable("cannot write missing/out", "--benchmark_out=missing/out")
        self.assert_unable("1 or more", "--benchmark_repetitions=0")
        self.assert_unable("a value that it does not take", "--benchmark_format=xml")
        for names in ("^nothing", "("):
            self.assert_unable("no benchmark matches", f"--benchmark_filter={names}")

    def test_a_process_that_was_launched_as_one_of_many_must_not_be_alone(self) -> None:
        for name in ("PMI_SIZE", "SLURM_STEP_NUM_TASKS"):
            self.assert_unable(f"{name} is 2, but this process is alone", by=f"env {name}=2")
        self.assertEqual(len(self.launch("^known", by="env PMI_SIZE=1")), 3)
