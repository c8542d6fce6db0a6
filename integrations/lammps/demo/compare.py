#!/usr/bin/env python3
# SPDX-License-Identifier: BSD-3-Clause
"""Runs stock and adapted LAMMPS several times each, and tells whose runs are identical.

The exit status is 1 if adapted runs differ, and 2 if a run fails.
"""

import argparse
import os
import statistics
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from simulation import Launch, Result, RunFailed, System, simulate_both

STEPS = {"lj": 1000, "eam": 1000, "chain": 1000, "rhodo": 100}
FEW_STEPS = {"lj": 200, "eam": 100, "chain": 30, "rhodo": 6}


@dataclass(frozen=True)
class Trial:
    """Launches whose results must be identical. Those equal to the last one are timed."""

    among: str
    launches: tuple[Launch, ...]


def trials(on_gpu: bool, is_small: bool) -> list[Trial]:
    if on_gpu:
        return [
            Trial("5 GPU runs", 5 * (Launch(on_gpu=True),)),
            Trial(
                "2 runs on 2 ranks", 2 * (Launch(ranks=2, on_gpu=True, options="gpu/aware off"),)
            ),
        ]
    cores = len(os.sched_getaffinity(0))
    counts = [count for count in (1, 2, 5) if count != cores] + [cores]
    on_ranks = Launch(ranks=2, device_paths=True)
    return [
        Trial(
            ", ".join(map(str, sorted(counts))) + " threads",
            tuple(Launch(count) for count in counts + [cores] * (0 if is_small else 2)),
        ),
        Trial(
            "2 ranks x 3, 2 threads", (replace(on_ranks, threads=3), replace(on_ranks, threads=2))
        ),
    ]


def systems(names: list[str], is_small: bool, cells: int) -> list[System]:
    steps = FEW_STEPS if is_small else STEPS
    return [
        System(name, steps[name], neighbors, cells)
        for name in names
        for neighbors in ("full", "half")
        if (name, neighbors) != ("rhodo", "full")  # its dihedrals need a half list
    ]


def first_difference(results: list[Result]) -> str:
    """Empty if all are identical."""
    for other in results[1:]:
        if other.state() != results[0].state():
            pairs = zip(results[0].state(), other.state())
            return next((f"{a}\n{b}" for a, b in pairs if a != b), "the number of rows")
    return ""


def median_seconds(results: list[Result], trial: Trial) -> float:
    return statistics.median(
        result.seconds
        for result, launch in zip(results, trial.launches)
        if launch == trial.launches[-1]
    )


def compare(arguments: argparse.Namespace) -> bool:
    row = "{:<9} {:<5} {:>8} {:>6}  {:<23} {:<10} {:<10} {:>8} {:>6}".format
    table = [
        row("input", "list", "atoms", "steps", "among", "stock", "adapted", "stock, s", "time")
    ]
    all_repeat = True
    cells = arguments.cells or (5 if arguments.small else 20)
    for system in systems(arguments.inputs, arguments.small, cells):
        for trial in trials(arguments.gpu, arguments.small):
            print(
                f"in.{system.name} with a {system.neighbors} list: {trial.among}", file=sys.stderr
            )
            stock, adapted = simulate_both(
                arguments.stock, arguments.adapted, arguments.bench, system, trial.launches
            )
            if difference := first_difference(adapted):
                all_repeat = False
                print(f"Adapted runs first differ in:\n{difference}", file=sys.stderr)
            seconds = median_seconds(stock, trial)
            table.append(
                row(
                    f"in.{system.name}",
                    system.neighbors,
                    len(stock[0].atoms),
                    system.steps,
                    trial.among,
                    "differs" if first_difference(stock) else "identical",
                    "DIFFERS" if difference else "identical",
                    f"{seconds:.3g}",
                    f"{median_seconds(adapted, trial) / seconds:.2f}x",
                )
            )
    print("\n".join(table))
    return all_repeat


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stock", type=Path, help="the stock lmp")
    parser.add_argument("adapted", type=Path, help="the adapted lmp")
    parser.add_argument("bench", type=Path, help="the folder bench of LAMMPS")
    parser.add_argument("--gpu", action="store_true", help="run on a GPU")
    parser.add_argument("--small", action="store_true", help="small systems and few steps")
    parser.add_argument("--cells", type=int, help="along each edge of in.lj and in.eam")
    parser.add_argument(
        "--inputs", nargs="+", choices=STEPS, default=list(STEPS), help="only these"
    )
    try:
        return 0 if compare(parser.parse_args()) else 1
    except (RunFailed, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
