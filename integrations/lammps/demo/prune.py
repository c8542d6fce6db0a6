#!/usr/bin/env python3
# SPDX-License-Identifier: BSD-3-Clause
"""Deletes the styles that the demo does not use from a copy of LAMMPS, so that it builds quickly."""

import argparse
import re
from pathlib import Path

FOLDERS = (".", "KOKKOS", "KSPACE", "MANYBODY", "MOLECULE", "RIGID")

# Each is kept with its KOKKOS form, and with all that those include.
STYLES = """
    atom_vec_atomic atom_vec_bond atom_vec_full atom_vec_hybrid
    pair_lj_cut pair_eam pair_lj_charmm_coul_long
    bond_fene bond_harmonic angle_charmm dihedral_charmm improper_harmonic pppm
    fix_nve fix_nvt fix_npt fix_langevin fix_shake fix_setforce
    compute_temp compute_pe compute_pe_atom compute_pressure verlet min_cg
    create_atoms create_box displace_atoms read_data region_block replicate run velocity
    dump_custom write_dump nbin nbin_standard nstencil_bin npair npair_bin npair_halffull
"""

# How a style's header registers it, such as "PairStyle(lj/cut,PairLJCut)".
REGISTRATION = re.compile(r"^#ifdef \w+_CLASS", re.MULTILINE)
INCLUDE = re.compile(r'^\s*#\s*include "(\w+)\.h"', re.MULTILINE)


def prune(source: Path) -> None:
    units: dict[str, list[Path]] = {}
    for folder in FOLDERS:
        for path in (source / folder).iterdir():
            if path.suffix in (".h", ".cpp"):
                units.setdefault(path.stem, []).append(path)
    texts = {
        name: "\n".join(p.read_text("latin-1") for p in paths) for name, paths in units.items()
    }
    styles = {name for name, text in texts.items() if REGISTRATION.search(text)}

    # Of a package, only what a kept file includes is kept.
    core = [name for name, paths in units.items() if paths[0].parent == source]
    wanted = [name for name in core if name not in styles or name.startswith("ntopo")]
    wanted += [name + suffix for name in STYLES.split() for suffix in ("", "_kokkos")]
    wanted += re.findall(
        r"_DIR}/(\w+)\.cpp", (source / "../cmake/Modules/Packages/KOKKOS.cmake").read_text()
    )
    kept = set()
    while wanted:
        name = wanted.pop()
        if name in units and name not in kept:
            kept.add(name)
            wanted += INCLUDE.findall(texts[name])
    for name in units.keys() - kept:
        for path in units[name]:
            path.unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the folder src")
    prune(parser.parse_args().source)
