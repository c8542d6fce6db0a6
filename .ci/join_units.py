"""Writes a compilation database in which the small units of a build are joined, for clang-tidy.

Usage: join_units.py BUILD OUT

Most of clang-tidy's time on a small unit goes to the headers of Kokkos and the standard library.
Files that are joined must not define the same name, other than `main`.
"""

import json
import re
import shlex
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GROUPS = {
    "programs": r"examples/|tools/|unit_tests/(runtime/finalize_|support/main|package/|compile/)",
    "benchmarks": r"perf_tests/(coloring/memory|runner/)|.*/(scansion_perf_graphs|test_readers)\.dir/",
}

Unit = dict[str, str]


def options_of(unit: Unit) -> list[tuple[str, ...]]:
    words = iter(shlex.split(unit["command"])[1:])
    options = [(w, next(words)) if w in ("-isystem", "-o", "-c") else (w,) for w in words]
    return [option for option in options if option[0] not in ("-o", "-c")]


def join(units: list[Unit], source: Path) -> Unit:
    lines = ["// NOLINTBEGIN(bugprone-suspicious-include)"]
    for number, unit in enumerate(units):
        lines += [f"#define main main_{number}", f'#include "{unit["file"]}"', "#undef main"]
    source.write_text("\n".join([*lines, "// NOLINTEND(bugprone-suspicious-include)\n"]))
    options = dict.fromkeys(option for unit in units for option in options_of(unit))
    words = [word for option in options for word in option]
    # Only a function that is called main may leave out its return.
    command = shlex.join(["c++", *words, "-Wno-return-type", "-c", str(source)])
    return {"directory": str(source.parent), "command": command, "file": str(source)}


def main(build: Path, out: Path) -> None:
    commands = (build / "compile_commands.json").read_text()
    alone: list[Unit] = json.loads(commands.replace(" -fno-gnu-unique", ""))  # unknown to Clang
    joined = []
    out.mkdir(parents=True, exist_ok=True)
    for name, pattern in GROUPS.items():
        wanted = re.compile(f"{re.escape(str(ROOT))}/({pattern})")
        members = [unit for unit in alone if wanted.match(unit["file"])]
        alone = [unit for unit in alone if unit not in members]
        joined.append(join(members, out / f"{name}.cpp"))
    (out / "compile_commands.json").write_text(json.dumps(joined + alone, indent=2))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
