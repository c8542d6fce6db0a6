# SPDX-License-Identifier: BSD-3-Clause
"""Numbers, contexts and Markdown, as all reports write them."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from .run import Context

TEXT_COLUMNS = ("name", "input", "method", "over best peer", "counters")  # aligned to the left


def figure(value: float) -> str:
    """Three significant digits, or all of those before the point."""
    magnitude = math.floor(math.log10(abs(float(f"{value:.3g}")))) if value else 2
    return f"{value:,.{max(0, 2 - magnitude)}f}"


def counter_text(value: float) -> str:
    """A whole number stays whole."""
    return figure(value) if value % 1 else f"{value:,.0f}"


def size_text(size: int) -> str:
    if size >= 64 and size & (size - 1) == 0:
        return f"2^{size.bit_length() - 1}"
    return f"{size:,}" if size else ""


def unit_for(seconds: float) -> tuple[str, float]:
    """The name of a unit, and how many of it make a second."""
    return ("s", 1.0) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)


def tally(words: Iterable[str]) -> str:
    """For example, "2 ok, 1 failed"."""
    return ", ".join(f"{count} {word.lower()}" for word, count in Counter(words).items())


def description(context: Context) -> list[str]:
    """The hardware, the build, and then any warnings."""
    gpu = "" if context.device == context.cpu else f"{context.device}; "
    commit = re.sub(r"^([0-9a-f]{7})[0-9a-f]+", r"\1", context.commit)
    build = f"commit {commit}, {context.compiler}, Kokkos {context.kokkos_version}"
    build += "".join(f", {peer} {version}" for peer, version in context.peer_versions.items())
    return [
        f"{gpu}{context.cpu}; threads {context.threads}, ranks {context.ranks}",
        f"{build}, {context.suite} suite, {context.date[:10]}",
        *(f"Warning: {warning}" for warning in context.warnings),
    ]


def bullets(items: Iterable[str]) -> str:
    return "".join(f"- {item}\n" for item in items)


def markdown(titles: list[str], rows: list[dict[str, str]]) -> str:
    """A table that lines up in a terminal too. Columns with nothing in them are left out."""
    columns = []
    for title in titles:
        cells = [cell.replace("|", "\\|") for cell in [title, *(r.get(title, "") for r in rows)]]
        if any(cells[1:]):
            width = max(3, *map(len, cells))
            cells.insert(1, "-" * (width - 1) + ("-" if title in TEXT_COLUMNS else ":"))
            pad = str.ljust if title in TEXT_COLUMNS else str.rjust
            columns.append([pad(cell, width) for cell in cells])
    return "".join(f"| {' | '.join(line)} |\n" for line in zip(*columns))
