"""The program compiled by AOTInductor."""

import tempfile
from pathlib import Path
from typing import Any

import torch
from torch._inductor import aoti_compile_and_package, aoti_load_package
from torch.utils._pytree import tree_flatten, tree_unflatten

from srgen.runtimes.compilers.provenance import mark_nodes, origin_of

KERNEL_KINDS = {
    "generated": "Inductor generates code for the node.",
    "fallback": "The compiled program calls ATen for the node, or for a part of it.",
}
CACHE_DEPENDS_ON = ("torch",)
_NUMBERS = (int, float, torch.SymInt, torch.SymFloat, torch.SymBool)


def aoti(program: Any) -> Any:
    mark_nodes(program)
    kernels: dict[str, str] = {}

    def note_kernels(steps: list[Any]) -> list[Any]:
        for step in (one for fused in steps for one in fused.get_nodes()):
            for node in step.node.origins:
                if not step.is_extern():
                    kernels.setdefault(origin_of(node), "generated")
                elif not getattr(node.target, "is_view", False):
                    kernels[origin_of(node)] = "fallback"
        return steps

    numbers = places_of_numbers(program)
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/program.pt2"
        settings = {"_post_fusion_custom_pass": note_kernels}
        aoti_compile_and_package(program, package_path=path, inductor_configs=settings)
        return Package(Path(path).read_bytes(), kernels, numbers)


def places_of_numbers(program: Any) -> list[int]:
    """Among the program's results."""
    outputs = zip(
        program.graph_signature.output_specs, program.graph.output_node().args[0], strict=True
    )
    results = [one for spec, one in outputs if spec.kind.name == "USER_OUTPUT"]
    values = [one.meta["val"] if isinstance(one, torch.fx.Node) else one for one in results]
    return [place for place, one in enumerate(values) if isinstance(one, _NUMBERS)]


class Package:
    """It is loaded on its first call, so that it can be pickled until then."""

    def __init__(self, content: bytes, kernels: dict[str, str], numbers: list[int]) -> None:
        self.content, self.kernels, self.numbers = content, kernels, numbers
        self.loaded: Any = None

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if self.loaded is None:
            with tempfile.NamedTemporaryFile(suffix=".pt2") as file:
                Path(file.name).write_bytes(self.content)
                self.loaded = aoti_load_package(file.name)
        results = self.loaded(*arguments, **keywords)
        if not self.numbers:
            return results
        leaves, structure = tree_flatten(results)
        for place in self.numbers:  # AOTInductor gives a number as a tensor
            leaves[place] = torch.as_tensor(leaves[place]).item()
        return tree_unflatten(leaves, structure)
