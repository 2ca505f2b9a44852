"""The program compiled by AOTInductor."""

import tempfile
from pathlib import Path
from typing import Any

from torch._inductor import aoti_compile_and_package, aoti_load_package

from srgen.runtimes.compilers.provenance import mark_nodes, origin_of

KERNEL_KINDS = {
    "generated": "Inductor generates code for the node.",
    "fallback": "The compiled program calls ATen for the node, or for a part of it.",
}
CACHE_DEPENDS_ON = ("torch",)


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

    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/program.pt2"
        settings = {"_post_fusion_custom_pass": note_kernels}
        aoti_compile_and_package(program, package_path=path, inductor_configs=settings)
        return Package(Path(path).read_bytes(), kernels)


class Package:
    """It is loaded on its first call, so that it can be pickled until then."""

    def __init__(self, content: bytes, kernels: dict[str, str]) -> None:
        self.content, self.kernels = content, kernels
        self.loaded: Any = None

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if self.loaded is None:
            with tempfile.NamedTemporaryFile(suffix=".pt2") as file:
                Path(file.name).write_bytes(self.content)
                self.loaded = aoti_load_package(file.name)
        return self.loaded(*arguments, **keywords)
