"""Runs the generated tests inside Python, where the C++ engine can call back."""

import ctypes
import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch

Call = Callable[[Any, dict[str, Any]], list[Any]]


class Host:
    def __init__(self, module: str) -> None:
        self._module = os.fsencode(module)
        self.engine = ctypes.CDLL(module)
        self._fork = ctypes.CFUNCTYPE(ctypes.c_int, use_errno=True)(_fork)
        self.engine.srgen_fork_with(self._fork)
        self.ops = torch.library.Library("srgen_host", "DEF")
        self.libraries: list[Any] = []  # what one registers lasts only as long as it does
        torch.set_num_threads(1)  # a pool of threads would not survive a fork

    def offer(self, **calls: Call) -> None:
        """The engine finds each as an op of that name."""
        for name, call in calls.items():
            self.ops.define(f"{name}(str name, str overload, Any[] arguments) -> Any[]")
            self.ops.impl(name, partial(_answer, call), "CompositeImplicitAutograd")

    def run_tests(self, flags: Sequence[str]) -> int:
        words = [self._module, *map(os.fsencode, flags)]
        return int(self.engine.srgen_run_tests(len(words), (ctypes.c_char_p * len(words))(*words)))


def _fork() -> int:
    """Unlike C's, this holds the GIL, and runs the hooks by which locks and pools survive."""
    try:
        return os.fork()
    except OSError as error:
        ctypes.set_errno(error.errno or 0)
        return -1


def call_eager(schema: Any, arguments: dict[str, Any]) -> list[Any]:
    with torch._C.DisableTorchFunctionSubclass():  # the dispatcher's op, as for dense tensors
        return listed(schema, overload_of(schema)(**arguments))


def overload_of(schema: Any) -> Any:
    namespace, name = schema.name.split("::")
    return getattr(getattr(getattr(torch.ops, namespace), name), schema.overload_name or "default")


def listed(schema: Any, returned: Any) -> list[Any]:
    return list(returned) if len(schema.returns) > 1 else [returned] * len(schema.returns)


def _answer(call: Call, name: str, overload: str, values: list[Any]) -> list[Any]:
    """None and then the call's results, or its error alone."""
    schema = torch._C._get_schema(name, overload)
    arguments = {one.name: value for one, value in zip(schema.arguments, values, strict=True)}
    try:
        return [None, *call(schema, arguments)]
    except Exception as error:
        return [f"{type(error).__name__}: {error}"]
