# SPDX-License-Identifier: BSD-3-Clause
"""A run as Markdown."""

from .run import LEAD, Result, Run, grouped, is_sweep, sections
from .text import (
    bullets,
    counter_text,
    description,
    figure,
    markdown,
    size_text,
    tally,
    unit_for,
)

MOST_PEER_COLUMNS = 3


def counters_text(counters: dict[str, float]) -> str:
    """A pair such as colors_min and colors_max becomes one range."""
    texts = {name: counter_text(x) for name, x in counters.items()}
    for stem in [name.removesuffix("_min") for name in texts if name.endswith("_min")]:
        if f"{stem}_max" in texts:
            least, most = texts.pop(f"{stem}_min"), texts.pop(f"{stem}_max")
            texts[stem] = least if least == most else f"{least} to {most}"
    return ", ".join(f"{name} {text}" for name, text in texts.items())


def row_of(result: Result, time_title: str, scale: float, ranks: int) -> dict[str, str]:
    """All that a table may show of a result. Each table picks its columns."""
    row = {"input": result.input, "size": size_text(result.size), "method": result.method}
    if not result.ok:
        return row | {time_title: result.status}
    seconds = result.seconds
    median, least, most = (figure(scale * s) for s in (seconds.median, seconds.min, seconds.max))
    row[time_title] = f"{median} ({least} to {most})"
    row["counters"] = counters_text(result.counters)
    if result.bytes:
        row["GB/s"] = figure(1e-9 * result.bytes / seconds.median)
    if share := 100 * result.share_of_copy:
        row["of copy"] = f"{share:,.0f}%" if share >= 10 else f"{share:.2g}%"
    if ranks > 1:
        row["slowest rank"] = str(result.slowest_rank)
    if result.speedup_over and not result.peer:
        row |= {f"over {peer}": f"{figure(s)}×" for peer, s in result.speedup_over.items()}
        row["over best peer"] = row[f"over {result.best_peer}"] + f" {result.best_peer}"
    return row


def long_table(results: list[Result], ranks: int) -> str:
    """A row for each result."""
    unit, scale = unit_for(min((r.seconds.median for r in results if r.ok), default=0))
    time_title = f"{unit}: median (min to max)"
    peers = dict.fromkeys(peer for r in results if not r.peer for peer in r.speedup_over)
    over = [f"over {p}" for p in peers] if len(peers) <= MOST_PEER_COLUMNS else ["over best peer"]
    titles = ["input", "size", "method", time_title, "GB/s", "of copy", *over, "slowest rank"]
    return markdown([*titles, "counters"], [row_of(r, time_title, scale, ranks) for r in results])


def sweep_table(results: list[Result], ranks: int) -> str:
    """A row for each size, and a column for each method."""
    unit, scale = unit_for(min((r.seconds.median for r in results if r.ok), default=0))
    rows = []
    for case in grouped(results, lambda r: (r.input, r.size)):
        row = {"input": case[0].input, "size": size_text(case[0].size)}
        for result in case:  # the lead comes before the peers
            if result.method == LEAD:
                row |= row_of(result, LEAD, scale, ranks)
            else:
                time = figure(scale * result.seconds.median) if result.ok else result.status
                speedup = row.get(f"over {result.method}")
                row[result.method] = f"{time} ({speedup})" if speedup else time
        rows.append(row)
    others = dict.fromkeys(r.method for r in results if r.method != LEAD)
    key = f"Medians in {unit}. In brackets: {LEAD}'s min to max, and its speed-up over each peer.\n"
    titles = ["input", "size", LEAD, "GB/s", "of copy", "slowest rank", *others]
    return f"{key}\n{markdown(titles, rows)}"


def table(run: Run, long: bool) -> str:
    hardware, *facts = description(run.context)
    blocks = [f"# {hardware}\n", bullets([*facts, tally(r.status for r in run.results)])]
    for section in sections(run.results):
        sweeps: list[Result] = []
        others: list[Result] = []
        for group in grouped(section, lambda r: r.input):
            group.sort(key=lambda r: (r.size, r.peer))
            # A sweep's rows are built around the lead, and have no room for counters.
            fits = any(r.method == LEAD for r in group) and not any(r.counters for r in group)
            (sweeps if is_sweep(group) and fits and not long else others).extend(group)
        blocks += [
            f"## {section[0].family} on {section[0].space}\n",
            sweep_table(sweeps, run.context.ranks) if sweeps else "",
            long_table(others, run.context.ranks),
            bullets(f"{r.status} `{r.name}`: {r.message}" for r in section if not r.ok),
        ]
    return "\n".join(block for block in blocks if block)
