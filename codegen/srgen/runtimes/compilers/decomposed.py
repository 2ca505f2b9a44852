"""The program in Core ATen ops, run by eager."""

from typing import Any

from srgen.runtimes.compilers.provenance import mark_nodes, origin_of

KERNEL_KINDS = {
    "decomposed": "Other ops stand in for the node.",
    "fallback": "The node stays, and calls eager's kernel.",
}


def decomposed(program: Any) -> Any:
    mark_nodes(program)
    targets = {node.name: node.target for node in program.graph.nodes}
    core = program.run_decompositions()
    module = core.module()
    module.kernels = {}
    for node in core.graph.nodes:
        if (origin := origin_of(node)) and module.kernels.get(origin) != "fallback":
            module.kernels[origin] = "fallback" if node.target == targets[origin] else "decomposed"
    return module
