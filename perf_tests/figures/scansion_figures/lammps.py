# SPDX-License-Identifier: BSD-3-Clause
"""The table of LAMMPS' loop times, from the JSON of integrations/lammps/demo/timing.py."""

import json
from statistics import median
from typing import Any

from scansion_perf_report.text import figure

from .recording import Recording
from .table import bold_if, markdown

PARTS = {"GPU": "lammps_cuda", "CPU": "lammps_host"}


def read(recording: Recording, processor: str) -> Any:
    return json.loads((recording.folder / f"{PARTS[processor]}.json").read_text())


def cost(entry: Any) -> int:
    """How many percent longer adapted LAMMPS takes than stock."""
    ratio: float = median(entry["adapted"]["seconds"]) / median(entry["stock"]["seconds"])
    return round(100 * (ratio - 1))


def cell(entry: Any) -> str:
    stock, adapted = (figure(median(entry[which]["seconds"])) for which in ("stock", "adapted"))
    change = cost(entry)
    return f"{stock} → {adapted} ({bold_if(change > 0, f'{change:+d}%')})"


def loop_times(recording: Recording) -> str:
    rows: dict[tuple[str, str, str], dict[str, str]] = {}
    for processor in PARTS:
        for entry in read(recording, processor)["results"]:
            row = (
                f"{processor}, `in.{entry['input']}`",
                f"{entry['atoms']:,}",
                f"{entry['steps']:,}",
            )
            rows.setdefault(row, {})[entry["neighbors"]] = cell(entry)
    titles = ["stock → adapted, in s", "atoms", "steps", "full list", "half list"]
    return markdown(titles, ([*row, c.get("full", ""), c["half"]] for row, c in rows.items()))


def repeats(recording: Recording) -> str:
    """A sentence on whose runs were identical."""
    entries = [e for e in read(recording, "GPU")["results"] if e["stock"]["repeats"] is not None]
    stock, adapted = (sum(e[which]["repeats"] for e in entries) for which in ("stock", "adapted"))
    return (
        f"On the GPU, the runs of 32,000 atoms all ended in the same bits in {adapted} of "
        f"{len(entries)} cases when adapted, and in {stock} with stock LAMMPS.\n"
    )


def cost_range(recording: Recording, neighbors: str) -> str:
    """For example, "+8% to +32%", on the GPU."""
    costs = [cost(e) for e in read(recording, "GPU")["results"] if e["neighbors"] == neighbors]
    return f"{min(costs):+d}% to {max(costs):+d}%"
