"""Lowers a program for ExecuTorch, and runs it."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from executorch.exir import EdgeCompileConfig, to_edge_transform_and_lower
from executorch.exir.lowered_backend_module import get_lowered_backend_modules
from executorch.extension.pybindings.portable_lib import (
    _threadpool_get_thread_count,
    _unsafe_reset_threadpool,
)
from executorch.runtime import Runtime
from torch.utils._pytree import tree_leaves

from srgen.runtimes.compilers.provenance import mark_nodes, origin_of

# How lowering, loading and a kernel say that they lack something.
REFUSALS = re.compile(
    r"Missing out variants?|Missing operator|Unhandled dtype|is not in Core ATen opset"
    r"|Unsupported (dtype|constant type)|not supported|unsupported in ExecuTorch|Check failed \("
    r"|kernel '\S+' not found|Expected tensor to have default|Failed to generate dim_order"
    r"|should be contiguous or channels-last"
)
# The memory was planned for these very sizes, so such a kernel wants a wrong shape.
FAILED_RESIZE = re.compile(r"Attempted to (resize|change the tensor rank)|Failed to resize")


def lowered(program: Any, partitioners: list[Any]) -> Any:
    mark_nodes(program)
    with telling_refusals():
        config = EdgeCompileConfig(_check_ir_validity=False)
        edge = to_edge_transform_and_lower(program, partitioner=partitioners, compile_config=config)
        graph = edge.exported_program().graph_module
        kernels = {origin_of(node): "portable" for node in graph.graph.nodes}
        for delegate in get_lowered_backend_modules(graph):
            kernels |= {origin_of(one): "delegated" for one in delegate.original_module.graph.nodes}
        outputs = len(program.graph_signature.user_outputs)
        return Method(bytes(edge.to_executorch().buffer), outputs, kernels)


class Method:
    """It is loaded on its first call, so that it can be pickled until then."""

    def __init__(self, pte: bytes, outputs: int, kernels: dict[str, str]) -> None:
        self.pte, self.outputs, self.kernels = pte, outputs, kernels
        self.program: Any = None
        self.method: Any = None

    def __call__(self, *arguments: Any, **keywords: Any) -> list[Any]:
        inputs = tree_leaves((arguments, keywords))
        try:
            results = self.executed(inputs)
        except Exception:  # only now, as reading the log would count in a benchmark
            self.method = None
            with telling_refusals():
                self.executed(inputs)
            raise
        # Changed inputs come first, and the next run overwrites the results' memory.
        results = results[len(results) - self.outputs :]
        return [one.clone() if torch.is_tensor(one) else one for one in results]

    def executed(self, inputs: list[Any]) -> Any:
        if self.method is None:
            if _threadpool_get_thread_count() != torch.get_num_threads():
                _unsafe_reset_threadpool(torch.get_num_threads())
            self.program = Runtime.get().load_program(self.pte)
            self.method = self.program.load_method("forward")
        return self.method.execute(inputs)


@contextmanager
def telling_refusals() -> Iterator[None]:
    """ExecuTorch raises only a number. Its log has the reason."""
    with tempfile.TemporaryFile() as log:
        stderr = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            yield
        except Exception as error:
            log.seek(0)
            logged = re.findall(r"^\[\S+:\d+\] (.*)", log.read().decode(errors="replace"), re.M)
            reason = next(filter(REFUSALS.search, logged), logged[0]) if logged else str(error)
            if REFUSALS.search(reason) and not FAILED_RESIZE.search(" ".join(logged)):
                raise NotImplementedError(reason) from error
            raise RuntimeError(reason) if logged else error from None
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
