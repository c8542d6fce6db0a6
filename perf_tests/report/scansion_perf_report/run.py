# SPDX-License-Identifier: BSD-3-Clause
"""A run of scansion-perf. The fields have the names and the types that they have in its JSON."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

LEAD = "scansion"  # the method that a user gets by default


class Unusable(Exception):
    """Input that allows no report. The message is for the user."""


@dataclass
class Seconds:
    min: float
    lower_quartile: float
    median: float
    upper_quartile: float
    max: float


@dataclass
class Result:
    name: str
    family: str
    space: str
    input: str
    method: str
    peer: bool
    status: str
    size: int = 0  # 0 for an input with a size of its own
    message: str = ""
    seconds: Seconds = field(default_factory=lambda: Seconds(0, 0, 0, 0, 0))
    slowest_rank: int = 0
    bytes: float = 0
    share_of_copy: float = 0
    speedup_over: dict[str, float] = field(default_factory=dict)
    counters: dict[str, float] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    @property
    def best_peer(self) -> str:
        return min(self.speedup_over, key=lambda peer: self.speedup_over[peer])


@dataclass
class Context:
    date: str
    commit: str
    compiler: str
    flags: str
    kokkos_version: str
    device: str
    cpu: str
    threads: int
    ranks: int
    suite: str
    warnings: list[str]
    arguments: list[str] = field(default_factory=list)
    peer_versions: dict[str, str] = field(default_factory=dict)


@dataclass
class Run:
    context: Context
    results: list[Result]


def grouped(results: Iterable[Result], key: Callable[[Result], object]) -> list[list[Result]]:
    """The groups keep the order of their first members."""
    groups: dict[object, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return list(groups.values())


def sections(results: list[Result]) -> list[list[Result]]:
    """The results of each family and space, with the spaces of a family next to each other."""
    families = grouped(results, lambda r: r.family)
    return [section for family in families for section in grouped(family, lambda r: r.space)]


def is_sweep(results: list[Result]) -> bool:
    """Whether these results of one input are at several sizes."""
    sizes = {result.size for result in results}
    return len(sizes) > 1 and 0 not in sizes
