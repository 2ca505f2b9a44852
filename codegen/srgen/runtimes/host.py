"""Runs the generated tests inside Python, where the C++ engine can call back."""

import ctypes
import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch

Call = Callable[[Any, dict[str, Any]], list[Any]]
_ONLY_FOR_THE_HOST = re.compile(r"--compile-.*|--load=.*\.py", re.DOTALL)
_LAYOUTS = (
    "strided",
    "sparse_coo",
    "sparse_csr",
    "_mkldnn",
    "sparse_csc",
    "sparse_bsr",
    "sparse_bsc",
)
_FORMATS = ("contiguous_format", "preserve_format", "channels_last", "channels_last_3d")
_BY_NUMBER: dict[str, Callable[[int], Any]] = {
    "ScalarType": lambda number: torch.ops.aten.empty([0], dtype=number, device="meta").dtype,
    "Layout": lambda number: getattr(torch, _LAYOUTS[number]),
    "MemoryFormat": lambda number: getattr(torch, _FORMATS[number]),
}


class Host:
    def __init__(self, library: str, flags: Sequence[str]) -> None:
        self._library = library
        self._flags = flags
        self.engine = ctypes.CDLL(library)
        self._fork = ctypes.CFUNCTYPE(ctypes.c_int, use_errno=True)(_fork)
        self.engine.srgen_fork_with(self._fork)
        self.libraries: list[Any] = []  # what one registers lasts only as long as it does
        torch.set_num_threads(1)  # a pool of threads would not survive a fork

    def values_of(self, flag: str) -> list[str]:
        return [one.partition("=")[2] for one in self._flags if one.startswith(f"{flag}=")]

    def offer(self, **answers: Callable[..., Sequence[Any]]) -> None:
        """The engine's `ask_host` finds each as an op of that name."""
        library = torch.library.Library("srgen_host", "FRAGMENT")
        self.libraries.append(library)
        for name, answer in answers.items():
            library.define(f"{name}(Any[] arguments) -> Any[]")
            library.impl(name, partial(_without_raising, answer), "CompositeImplicitAutograd")

    def offer_calls(self, **calls: Call) -> None:
        """Each is asked with an overload's name and its arguments."""
        self.offer(**{name: partial(_with_keywords, call) for name, call in calls.items()})

    def enter(self, function: str) -> int:
        flags = (one for one in self._flags if not _ONLY_FOR_THE_HOST.fullmatch(one))
        words = list(map(os.fsencode, (self._library, *flags)))
        arguments = (ctypes.c_char_p * len(words))(*words)
        return int(getattr(self.engine, function)(len(words), arguments))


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


def python_arguments(schema: Any, values: Sequence[Any]) -> dict[str, Any]:
    """By name, as Python spells them. The engine has a number for a dtype or a memory format."""
    arguments = {}
    for argument, value in zip(schema.arguments, values, strict=True):
        member = _BY_NUMBER.get(re.sub(r"Optional\[(.*)\]", r"\1", str(argument.real_type)))
        arguments[argument.name] = member(value) if member and value is not None else value
    return arguments


def _with_keywords(call: Call, name: str, overload: str, values: list[Any]) -> list[Any]:
    schema = torch._C._get_schema(name, overload)
    names = (one.name for one in schema.arguments)
    return call(schema, dict(zip(names, values, strict=True)))


def _without_raising(answer: Callable[..., Sequence[Any]], arguments: list[Any]) -> list[Any]:
    """None and then the answer, or the error alone."""
    try:
        return [None, *answer(*arguments)]
    except Exception as error:
        return [f"{type(error).__name__}: {error}"]
