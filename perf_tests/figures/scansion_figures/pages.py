# SPDX-License-Identifier: BSD-3-Clause
"""Fills the places that the manual keeps for figures. A page marks one like this:

<!-- figure: cuda_scan -->
<!-- end of figure -->
"""

import re
from collections.abc import Callable
from pathlib import Path

from scansion_perf_report.run import Unusable

from . import lammps, summaries
from .chart import scan_chart
from .recording import Recording
from .tables import TABLES

PAGES = ("README.md", "docs/performance.md")
CHART = "docs/pictures/scan_speed.svg"
PLACE = re.compile(r"(<!-- figure: (\w+) -->\n).*?(<!-- end of figure -->)", re.DOTALL)

FIGURES: dict[str, Callable[[Recording], str]] = {
    "conditions": summaries.conditions,
    "headlines": summaries.headlines,
    "lammps": lammps.loop_times,
    "lammps_repeats": lammps.repeats,
    **{name: table.text for name, table in TABLES.items()},
}


def require_only_recorded_figures(pages: dict[Path, str]) -> None:
    shown = sorted(place[2] for text in pages.values() for place in PLACE.finditer(text))
    if shown != sorted(FIGURES):
        odd = {name for name in [*shown, *FIGURES] if shown.count(name) != 1 or name not in FIGURES}
        raise Unusable(f"these figures are unknown, or not shown once: {', '.join(sorted(odd))}")
    for path, text in pages.items():
        if row := re.search(r"^\|.*\d(×| ms\b| µs|%).*", PLACE.sub("", text), re.MULTILINE):
            raise Unusable(f"{path.name} has figures that are typed in: {row[0]}")


def outdated_files(root: Path, recording: Recording) -> dict[Path, str]:
    """The new text of each file that differs from the recorded run."""
    pages = {root / page: (root / page).read_text(encoding="utf-8") for page in PAGES}
    require_only_recorded_figures(pages)

    def filled(place: re.Match[str]) -> str:
        return f"{place[1]}\n{FIGURES[place[2]](recording)}\n{place[3]}"

    wanted = {path: PLACE.sub(filled, text) for path, text in pages.items()}
    wanted[root / CHART] = scan_chart(recording)
    return {
        path: text
        for path, text in wanted.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }
