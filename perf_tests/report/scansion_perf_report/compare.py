# SPDX-License-Identifier: BSD-3-Clause
"""What changed between two runs, beyond the noise."""

from __future__ import annotations

from .run import Result, Run, Seconds, Unusable
from .text import bullets, description, figure, markdown, tally, unit_for

CONDITIONS = ("device", "cpu", "threads", "ranks", "compiler", "flags", "kokkos_version", "suite")
KINDS = ("Newly failed", "Slower", "Faster", "Still failed", "Works again", "Missing", "New")


def is_slower(this: Seconds, that: Seconds, percent: float) -> bool:
    is_apart = this.lower_quartile > that.upper_quartile
    return is_apart and this.median > that.median * (1 + percent / 100)


def kind_of(old: Result | None, new: Result | None, percent: float) -> str:
    """A skipped result counts as an absent one."""
    before, after = (result.status if result else "skipped" for result in (old, new))
    if old and new and old.ok and new.ok:
        if is_slower(new.seconds, old.seconds, percent):
            return "Slower"
        return "Faster" if is_slower(old.seconds, new.seconds, percent) else "Within the noise"
    if after == "failed":
        return "Still failed" if before == "failed" else "Newly failed"
    if after == "ok":
        return "Works again" if before == "failed" else "New"
    return "Skipped" if before == "skipped" else "Missing"


def changes(medians: dict[str, tuple[float, float]], word: str) -> str:
    """A table of old and new times, with the largest change first."""
    rows = []
    for name, pair in sorted(medians.items(), key=lambda item: min(item[1]) / max(item[1])):
        unit, scale = unit_for(min(pair))
        old, new = (f"{figure(scale * median)} {unit}" for median in pair)
        factor = figure(max(pair) / min(pair))
        rows.append({"name": name, "old": old, "new": new, word: f"{factor}×"})
    return markdown(["name", "old", "new", word], rows)


def compare(old: Run, new: Run, percent: float) -> tuple[str, bool]:
    """The report, and whether something got slower or newly failed."""
    before, after = ({result.name: result for result in run.results} for run in (old, new))
    if not before.keys() & after.keys():
        raise Unusable("no selected result is in both runs")
    kinds = {name: kind_of(before.get(name), after.get(name), percent) for name in before | after}

    facts = [f"old: {line}" for line in description(old.context)]
    facts += [f"new: {line}" for line in description(new.context)]
    for name in CONDITIONS:
        if (first := getattr(old.context, name)) != (second := getattr(new.context, name)):
            facts.append(f"**The runs differ in {name}:** {first}, then {second}")
    facts.append(f"noise: the quartile ranges overlap, or the medians are within {percent:g}%")
    blocks = [f"# {tally(kinds.values())}\n", bullets(facts)]
    reasons = {r.name: f" {r.status}: {r.message}" for r in new.results if not r.ok}
    for kind in KINDS:
        names = [name for name in kinds if kinds[name] == kind]
        if names and kind in ("Slower", "Faster"):
            medians = {n: (before[n].seconds.median, after[n].seconds.median) for n in names}
            blocks += [f"## {kind}\n", changes(medians, kind.lower())]
        elif names:
            blocks += [f"## {kind}\n", bullets(f"`{n}`{reasons.get(n, '')}" for n in names)]
    return "\n".join(blocks), any(kind in ("Slower", "Newly failed") for kind in kinds.values())
