#!/usr/bin/env python3
# SPDX-License-Identifier: BSD-3-Clause
"""Edits a LAMMPS source tree so that, with -DKOKKOS_SCANSION=on, its runs repeat bit for bit.

It checks every anchor first, and changes nothing if one is missing. A second run does no harm.
"""

import argparse
import sys
from pathlib import Path

from editing import Edit, MissingAnchor, is_edited
from edits import EDITS, PACKAGE, SCAN

VERSION = "4 Jul 2026"
OWN_FILES = Path(__file__).resolve().parent / "repeatable"


class CannotAdapt(Exception):
    """The tree is not as the edits expect."""


def read(path: Path) -> str:
    """In Latin-1, any bytes come back as they were."""
    return path.read_bytes().decode("latin-1")


def all_edits(tree: Path) -> dict[str, list[Edit]]:
    edits = dict(EDITS)
    for path in sorted((tree / PACKAGE).iterdir()):
        if path.suffix in (".cpp", ".h") and SCAN.anchor in read(path):
            name = f"{PACKAGE}/{path.name}"
            edits[name] = [*edits.get(name, []), SCAN]
    return edits


def edited(text: str, edits: list[Edit], faults: list[str]) -> str:
    """Keeps the line ends of a file that was checked out on Windows."""
    line_end = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n")
    for edit in edits:
        try:
            text = edit.apply(text)
        except MissingAnchor as missing:
            faults.append(str(missing))
    return text.replace("\n", line_end)


def plan(tree: Path) -> dict[Path, str]:
    """The new text of each file that is not yet as it should be."""
    if not (tree / PACKAGE).is_dir():
        raise CannotAdapt(f"{tree} is no LAMMPS source tree, since it has no {PACKAGE}")
    texts = {}
    complaints = []
    for name, edits in all_edits(tree).items():
        faults: list[str] = []
        if not (tree / name).is_file():
            faults.append("there is no such file")
        elif not is_edited(text := read(tree / name)):
            texts[tree / name] = edited(text, edits, faults)
        complaints += [f"  {name}: {fault}" for fault in faults]
    if complaints:
        heading = f"nothing was changed, since this tree differs from LAMMPS of {VERSION}:"
        raise CannotAdapt("\n".join([heading, *complaints]))

    for source in sorted(OWN_FILES.iterdir()):
        copy = tree / PACKAGE / OWN_FILES.name / source.name
        if not copy.is_file() or read(copy) != read(source):
            texts[copy] = read(source)
    return texts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="the folder that holds src and cmake")
    parser.add_argument("--check", action="store_true", help="only check that the edits fit")
    arguments = parser.parse_args()
    tree = arguments.tree
    try:
        texts = plan(tree)
        if arguments.check:
            return 0
        for path, text in texts.items():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text.encode("latin-1"))
    except (CannotAdapt, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    print(f"Wrote {len(texts)} files." if texts else "The tree is already adapted.")
    version = tree / "src/version.h"
    if not version.is_file() or VERSION not in read(version):
        print(f"The edits fit, but only LAMMPS of {VERSION} has been seen to repeat.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
