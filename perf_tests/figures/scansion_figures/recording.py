# SPDX-License-Identifier: BSD-3-Clause
"""The recorded run. Each of its parts is the JSON of one program, started once."""

import re
from pathlib import Path
from typing import NamedTuple

from scansion_perf_report.reader import read_run
from scansion_perf_report.run import Result, Run, Unusable


class Benchmark(NamedTuple):
    part: str
    name: str  # as scansion-perf lists it


class Recording:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.runs: dict[str, Run] = {}

    def run(self, part: str) -> Run:
        if part not in self.runs:
            self.runs[part] = read_run(str(self.folder / f"{part}.json"), re.compile(""))
        return self.runs[part]

    def results(self, benchmarks: list[Benchmark]) -> list[Result]:
        """Those that the programs have. One that has not verified its result is an error."""
        found = [
            result
            for part, name in benchmarks
            for result in self.run(part).results
            if result.name == name
        ]
        for result in found:
            if not result.ok:
                raise Unusable(f"{result.name} has {result.status}: {result.message}")
        return found
