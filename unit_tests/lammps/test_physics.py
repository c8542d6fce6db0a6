# SPDX-License-Identifier: BSD-3-Clause
"""Adapted LAMMPS simulates what stock LAMMPS does."""

import statistics
import unittest

from programs import needs_programs, run, small
from simulation import Result

SHAKEN = "displace_atoms all random 0.1 0.1 0.1 7"  # a perfect lattice has no forces
LANGEVIN = "fix heat all langevin 2.0 2.0 0.2 4321"


def forces(result: Result) -> list[float]:
    return result.column("fx") + result.column("fy") + result.column("fz")


def correlation(a: list[float], b: list[float]) -> float:
    """Of two series whose mean is zero."""

    def dot(u: list[float], v: list[float]) -> float:
        return sum(x * y for x, y in zip(u, v))

    return float(dot(a, b) / (dot(a, a) * dot(b, b)) ** 0.5)


@needs_programs
class Physics(unittest.TestCase):
    def test_forces_and_thermo_at_step_0(self) -> None:
        inputs = {"lj": SHAKEN, "eam": SHAKEN, "chain": "unfix 2"}  # the chains' thermostat
        systems = [small(n, 0, c, kind) for n, c in inputs.items() for kind in ("full", "half")]
        for system in [*systems, small("rhodo", 0)]:
            with self.subTest(system=system):
                stock, adapted = run("stock", system), run("adapted", system)
                largest = max(map(abs, forces(stock)))
                error = max(abs(a - b) for a, b in zip(forces(stock), forces(adapted))) / largest
                print(f"in.{system.name}, {system.neighbors}: forces differ by {error:.1e}")
                self.assertEqual(len(stock.atoms), len(adapted.atoms))
                self.assertLess(error, 1e-10)
                for name in ("temp", "pe", "press"):
                    self.assertAlmostEqual(adapted.column(name)[0] / stock.column(name)[0], 1, 8)

    def test_energy_drifts_like_stock(self) -> None:
        conserving = "pair_modify shift yes\nneigh_modify every 1 check yes\nthermo 100"
        drift = {}
        for program in ("stock", "adapted"):
            energies = run(program, small("lj", 10_000, conserving)).column("etotal")[10:]
            drift[program] = max(energies) - min(energies)
        print(f"The energy of an atom spans {drift}")
        self.assertLess(drift["adapted"], 3 * drift["stock"])

    def test_the_thermostat_holds_its_temperature(self) -> None:
        result = run("adapted", small("lj", 5000, f"{LANGEVIN}\nthermo 10"))
        mean = statistics.mean(result.column("temp")[50:])
        print(f"The thermostat holds {mean:.4f}")
        self.assertAlmostEqual(mean, 2.0, delta=0.04)

    def test_noise_is_new_for_each_step_seed_and_rewind(self) -> None:
        def noise(commands: str, thermostat: str = LANGEVIN) -> list[float]:
            at_rest = f"velocity all set 0 0 0\nunfix 1\n{thermostat}\n{commands}"
            return forces(run("adapted", small("lj", 0, at_rest)))

        first = noise("")
        self.assertEqual(noise(""), first)
        others = {
            "step": noise("reset_timestep 1"),
            "seed": noise("", LANGEVIN + "0"),
            "rewind": noise("run 1\nreset_timestep 0"),
            "atom": first[1:] + first[:1],
            "component": first[500:] + first[:500],
        }
        for name, other in others.items():
            self.assertLess(abs(correlation(first, other)), 0.1, name)
