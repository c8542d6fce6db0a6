# SPDX-License-Identifier: BSD-3-Clause
"""The edits of LAMMPS of 4 July 2026, by file. What they call lies in repeatable/."""

from editing import Edit, Rename, after, before, instead

# A reduction over vector lanes repeats as it is.
REDUCE = Rename(
    "Kokkos::parallel_reduce(", "Repeatable::parallel_reduce(", unless="Kokkos::ThreadVectorRange"
)
SCAN = Rename("Kokkos::parallel_scan(", "Repeatable::parallel_scan(")

FORCE_SUMS = "Repeatable::Sums<2,DeviceType> f_sums;"
TAKE_FORCE_SUMS = "f_sums = Repeatable::force_sums<DeviceType>(lmp,f);"
ADD_FORCE_SUMS = "Repeatable::contribute(lmp,f,f_sums);"
CHECK_SUMS = "Repeatable::check_sums_before_output(lmp);"
CHECK_AT_START = before("output->setup(", f"{CHECK_SUMS}\nRepeatable::check_styles(lmp);")


def half_on_one_thread(count: int) -> Edit:
    return Rename("neighflag = HALF;", "neighflag = Repeatable::half_on_one_thread;", count)


SET_UP: dict[str, list[Edit]] = {
    "kokkos_type.h": [
        Rename(
            "#define LMP_KK_DEVICE_COMPILE\n#endif\n#endif\n",
            '\\g<0>\n#include "repeatable/calls.hpp"\n',
            1,
        ),
    ],
    "kokkos.h": [
        after("double perf_rel_tol;", "std::shared_ptr<Repeatable::Run> repeatable;"),
    ],
    "kokkos.cpp": [
        half_on_one_thread(count=2),
        before(
            '"binsize") == 0',
            '} else if (strcmp(arg[iarg],"force/bound") == 0) {\n'
            "  Repeatable::set_force_bound(lmp, iarg+1 < narg ? arg[iarg+1] : nullptr);\n"
            "  iarg += 2;",
        ),
    ],
    "verlet_kokkos.cpp": [
        CHECK_AT_START,
        before("output->write(", CHECK_SUMS),
    ],
    "min_kokkos.cpp": [CHECK_AT_START],
}

LISTS: dict[str, list[Edit]] = {
    "nbin_kokkos.cpp": [
        before(
            "k_bins.template modify",
            "Repeatable::order_bins<DeviceType>(lmp,atom2bin,atom->nlocal+atom->nghost,bins,mbins);",
        ),
    ],
    "atom_kokkos.cpp": [
        instead(
            "create_permute_vector(",
            "Repeatable::find_permutation<LMPDeviceType>(lmp,Sorter,binner,d_x);",
        ),
    ],
    "comm_kokkos.cpp": [
        instead("parallel_for(config,", *2 * ["Repeatable::list_border_atoms(f);"]),
    ],
    "atom_vec_kokkos.cpp": [
        after("t_int_1d _indices;", "typename AT::t_int_1d slots;"),
        after("fetch_add(&_nlocal(0)", "i = slots(myrecv);"),
        Rename(
            "Kokkos::parallel_for(nrecv/size_exchange,",
            "Repeatable::unpack_arrivals(lmp,nrecv/size_exchange,",
            8,
        ),
    ],
    "neigh_bond_kokkos.cpp": [
        after(
            "*improper_build_kk)()",
            "\n".join(
                f"Repeatable::order_topology<DeviceType>(lmp,v_{kind}list,neighbor->n{kind}list,"
                "newton_bond,nlocal+atom->nghost);"
                for kind in ("bond", "angle", "dihedral", "improper")
            ),
        ),
    ],
}

PAIRS: dict[str, list[Edit]] = {
    "pair_kokkos.h": [
        REDUCE,
        instead("DUP> dup_f;", "Repeatable::PairForces<NEIGHFLAG,device_type,decltype(f)> dup_f;"),
        instead("DUP>(c.f);", "dup_f = {c_ptr->lmp,f};"),
        before("int need_dup =", "dup_f.contribute();"),
        instead("contribute(c.f,", ""),
        # The limit is that of Kokkos' own kernel. Any kernel can run in teams of 256.
        after(
            "teamsize_max_reduce = Kokkos", "teamsize_max_reduce = MIN(teamsize_max_reduce,256);"
        ),
    ],
    "pair_eam_kokkos.h": [
        after("protected:", f" Repeatable::Sums<1,DeviceType> rho_sums;\n {FORCE_SUMS}"),
    ],
    "pair_eam_kokkos.cpp": [
        REDUCE,
        instead("ScatterDuplicated>(d_rho)", ""),
        instead("ScatterDuplicated>(f)", ""),
        before(
            "need_dup = lmp",
            "if (neighflag != FULL) {\n"
            "  rho_sums = Repeatable::density_sums<DeviceType>(lmp,d_rho,rhomax);\n"
            f"  {TAKE_FORCE_SUMS}\n"
            "}",
        ),
        instead("auto a_rho =", "auto const a_rho = rho_sums.access();", above=1),
        instead(
            "auto a_f =",
            *2 * ["auto const a_f = Repeatable::access<NEIGHFLAG>(f_sums,f);"],
            above=1,
        ),
        instead("contribute(d_rho,", "Repeatable::contribute(lmp,d_rho,rho_sums);", above=1),
        instead("contribute(f,", f"if (neighflag != FULL) {ADD_FORCE_SUMS}", above=1),
    ],
}


