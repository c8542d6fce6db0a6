# SPDX-License-Identifier: BSD-3-Clause
"""Reports on the files that scansion-perf --json writes. The exit status is 1 if compare finds a
result slower or newly failed, and 2 for bad input."""

import argparse
import math
import re
import signal
import sys

from .compare import compare
from .reader import read_run
from .run import Unusable
from .table import table


def percent(text: str) -> float:
    if not 0 <= (value := float(text.removesuffix("%"))) < math.inf:
        raise ValueError(text)
    return value


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scansion-perf-report", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    def add_command(name: str, purpose: str, *runs: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose)
        for run in runs:
            sub.add_argument("runs", action="append", metavar=run)
        sub.add_argument("--filter", default="", metavar="REGEX", help="only the names that match")
        return sub

    sub = add_command("table", "print a run as Markdown", "RUN.json")
    sub.add_argument("--long", action="store_true", help="a row for each result, at any size")
    sub = add_command("plot", "draw a run, with matplotlib", "RUN.json")
    sub.add_argument("picture", metavar="OUT.png|svg|pdf")
    heights = ("throughput", "time", "share")
    sub.add_argument("--y", choices=heights, default=heights[0], help="share is of a copy's speed")
    sub = add_command("compare", "list what changed beyond the noise", "OLD.json", "NEW.json")
    sub.add_argument("--threshold", type=percent, default=5, help="of noise, in percent (5)")
    return parser.parse_args()


def report(given: argparse.Namespace) -> int:
    runs = [read_run(path, re.compile(given.filter)) for path in given.runs]
    text, is_worse = "", False
    if given.command == "table":
        text = table(runs[0], given.long)
    elif given.command == "compare":
        text, is_worse = compare(runs[0], runs[1], given.threshold)
    else:
        from .plot import plot  # only this command needs matplotlib

        plot(runs[0], given.picture, given.y)
    sys.stdout.buffer.write(text.encode(errors="replace"))
    return 1 if is_worse else 0


signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # so that `| head` ends it quietly
try:
    sys.exit(report(parse_arguments()))
except re.error as error:
    problem = f"the filter is no regular expression: {error}"
except ImportError as error:
    problem = f"plots need matplotlib 3.6 or later ({error})"
except (Unusable, OSError) as error:
    problem = str(error)
print(f"scansion-perf-report: {problem}", file=sys.stderr)
sys.exit(2)
