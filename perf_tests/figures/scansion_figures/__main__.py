# SPDX-License-Identifier: BSD-3-Clause
"""Records the published figures, and writes them into the manual. The exit status is 1 if check
finds a page that differs, and 2 if a part of the run fails or lacks a result."""

import argparse
import sys
from pathlib import Path

from scansion_perf_report.run import Unusable

from .pages import outdated_files
from .record import PARTS, record
from .recording import Recording

ROOT = Path(__file__).resolve().parents[3]


def main() -> int:
    parser = argparse.ArgumentParser(prog="scansion-figures", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    recorder = commands.add_parser("record", help="run the programs in build/figures")
    recorder.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="these parts")
    commands.add_parser("write", help="bring the tables and plots up to date")
    commands.add_parser("check", help="list the files that write would change")
    given = parser.parse_args()

    run_folder = ROOT / "docs" / "recorded_run"
    if given.command == "record":
        record(ROOT, run_folder, given.only)
        return 0
    outdated = outdated_files(ROOT, Recording(run_folder))
    for path, text in outdated.items():
        if given.command == "write":
            path.write_text(text, encoding="utf-8")
        else:
            print(f"{path.relative_to(ROOT)} differs from the recorded run: scansion-figures write")
    return 1 if outdated and given.command == "check" else 0


try:
    sys.exit(main())
except (Unusable, OSError) as error:
    print(f"scansion-figures: {error}", file=sys.stderr)
    sys.exit(2)
