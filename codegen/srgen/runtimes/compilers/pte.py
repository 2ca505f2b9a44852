"""The program lowered for ExecuTorch, with no delegate."""

from typing import Any

from srgen.runtimes.compilers.lowering import lowered

KERNEL_KINDS = {"portable": "One of ExecuTorch's own kernels."}
CACHE_DEPENDS_ON = ("torch", "executorch")
SMALL_PROGRAMS_ARE_CHEAP = True


def pte(program: Any) -> Any:
    return lowered(program, partitioners=[])
