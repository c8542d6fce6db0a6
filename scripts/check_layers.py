"""Checks that the library's layers depend on each other in one direction only.

Usage: check_layers.py [ROOT]

    public headers -> detail -> select.hpp -> one back end -> common -> Kokkos

Prints a line for each fault, and exits with 1 if there is any.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

BACK_ENDS = {"cuda", "host", "portable"}

MAY_INCLUDE = {
    "public": {"public", "detail", "select", "common"},
    "detail": {"detail", "select", "common"},
    "select": BACK_ENDS | {"common"},
    **{back_end: {back_end, "common"} for back_end in BACK_ENDS},
    "common": {"common"},
}


@dataclass
class Ban:
    """Code that some layers may not hold, outside the headers named in `except_in`."""

    layers: set[str]
    pattern: str
    reason: str
    except_in: tuple[str, ...] = ()


BANS = [
    Ban(
        {"public", "detail"},
        r"\b(runs_on_host|launch_is_blocking|has_queue|backend_for|tuned_backend|Backend"
        r"|(cuda|host|portable)::|Kokkos::(Cuda|HIP|SYCL|OpenMP|Serial|Threads)"
        r"|KOKKOS_ENABLE_\w+|SCANSION_DETAIL_HAS_CUDA\w*|__CUDA_ARCH__)\b",
        "core may not ask which back end it is on; add a function to select.hpp",
    ),
    Ban(
        BACK_ENDS | {"select", "common"},
        r"\bnamespace scansion \{|\bnamespace scansion::(?!detail\b)",
        "public names belong in the public headers",
    ),
    Ban(
        set(MAY_INCLUDE),
        r"\b(__(shfl|sync|ballot|any_sync|all_sync|reduce|popc|clz|ffs|funnelshift|pipeline"
        r"|nanosleep|threadfence|activemask|ldg)\w*|atomic[A-Z]\w*)\(",
        "CUDA intrinsics belong in cuda/intrinsics.hpp",
        # The second stands in for the bit functions that Kokkos has from 4.1 on.
        except_in=("backends/cuda/intrinsics.hpp", "backends/common/kokkos/versions.hpp"),
    ),
    Ban(
        set(MAY_INCLUDE),
        r"\basm\b",
        "PTX belongs in cuda/intrinsics.hpp",
        # The others hold a CPU's assembly.
        except_in=(
            "backends/cuda/intrinsics.hpp",
            "backends/host/workers.hpp",
            "backends/common/support/strict_math.hpp",
            "backends/host/simd/vectors.hpp",
        ),
    ),
    Ban(
        set(MAY_INCLUDE),
        r"\bKOKKOS_(CLASS_)?LAMBDA\b",
        "kernels are functors; common/kokkos/loops.hpp says why",
    ),
]


def layer_of(header: str) -> str:
    """For example, "cuda" for "backends/cuda/warp/scan.hpp"."""
    parts = header.split("/")
    if parts[0] == "backends":
        return parts[1].removesuffix(".hpp")
    return "detail" if parts[0] == "detail" else "public"


def faults_in_line(header: str, line: str) -> Iterator[str]:
    layer = layer_of(header)
    code = line.partition("//")[0]
    if include := re.match(r'\s*#\s*include\s*(?:<scansion/(.+)>|"(.+)")', code):
        if include[2]:
            yield "include the library's headers as <scansion/...>"
        elif layer_of(include[1]) not in MAY_INCLUDE[layer]:
            yield f"{layer} may not include {layer_of(include[1])}"
    for ban in BANS:
        if layer in ban.layers and header not in ban.except_in and re.search(ban.pattern, code):
            yield ban.reason


def faults_under(root: Path) -> Iterator[str]:
    for folder in (root / "core/include/scansion", root / "backends/include/scansion"):
        paths = sorted(folder.rglob("*.hpp"))
        if not paths:
            yield f"{folder}: no headers"
        for path in paths:
            header = path.relative_to(folder).as_posix()
            if layer_of(header) not in MAY_INCLUDE:
                yield f"{path}: in no known layer"
                continue
            for number, line in enumerate(path.read_text().splitlines(), start=1):
                for fault in faults_in_line(header, line):
                    yield f"{path}:{number}: {fault}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    faults = list(faults_under(root))
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
