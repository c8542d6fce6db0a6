# SPDX-License-Identifier: BSD-3-Clause
"""The report script opens stored files, and refuses others."""

import json

from support import VERSION_1, Case, entry, rows_of

SAMPLE = VERSION_1.read_text(encoding="utf-8")
NAME = "color/Cuda/cloth/scansion"


class Reader(Case):
    def test_version_1_in_any_encoding_and_with_later_fields(self) -> None:
        text = self.report("table", str(VERSION_1))
        color = ["15.8 (15.6 to 18.0)", "0.322", "0.43%", "0.189×", "colors 7"]
        self.assertEqual(rows_of(text)[1], ["small_cloth", "scansion", *color])
        scan = ["24.0 (20.0 to 92.7)", "21.8", "31%", "135 (5.62×)"]
        self.assertEqual(rows_of(text)[-1], ["int32", "2^16", *scan])
        later = json.loads(SAMPLE)
        later["later"] = later["context"]["later"] = later["results"][0]["later"] = [1]
        for content in (SAMPLE.encode("utf-8-sig"), json.dumps(later).encode("utf-16")):
            self.assertEqual(self.report("table", self.save(content)), text)
        latin = self.save(SAMPLE.encode().replace(b"cloth", b"caf\xe9"))
        self.assertEqual(rows_of(self.report("table", latin))[1][0], "small_caf\ufffd")

    def test_a_time_of_zero_and_its_null_ratios(self) -> None:
        result = entry(NAME, 0, bytes=8, share_of_copy=None, speedup_over={"a": None})
        rows = rows_of(self.report("table", self.save_run([result])))
        self.assertEqual(rows[1], ["cloth", "scansion", "0.00100 (0.00100 to 0.00100)", "8.00"])

    def test_other_files_are_refused(self) -> None:
        self.assert_refused("missing.json", "table", "missing.json")
        for content in (SAMPLE[:-40].encode(), b"\x89PNG\0\xff", b"[" * 100_000):
            self.assert_refused("not JSON", "table", self.save(content))
        for content in (b"[]", b'{"context": {}, "benchmarks": []}'):
            self.assert_refused("not a file that scansion-perf", "table", self.save(content))
        newer = self.save(b'{"format": "scansion-perf", "version": 2}')
        self.assert_refused("has version 2", "table", newer)

    def test_a_damaged_run_is_refused_with_the_place(self) -> None:
        good = entry(NAME, 1)
        for key, bad in (("bytes", "8"), ("bytes", float("nan")), ("size", -1), ("name", None)):
            self.assert_refused(f"results[0].{key}", "table", self.save_run([good | {key: bad}]))
        for result in (good | {"status": "fine"}, good | {"seconds": None}, entry(NAME, 1, -0.1)):
            self.assert_refused(f"{NAME} is not", "table", self.save_run([result]))
        self.assert_refused("the same name", "table", self.save_run([good, good]))
