import runpy
from math import nan  # noqa: F401
from pathlib import Path
from typing import Any

import executorch
import torch
import torch.nn.functional as F  # noqa: F401
from torch import tensor, zeros  # noqa: F401

# Neither file uses anything else of srgen's. The paths are from the repository's root.
calls = runpy.run_path("codegen/srgen/runtimes/executorch.py")
cpp = Path("templates/reproducer/executorch_call.cpp").read_text()
exported, leaves, Kernels = calls["exported"], calls["leaves"], calls["Kernels"]
call = Kernels(cpp, next(iter(executorch.__path__))).call  # with no export
exported(torch.neg, zeros(1))  # the first export takes seconds
up_to_four = torch.export.Dim("size", max=4)


def check(function: Any, *inputs: Any) -> None:
    """Exports the function, runs it on ExecuTorch, and holds it to eager."""
    actual, expected = exported(function, *inputs)(*inputs), leaves(function(*inputs))
    torch.testing.assert_close(actual, expected, equal_nan=True)


def channels_last(*sizes: int) -> Any:
    return torch.randn(sizes).contiguous(memory_format=torch.channels_last)
