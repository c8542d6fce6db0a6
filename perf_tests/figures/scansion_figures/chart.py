# SPDX-License-Identifier: BSD-3-Clause
"""The plot of a scan's speed by its size, as SVG whose text depends on the figures alone."""

import math

from .arrays import SCANS
from .recording import Recording
from .table import power

WIDTH, HEIGHT = 720, 300
LEFT, RIGHT, TOP, BOTTOM = 56, 530, 44, 250  # of the axes
EXPONENTS = range(10, 29, 2)
LINES = {"Scansion": "#0072b2", "CUB": "#d55e00", "`Kokkos::parallel_scan`": "#666666"}


def x_of(size: int) -> float:
    along = (math.log2(size) - EXPONENTS[0]) / (EXPONENTS[-1] - EXPONENTS[0])
    return round(LEFT + along * (RIGHT - LEFT), 1)


def y_of(share: float) -> float:
    return round(BOTTOM - share * (BOTTOM - TOP), 1)


def label(x: float, y: float, text: str, anchor: str, color: str = "#222222") -> str:
    return f'<text x="{x}" y="{y + 4:.1f}" text-anchor="{anchor}" fill="{color}">{text}</text>'


def axes() -> list[str]:
    shapes = [label(LEFT, 16, "Prefix sum of int32 on the GPU: speed against a copy", "start")]
    for percent in range(0, 101, 25):
        y = y_of(percent / 100)
        shapes.append(f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#dddddd"/>')
        shapes.append(label(LEFT - 8, y, f"{percent}%", "end"))
    shapes += [label(x_of(2**e), BOTTOM + 16, power(e), "middle") for e in EXPONENTS]
    return [*shapes, label((LEFT + RIGHT) / 2, BOTTOM + 36, "elements", "middle")]


def scan_chart(recording: Recording) -> str:
    table = SCANS["cuda_scan"]
    shapes = axes()
    for title, color in LINES.items():
        results = [table.result(recording, row, title) for row in table.cases]
        points = [(x_of(result.size), y_of(result.share_of_copy)) for result in results]
        path = " ".join(f"{x},{y}" for x, y in points)
        shapes.append(f'<polyline points="{path}" fill="none" stroke="{color}" stroke-width="2"/>')
        shapes += [f'<circle cx="{x}" cy="{y}" r="3" fill="{color}"/>' for x, y in points]
        name = f"{title.strip('`')}, {results[-1].share_of_copy:.0%}"
        shapes.append(label(RIGHT + 10, points[-1][1], name, "start", color))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">\n'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>\n'
        + "".join(f"{shape}\n" for shape in shapes)
        + "</svg>\n"
    )
