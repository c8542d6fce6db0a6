# SPDX-License-Identifier: BSD-3-Clause
"""A run as a picture: a column of panels, with lines for sweeps and bars for the rest."""

import sys
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from .run import LEAD, Result, Run, Unusable, grouped, is_sweep, sections
from .text import description, figure, size_text, tally, unit_for

WIDTH, LINES_HEIGHT, BAR_HEIGHT = 9, 3.2, 0.21  # in inches
MOST_PIXELS = 30_000


def draw_lines(axes: Any, timed: list[Result], y: str) -> None:
    # Where the bytes differ, the fastest method need not have the highest throughput.
    cases = grouped(timed, lambda r: r.size)
    if not all(r.bytes == case[0].bytes > 0 and r.share_of_copy for case in cases for r in case):
        y = "time"
    unit, scale = unit_for(min(result.seconds.median for result in timed))

    def height(result: Result, seconds: float) -> float:
        if y == "share":
            return 100 * result.share_of_copy * result.seconds.median / seconds
        return scale * seconds if y == "time" else 1e-9 * result.bytes / seconds

    timed = sorted(timed, key=lambda r: (r.size, r.method != LEAD, r.peer))
    for line in grouped(timed, lambda r: r.method):
        heights = [height(r, r.seconds.median) for r in line]
        style = "s-" if line[0].peer else "o-"
        axes.plot([r.size for r in line], heights, style, label=line[0].method, markersize=4)
    copy = {r.size: height(r, r.share_of_copy * r.seconds.median) for r in timed if r.share_of_copy}
    if copy:
        axes.plot(list(copy), list(copy.values()), "k--", label="copy", linewidth=1)
    label = {"time": f"time, {unit}", "throughput": "GB/s", "share": "share of a copy's speed, %"}
    axes.set_xscale("log", base=2)
    axes.set(xlabel="size", ylabel=label[y], yscale="linear" if y == "share" else "log")
    axes.set_ylim(bottom=0 if y == "share" else None)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)


def draw_bars(axes: Any, ours: list[Result]) -> None:
    """Bars grow from 1, to the left for a loss."""
    speedups = [result.speedup_over[result.best_peer] for result in ours]
    places = range(len(ours))
    axes.barh(places, [speedup - 1 for speedup in speedups], left=1)
    axes.axvline(1, color="black", linewidth=1)
    axes.set(xscale="log", xlim=(min(*speedups, 1) / 2, max(*speedups, 1) * 2))
    axes.xaxis.set(major_locator=LogLocator(2), major_formatter="{x:g}", minor_formatter="")
    axes.set(xlabel="speed-up over the best peer", ylim=(len(ours) - 0.4, -0.6))
    names = [f"{r.input} {size_text(r.size)} {r.method}" for r in ours]
    axes.set_yticks(places, names, size=8, parse_math=False)  # the name of a file may hold $
    values = [f"{figure(s)}× {r.best_peer}" for r, s in zip(ours, speedups)]
    axes.secondary_yaxis("right").set_yticks(places, values, size=8)


def plot(run: Run, path: str, y: str) -> None:
    if not path.lower().endswith((".png", ".svg", ".pdf")):
        raise Unusable(f"{path}: the name of the picture must end in .png, .svg or .pdf")
    panels: list[tuple[str, list[Result], bool]] = []  # a title, results, and whether as lines
    for section in sections(run.results):
        title = f"{section[0].family} on {section[0].space}"
        inputs = grouped((r for r in section if r.ok), lambda r: r.input)
        panels += [
            (f"{title}: {sweep[0].input}", sweep, True) for sweep in filter(is_sweep, inputs)
        ]
        rest = [result for group in inputs if not is_sweep(group) for result in group]
        if ours := [result for result in rest if result.speedup_over and not result.peer]:
            panels.append((title, ours, False))
        elif rest or not inputs:
            print(f"Not drawn, for want of sizes or a peer: {title}", file=sys.stderr)
    if not panels:
        raise Unusable("there is nothing to draw")

    heights = [LINES_HEIGHT if lines else 0.5 + BAR_HEIGHT * len(rs) for _, rs, lines in panels]
    picture = Figure(figsize=(WIDTH, 0.6 + sum(heights) + 0.6 * len(panels)), layout="constrained")
    heading = [*description(run.context)[:5], tally(result.status for result in run.results)]
    picture.suptitle("\n".join(heading), size=9, wrap=True, parse_math=False)
    column = picture.subplots(len(panels), height_ratios=heights, squeeze=False)[:, 0]
    for axes, (title, results, as_lines) in zip(column, panels):
        axes.set_title(title, parse_math=False)
        axes.set_axisbelow(True)
        axes.grid(color="0.9")
        if as_lines:
            draw_lines(axes, results, y)
        else:
            draw_bars(axes, results)
    picture.savefig(path, dpi=min(130, MOST_PIXELS / picture.get_figheight()))
