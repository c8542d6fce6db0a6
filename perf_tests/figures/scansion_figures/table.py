# SPDX-License-Identifier: BSD-3-Clause
"""A table of the manual: a row for each case, and a column for each method.

A table names its benchmarks, so it also decides what the recorded run must time.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from scansion_perf_report.run import Result, Unusable
from scansion_perf_report.text import counter_text, figure

from .recording import Benchmark, Recording

PER_SECOND = {"s": 1, "ms": 1e3, "µs": 1e6}
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def power(exponent: int) -> str:
    """For example, "2²⁰"."""
    return "2" + str(exponent).translate(SUPERSCRIPTS)


def markdown(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first column is aligned to the left, and the figures to the right."""
    rule = ["---", *("---:" for _ in titles[1:])]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [titles, rule, *rows])


def bold_if(is_loss: bool, text: str) -> str:
    return f"**{text}**" if is_loss else text


def speedup_text(speedup: float) -> str:
    """Bold where Scansion loses by enough to show in two decimals."""
    text = f"{speedup:.2f}" if speedup < 1 else figure(speedup)
    return bold_if(round(speedup, 2) < 1, f"{text}×")


def colors_of(result: Result) -> float:
    """Kokkos Kernels' number varies between calls, and it gets its best."""
    return result.counters.get("colors_min", 0)


@dataclass(frozen=True)
class Column:
    """Shows the best of its methods. `part` overrides the table's choice of one."""

    title: str
    methods: str = "scansion"  # separated by spaces
    shows: Literal["time", "time and speed-up", "share of a copy", "counter"] = "time"
    counter: str = ""
    part: str = ""
    fewest_colors_win: bool = False

    def cell(self, result: Result, ours: Result, unit: str) -> str:
        if self.shows == "share of a copy":
            return f"{result.share_of_copy:.0%}"
        if self.shows == "counter":
            value = result.counters.get(self.counter)
            return "" if value is None else counter_text(value)
        text = figure(PER_SECOND[unit] * result.seconds.median)
        is_peer = self.shows == "time and speed-up"
        if is_peer:
            text += f" ({speedup_text(result.seconds.median / ours.seconds.median)})"
        if colors := colors_of(result):
            text += f" [{bold_if(is_peer and colors < colors_of(ours), f'{colors:.0f}')}]"
        return text


def peer(title: str, methods: str) -> Column:
    """A column that also gives the speed-up of the table's first column over it."""
    return Column(title, methods, "time and speed-up")


def share_of_copy(methods: str = "scansion") -> Column:
    return Column("of a copy", methods, "share of a copy")


@dataclass(frozen=True)
class Table:
    """A benchmark's name is `pattern`, filled in with a case and a method.

    A case may start with its part, as in "ranks_4:". Otherwise the part is `subject` after the
    space, as in "cuda_arrays". Names that match `left_out` are not run.
    """

    corner: str
    unit: str
    pattern: str
    cases: dict[str, str]  # by the titles of their rows
    columns: list[Column]
    subject: str = "arrays"
    left_out: str = "^$"

    def benchmarks_of(self, row: str, column: Column) -> list[Benchmark]:
        part, _, case = self.cases[row].rpartition(":")
        pattern = self.pattern.replace("{case}", case)
        names = [pattern.replace("{method}", method) for method in column.methods.split()]
        part = column.part or part or f"{names[0].split('/')[1].lower()}_{self.subject}"
        return [Benchmark(part, name) for name in names if not re.search(self.left_out, name)]

    def benchmarks(self) -> list[Benchmark]:
        return [b for row in self.cases for c in self.columns for b in self.benchmarks_of(row, c)]

    def best(self, recording: Recording, row: str, column: Column) -> Result | None:
        """None where the case has no such method, as CUB on a CPU."""
        return min(
            recording.results(self.benchmarks_of(row, column)),
            key=lambda r: (colors_of(r) if column.fewest_colors_win else 0, r.seconds.median),
            default=None,
        )

    def result(self, recording: Recording, row: str, title: str = "") -> Result:
        """That of the column with this title, or else of the first one."""
        column = next(column for column in self.columns if title in (column.title, ""))
        if result := self.best(recording, row, column):
            return result
        raise Unusable(f"the recorded run lacks {self.benchmarks_of(row, column)[0].name}")

    def cells(self, recording: Recording, column: Column) -> list[str]:
        cells = []
        for row in self.cases:
            result = self.best(recording, row, column)
            ours = self.result(recording, row)
            cells.append(column.cell(result, ours, self.unit) if result else "")
        if not any(cells):
            raise Unusable(f"the recorded run has no {column.methods} for {self.pattern}")
        return cells

    def text(self, recording: Recording) -> str:
        corner = f"{self.corner}, in {self.unit}" if self.unit else self.corner
        columns = [self.cells(recording, column) for column in self.columns]
        titles = [corner, *(column.title for column in self.columns)]
        return markdown(titles, zip(self.cases, *columns))