def bonded_style(name: str, access: Edit) -> dict[str, list[Edit]]:
    return {
        f"{name}_kokkos.h": [after("protected:", f" {FORCE_SUMS}")],
        f"{name}_kokkos.cpp": [
            REDUCE,
            after("f = atomKK->k_f", TAKE_FORCE_SUMS),
            access,
            before("copymode = 0;", ADD_FORCE_SUMS),
        ],
    }


# Some kernels name an atomic View of the forces. In the others, the member itself is one.
OWN_ATOMIC_VIEW = instead("> a_f = f;", "auto const a_f = f_sums.access();")
HIDE_THE_MEMBER = before("list(n,0);", "auto const f = f_sums.access();")

BONDED = {
    **bonded_style("bond_fene", OWN_ATOMIC_VIEW),
    **bonded_style("bond_harmonic", HIDE_THE_MEMBER),
    **bonded_style("angle_charmm", HIDE_THE_MEMBER),
    **bonded_style("dihedral_charmm", OWN_ATOMIC_VIEW),
    **bonded_style("improper_harmonic", HIDE_THE_MEMBER),
}

OTHERS: dict[str, list[Edit]] = {
    "compute_temp_kokkos.cpp": [REDUCE],
    # A CPU needs no edit here: one thread adds all charges of a grid point, atom after atom.
    "pppm_kokkos.h": [after("protected:", " Repeatable::Sums<3,DeviceType> density_sums;")],
    "pppm_kokkos.cpp": [
        REDUCE,
        before(
            "TagPPPM_make_rho_atomic>(0",
            "density_sums = Repeatable::charge_sums<DeviceType>(lmp,d_density_brick,delvolinv,"
            "atom->natoms,qsqsum);",
        ),
        after(
            "TagPPPM_make_rho_atomic>(0",
            "Repeatable::contribute(lmp,d_density_brick,density_sums);",
        ),
        instead("a_density_brick = ", "auto const a_density_brick = density_sums.access();"),
    ],
    # No two clusters share an atom, so their forces need no accumulator.
    "fix_shake_kokkos.cpp": [
        REDUCE,
        half_on_one_thread(count=1),
        after(
            "nlist = h_nlist();",
            "Repeatable::order_clusters<DeviceType>(lmp,d_list,d_closest_list,nlist,nlocal);",
        ),
    ],
    "fix_langevin_kokkos.h": [
        after("rand_pool_wrap_kokkos.h", '#include "repeatable/noise.hpp"'),
        after("void angmom_thermostat();", "Repeatable::Noise<DeviceType> noise;"),
    ],
    "fix_langevin_kokkos.cpp": [
        REDUCE,
        before("fran_prop_const = sqrt", "noise.start_step(lmp,seed);"),
        instead(
            "rand_pool.get_state()",
            *(
                f"auto rand_gen = noise.of_atom(i,Repeatable::NoiseFor::{purpose});"
                for purpose in ("Force", "Omega", "AngularMomentum")
            ),
        ),
        instead("rand_pool.free_state(", "", "", ""),
    ],
}

# Paths from the top of the tree. SCAN also goes to every file of the package that has a scan.
PACKAGE = "src/KOKKOS"
EDITS: dict[str, list[Edit]] = {
    "cmake/Modules/Packages/KOKKOS.cmake": [
        after(
            "target_sources(lammps PRIVATE ${KOKKOS_PKG_SOURCES})",
            "include(${KOKKOS_PKG_SOURCES_DIR}/repeatable/Repeatable.cmake)",
            is_guarded=False,
        ),
    ],
    # OpenMP adds up the charges, and their sum sets the Ewald parameter. One thread does it instead.
    "src/kspace.cpp": [instead("reduction(+:qsum_local", "")],
    **{
        f"{PACKAGE}/{name}": edits
        for group in (SET_UP, LISTS, PAIRS, BONDED, OTHERS)
        for name, edits in group.items()
    },
}
