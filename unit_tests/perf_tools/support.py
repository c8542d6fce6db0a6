# SPDX-License-Identifier: BSD-3-Clause
"""What the tests of the benchmark runner and of the report script share."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

PERF_TESTS = Path(__file__).resolve().parents[2] / "perf_tests"
LAUNCHER = str(PERF_TESTS / "report" / "scansion-perf-report")
# The program wrote this. It stands for users' stored files, so it must never be changed.
VERSION_1 = Path(__file__).resolve().with_name("version_1.json")

Json = dict[str, Any]


def entry(name: str, median: Any, noise: float = 0.01, **more: object) -> Json:
    """A result whose quartiles lie that far from its median. A word for a median is its status."""
    family, space, subject, *size, method = name.split("/")
    result: Json = {"name": name, "family": family, "space": space, "input": subject}
    result |= {"size": int(size[0]) if size else None, "method": method}
    result |= {"peer": not method.startswith("scansion")}
    if isinstance(median, str):
        return result | {"status": median, "message": "the reason"}
    seconds = {"lower_quartile": median * (1 - noise), "upper_quartile": median * (1 + noise)}
    seconds |= {"min": median / 2, "median": median, "max": median * 2}
    return result | {"status": "ok", "seconds": seconds} | more


def rows_of(text: str) -> list[list[str]]:
    """The cells of all Markdown tables, with their titles."""
    lines = [line for line in text.splitlines() if line.startswith("| ") and line[2:4] != "--"]
    return [[cell.strip() for cell in line[2:-2].split(" | ")] for line in lines]


class Case(unittest.TestCase):
    """Runs programs in a folder of its own, and keeps what the last one printed."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, *command: str, status: int = 0) -> str:
        # Open MPI removes its folder in TMPDIR at exit, even as another program starts in it.
        alone = os.environ | {"TMPDIR": str(self.folder)}
        done = subprocess.run(
            command, cwd=self.folder, env=alone, input=b"", capture_output=True, check=False
        )
        self.out, self.errors = done.stdout.decode(), done.stderr.decode(errors="replace")
        self.assertEqual(done.returncode, status, self.errors)
        return self.out

    def launch(self, names: str, *options: str, status: int = 0, by: str = "") -> dict[str, Json]:
        """Runs the program that CTest names, under the command `by`. Returns results by name."""
        path = self.folder / "run.json"
        path.unlink(missing_ok=True)
        program = [os.environ["PROGRAM"], "--json", path.name, f"--benchmark_filter={names}"]
        self.call("sh", "-c", f'exec {by} "$@"', "sh", *program, *options, status=status)
        self.saved = json.loads(path.read_bytes()) if path.exists() else {"results": []}
        return {result["name"]: result for result in self.saved["results"]}

    def assert_unable(self, why: str, *options: str, by: str = "") -> None:
        self.assertEqual(self.launch("^known|^scan", *options, status=2, by=by), {})
        self.assertEqual(self.errors.count(why), 1, self.errors)

    def save(self, content: bytes, name: str = "run.json") -> str:
        (self.folder / name).write_bytes(content)
        return name

    def save_run(self, results: list[Json], name: str = "run.json", **context: object) -> str:
        run = json.loads(VERSION_1.read_bytes()) | {"results": results}
        run["context"] |= context
        return self.save(json.dumps(run).encode(), name)

    def report(self, *arguments: str, status: int = 0) -> str:
        """Runs the report script with nothing but Python's own library."""
        return self.call(sys.executable, "-S", LAUNCHER, *arguments, status=status)

    def assert_refused(self, why: str, *arguments: str) -> None:
        self.report(*arguments, status=2)
        self.assertIn(why, self.errors.splitlines()[-1])
