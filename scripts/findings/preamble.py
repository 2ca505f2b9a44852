import os
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial  # noqa: F401
from typing import Any

import torch
from torch import ones  # noqa: F401
from torch.testing import assert_close  # noqa: F401

aten = torch.ops.aten


def runtime(program: Any) -> Any:
    """A Static Runtime for TorchScript that defines `f`, a graph's text, or a scripted module."""
    if not isinstance(program, str):
        return torch._C._jit_to_static_module(program._c)
    if program.lstrip().startswith("graph("):
        return torch._C._jit_to_static_module(torch._C.parse_ir(program + "\n"))
    return torch._C._jit_to_static_module(torch.jit.CompilationUnit(program + "\n").f.graph)


def run_each(program: Any, *calls: tuple[Any, ...]) -> list[Any]:
    """The results of one runtime, given each tuple of arguments in turn."""
    module = runtime(program)
    return [module(*args) for args in calls]


def run(program: Any, *args: Any, times: int = 1) -> Any:
    return run_each(program, *[args] * times)[-1]


def stepped(tensor: Any) -> Any:
    """The same values, in every other element of a tensor that is full of 77."""
    return torch.stack([tensor, torch.full_like(tensor, 77)], -1)[..., 0]


def assert_refuses(call: Callable[[], Any]) -> None:
    with suppress(RuntimeError, IndexError, ValueError, TypeError):
        call()
        raise AssertionError("accepted")


def assert_survives(call: Callable[[], Any], seconds: int = 30) -> None:
    """Calls in a forked process, which may return or throw."""
    if (child := os.fork()) == 0:
        try:
            signal.alarm(seconds)
            call()
        finally:
            os._exit(0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status == 0, "hung" if status == -signal.SIGALRM else "crashed"


def assert_checks(call: Callable[[], Any]) -> None:
    """For a call that must throw, and that may return or die by what lies beside its tensors."""
    if (child := os.fork()) == 0:
        try:
            signal.alarm(30)
            assert_refuses(call)
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0, "not refused"
