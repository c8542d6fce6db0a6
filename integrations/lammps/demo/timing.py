#!/usr/bin/env python3
# SPDX-License-Identifier: BSD-3-Clause
"""Times stock and adapted LAMMPS on one rank, for the published figures, and prints JSON.

The exit status is 1 if adapted runs differ, and 2 if a run fails.
"""

import argparse
import json
import os
import re
import sys
from dataclasses import replace
from pathlib import Path

from compare import first_difference, systems
from simulation import Launch, Result, RunFailed, System, simulate_both

RUNS = 3
CPU_STEPS = {"lj": 200, "eam": 100, "chain": 200, "rhodo": 20}
LARGE_STEPS = {"lj": 300, "eam": 100}
LARGE_CELLS = 64


def timed_systems(on_gpu: bool) -> list[System]:
    standard = systems(list(CPU_STEPS), is_small=False, cells=20)
    if not on_gpu:
        return [replace(system, steps=CPU_STEPS[system.name]) for system in standard]
    return standard + [
        replace(system, steps=LARGE_STEPS[system.name], cells=LARGE_CELLS, lists_atoms=False)
        for system in standard
        if system.name in LARGE_STEPS
    ]


def printed(pattern: str, result: Result) -> str:
    """What LAMMPS has printed in the place of the pattern's group."""
    if not (match := re.search(pattern, result.output)):
        raise RunFailed(f"LAMMPS has printed nothing like {pattern}")
    return match[1]


def summary(results: list[Result]) -> dict[str, object]:
    """One run cannot tell whether it repeats."""
    repeats = not first_difference(results) if len(results) > 1 else None
    return {"seconds": [result.seconds for result in results], "repeats": repeats}


def time_both(folder: Path, on_gpu: bool) -> bool:
    launch = Launch(on_gpu=True) if on_gpu else Launch(threads=len(os.sched_getaffinity(0)))
    bench = folder / "source" / "bench"
    entries = []
    all_repeat = True
    for system in timed_systems(on_gpu):
        launches = [launch] * (RUNS if system.lists_atoms else 1)
        stock, adapted = simulate_both(
            folder / "stock", folder / "adapted", bench, system, launches
        )
        all_repeat = all_repeat and not first_difference(adapted)
        entries.append(
            {
                "input": system.name,
                "neighbors": system.neighbors,
                "atoms": int(printed(r"steps with (\d+) atoms", stock[0])),
                "steps": system.steps,
                "stock": summary(stock),
                "adapted": summary(adapted),
            }
        )
    versions = {
        "LAMMPS": printed(r"LAMMPS \((\d+ \w+ \d+)", stock[0]),
        "Kokkos": printed(r"Kokkos version (\d+\.\d+\.\d+)", stock[0]),
    }
    print(json.dumps({"versions": versions, "results": entries}, indent=2))
    return all_repeat


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where scripts/lammps-demo has built both")
    parser.add_argument("--gpu", action="store_true", help="run on a GPU")
    arguments = parser.parse_args()
    try:
        return 0 if time_both(arguments.folder, arguments.gpu) else 1
    except (RunFailed, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
