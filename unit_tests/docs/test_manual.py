# SPDX-License-Identifier: BSD-3-Clause
"""The checks of the manual must fail where they should. Each test spoils a copy of the project."""

import json
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE = ["scripts/site"]
CHECK = ["perf_tests/figures/scansion-figures", "check"]
WRITE = ["perf_tests/figures/scansion-figures", "write"]


class Manual(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.copy = Path(folder.name, "scansion")
        shutil.copytree(ROOT, self.copy, ignore=self.not_the_project)

    @staticmethod
    def not_the_project(folder: str, names: list[str]) -> list[str]:
        is_top = Path(folder) == ROOT
        return [name for name in names if is_top and name.startswith((".", "build"))]

    def replace(self, file: str, old: str, new: str) -> None:
        text = (self.copy / file).read_text()
        self.assertIn(old, text)
        (self.copy / file).write_text(text.replace(old, new, 1))

    def run_in_copy(self, command: list[str], status: int, *sentences: str) -> None:
        done = subprocess.run(command, cwd=self.copy, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        for sentence in sentences:
            self.assertIn(sentence, done.stdout + done.stderr)

    def test_gaps_in_the_reference(self) -> None:
        declarations = (
            "void bare();\n/// Plain.\nvoid plain();\n/// A pair.\nstruct P { int first; };"
        )
        (self.copy / "core/include/scansion/new.hpp").write_text(
            f"namespace scansion {{\n{declarations}\n}}\n"
        )
        gaps = ("bare has no comment", "first has no comment", "plain has no example")
        self.run_in_copy(SITE, 1, *gaps, "new.hpp has no comment", "shows new.hpp")

    def test_broken_links(self) -> None:
        links = "[a](absent.md) [b](segments.md#nowhere) [c](../examples/gone.cpp) ![d](lost.svg)"
        self.replace("docs/scan.md", "## Inputs", f"{links}\n\n## Inputs")
        self.run_in_copy(SITE, 1, "absent", "nowhere", "gone.cpp", "lost.svg")
        page = (self.copy / "build/site/docs/reference/collectives.html").read_text()
        for name in ("Collectives", "reduce_to_first", "RunningPrefix", "nested_compact"):
            self.assertIn(f'<span class="pre">{name}</span>', page)

    def test_an_edited_figure_is_found_and_written_anew(self) -> None:
        self.replace("README.md", "×", "0×")
        self.replace("docs/pictures/scan_speed.svg", "CUB", "cub")
        self.run_in_copy(CHECK, 1, "README.md differs", "scan_speed.svg differs")
        self.run_in_copy(WRITE, 0)
        self.assertEqual((self.copy / "README.md").read_text(), (ROOT / "README.md").read_text())
        self.run_in_copy(CHECK, 0)

    def test_a_figure_may_not_be_typed_in_or_left_out(self) -> None:
        self.replace("README.md", "## Limits", "| CUB | 9× |\n\n## Limits")
        self.run_in_copy(CHECK, 2, "typed in: | CUB | 9× |")
        self.replace("docs/performance.md", "figure: compact", "figure: compacted")
        self.run_in_copy(CHECK, 2, "compact, compacted")

    def test_a_changed_run(self) -> None:
        file = self.copy / "docs/recorded_run/cuda_arrays.json"
        run = json.loads(file.read_text())
        by_name = {result["name"]: result for result in run["results"]}
        ours, peer = (by_name[f"scan/Cuda/int32/{2**28}/{who}"] for who in ("scansion", "cub"))
        peer["seconds"] = {key: time / 2 for key, time in ours["seconds"].items()}
        run["context"]["arguments"] = ["--seconds=7"]
        file.write_text(json.dumps(run))
        self.run_in_copy(WRITE, 0)
        self.assertIn("| **0.50×** | CUB |", (self.copy / "README.md").read_text())
        self.assertIn("`--seconds=7`", (self.copy / "docs/performance.md").read_text())

        run["context"]["commit"] = "another"
        file.write_text(json.dumps(run))
        self.run_in_copy(CHECK, 2, "differ in their commit")
        ours |= {"status": "failed", "message": "wrong sums"}
        file.write_text(json.dumps(run))
        self.run_in_copy(CHECK, 2, "has failed: wrong sums")

    def test_recording_asks_for_what_the_tables_show(self) -> None:
        file = self.copy / "docs/recorded_run/portable.json"
        names = [result["name"] for result in json.loads(file.read_text())["results"]]
        program = self.copy / "build/figures/portable/perf_tests/scansion-perf"
        program.parent.mkdir(parents=True)
        program.write_text('#!/bin/sh\necho "$@"; echo "wrong sums" >&2; exit 1\n')
        program.chmod(0o755)
        record = [WRITE[0], "record", "--only", "portable"]
        self.run_in_copy(record, 2, "wrong sums", "these parts have failed: portable")

        wanted = re.compile(file.read_text().split("--benchmark_filter=")[1].strip())
        self.assertEqual([name for name in names if wanted.match(f"{name}/iterations:1")], names)
        self.assertIsNone(wanted.match(f"scan/Cuda/int32/{2**28}/scansion_portable/iterations:1"))
