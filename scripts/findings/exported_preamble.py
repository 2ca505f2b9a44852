from collections.abc import Callable
from math import inf, nan  # noqa: F401
from typing import Any

import torch
import torch.nn.functional as F  # noqa: F401
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import to_edge_transform_and_lower
from executorch.runtime import Runtime
from torch import tensor, zeros  # noqa: F401
from torch._inductor import aoti_compile_and_package, aoti_load_package
from torch.utils._pytree import tree_leaves

up_to_nine = torch.export.Dim.AUTO(min=2, max=9)


def decomposed(program: Any, *inputs: Any) -> Any:
    return program.run_decompositions().module()(*inputs)


def aoti(program: Any, *inputs: Any) -> Any:
    return aoti_load_package(aoti_compile_and_package(program))(*inputs)


def xnnpack(program: Any, *inputs: Any) -> Any:
    edge = to_edge_transform_and_lower(program, partitioner=[XnnpackPartitioner()])
    loaded = Runtime.get().load_program(edge.to_executorch().buffer)
    return [one.clone() for one in loaded.load_method("forward").execute(inputs)]


def check(
    runtime: Callable[..., Any], function: Any, *inputs: Any, dims: Any = None, then: Any = None
) -> None:
    """Exports the function, and holds the runtime to eager on `then` or else the same inputs."""
    module = type("Call", (torch.nn.Module,), {"forward": lambda _, *given: function(*given)})()
    program = torch.export.export(module, inputs, dynamic_shapes=dims and (dims,))
    expected = tree_leaves(function(*then or inputs))
    actual = tree_leaves(runtime(program, *then or inputs))
    torch.testing.assert_close(actual, expected, equal_nan=True)


def channels_last(*sizes: int) -> Any:
    return torch.randn(sizes).contiguous(memory_format=torch.channels_last)
