"""The program lowered for ExecuTorch, with all that XNNPACK takes delegated to it."""

from typing import Any

from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner

from srgen.runtimes.compilers.lowering import lowered

KERNEL_KINDS = {
    "delegated": "XNNPACK runs the node, or a part of it.",
    "portable": "One of ExecuTorch's own kernels.",
}
CACHE_DEPENDS_ON = ("torch", "executorch")
SMALL_PROGRAMS_ARE_CHEAP = True


def xnnpack(program: Any) -> Any:
    return lowered(program, partitioners=[XnnpackPartitioner()])
