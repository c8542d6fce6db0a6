# SPDX-License-Identifier: BSD-3-Clause
# Spack is not there when this file is linted, so its classes and decorators have no types.
# mypy: allow-subclassing-any, allow-untyped-decorators
# Spack runs on Python 3.6, which has no list[str].
# ruff: noqa: UP006, UP035
from pathlib import Path
from typing import List

from spack.package import (
    SkipTest,
    cache_extra_test_sources,
    conflicts,
    depends_on,
    license,
    requires,
    run_after,
    variant,
    version,
    which,
    working_dir,
)
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage
from spack_repo.builtin.build_systems.rocm import ROCmPackage

CONSUMER = "unit_tests/package"


class Scansion(CMakePackage, CudaPackage, ROCmPackage):
    """Scan, segmented scan and graph coloring for Kokkos programs. Header-only C++17."""

    # The clone that holds this recipe. Given a path and not a URL, Spack falls back on the commit
    # that is checked out when the clone has no such branch.
    git = str(Path(__file__).resolve().parents[5])
    version("main", branch="main")
    version("1.0.0", commit="95922f9b8e264e71675b1f89076328acd6fe075c")

    license("BSD-3-Clause")
    test_requires_compiler = True

    variant("serial", default=True, description="Require Kokkos' Serial back end")
    variant("openmp", default=False, description="Require Kokkos' OpenMP back end")
    variant("rocm", default=False, description="Require Kokkos' HIP back end (portable; untested)")
    variant("kokkos-kernels", default=False, description="Use Kokkos Kernels' matrices and peers")
    variant("mpi", default=False, description="Scan, color and benchmark across MPI ranks")
    variant("tools", default=True, description="Build scansion-color")
    variant("perf_tests", default=False, description="Build the benchmarks")

    depends_on("cxx", type="build")
    depends_on("cmake@3.21:", type="build")
    depends_on("cmake@3.22:", type="build", when="+kokkos-kernels")
    depends_on("kokkos-kernels", when="+kokkos-kernels")
    depends_on("mpi", when="+mpi")
    for programs in ("+tools", "+perf_tests"):
        depends_on("cli11@2:", type="build", when=programs)
        depends_on("nlohmann-json@3.9:", type="build", when=programs)
        depends_on("zlib-api", when=programs)
    depends_on("benchmark@1.7:", when="+perf_tests")
    depends_on("python@3.9:", type="run", when="+perf_tests")

    # A variant that is off asks nothing of Kokkos, which other packages may share.
    depends_on("kokkos@3.4:")
    for backend in ("serial", "openmp", "cuda", "rocm"):
        depends_on(f"kokkos+{backend}", when=f"+{backend}")
    for arch in CudaPackage.cuda_arch_values:
        depends_on(f"kokkos cuda_arch={arch}", when=f"+cuda cuda_arch={arch}")
    for arch in ROCmPackage.amdgpu_targets:
        depends_on(f"kokkos amdgpu_target={arch}", when=f"+rocm amdgpu_target={arch}")

    conflicts("cuda_arch=none", when="+cuda", msg="Name the GPU, as in cuda_arch=90")
    conflicts("+cuda", when="+rocm", msg="Kokkos has either CUDA or HIP")
    conflicts("^kokkos@:3 +cuda", msg="With CUDA, Scansion needs Kokkos 4.0 or later")
    # Kokkos' recipe concretizes with neither, and then refuses to build.
    requires(
        "^kokkos+wrapper",
        "^kokkos+cmake_lang",
        when="+cuda %cxx=gcc",
        msg="With GCC and CUDA, Kokkos needs +wrapper or +cmake_lang",
    )
    # The library has no device lambdas, and from 4.1 on Kokkos always allows them.
    requires("^kokkos+cuda_lambda", when="+perf_tests ^kokkos@4.0 +cuda")
    for programs in ("+tools", "+perf_tests"):
        for backend in ("+cuda", "+rocm"):
            conflicts(
                f"^kokkos +cmake_lang {backend}",
                when=programs,
                msg="Scansion's programs are compiled as C++, not in CMake's CUDA or HIP language",
            )

    def dependency_args(self) -> List[str]:
        """What any project needs to compile against this Kokkos and MPI."""
        kokkos = self.spec["kokkos"]
        args = [self.define("Kokkos_ROOT", kokkos.prefix)]
        # An external Kokkos has no wrapper package, and redirects the compiler by itself.
        if kokkos.satisfies("^kokkos-nvcc-wrapper"):
            args.append(self.define("CMAKE_CXX_COMPILER", self["kokkos"].kokkos_cxx))
        elif kokkos.satisfies("+rocm ~cmake_lang") and self.spec.satisfies("^hip"):
            args.append(self.define("CMAKE_CXX_COMPILER", self.spec["hip"].hipcc))
        if self.spec.satisfies("+mpi"):
            args.append(self.define("MPI_CXX_COMPILER", self.spec["mpi"].mpicxx))
        return args

    def cmake_args(self) -> List[str]:
        args = [
            self.define_from_variant("SCANSION_ENABLE_MPI", "mpi"),
            self.define_from_variant("SCANSION_ENABLE_TOOLS", "tools"),
            self.define_from_variant("SCANSION_ENABLE_PERF_TESTS", "perf_tests"),
        ]
        if self.spec.satisfies("+perf_tests"):
            choice = "REQUIRE" if self.spec.satisfies("+kokkos-kernels") else "DISABLE"
            args.append(self.define(f"CMAKE_{choice}_FIND_PACKAGE_KokkosKernels", True))
        return args + self.dependency_args()

    @run_after("install")
    def keep_consumer(self) -> None:
        cache_extra_test_sources(self, [CONSUMER])

    def test_consumer(self) -> None:
        """build and run a project that finds the installed package"""
        if any(self.spec.satisfies(f"^kokkos +cmake_lang +{gpu}") for gpu in ("cuda", "rocm")):
            raise SkipTest("The consumer is compiled as C++, not in CMake's CUDA or HIP language")
        cmake = which(self.spec["cmake"].prefix.bin.cmake, required=True)
        ctest = which(self.spec["cmake"].prefix.bin.ctest, required=True)
        args = [
            self.define("scansion_ROOT", self.prefix),
            self.define_from_variant("ACROSS_RANKS", "mpi"),
        ]
        source = Path(self.test_suite.current_test_cache_dir, CONSUMER)
        with working_dir(str(source / "build"), create=True):
            cmake(str(source), *args, *self.dependency_args())
            cmake("--build", ".")
            ctest("--verbose")

    def test_color(self) -> None:
        """color a triangle with scansion-color"""
        if self.spec.satisfies("~tools"):
            raise SkipTest("Needs +tools")
        Path("triangle.txt").write_text("0 1\n1 2\n2 0\n")
        color = which(self.prefix.bin.join("scansion-color"), required=True)
        color("triangle.txt", "--output", "colors.txt")
        lines = Path("colors.txt").read_text().splitlines()
        assert sorted(line.split()[-1] for line in lines) == ["0", "1", "2"], lines

    def test_perf(self) -> None:
        """run small benchmarks, which verify their results"""
        if self.spec.satisfies("~perf_tests"):
            raise SkipTest("Needs +perf_tests")
        perf = which(self.prefix.bin.join("scansion-perf"), required=True)
        perf("--benchmark_filter=^scan/", "--sizes", "1000")
