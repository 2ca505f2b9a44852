"""Two ways to call one of ExecuTorch's kernels from Python: through export, and directly.

A reproducer gets a copy of the definitions that it uses, so this file may not import srgen.
"""

import ctypes
import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch


def leaves(value: Any) -> list[Any]:
    if isinstance(value, (list, tuple)):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]


def exported(function: Callable[..., Any], *example: Any, **options: Any) -> Callable[..., Any]:
    """The function of some tensors, exported and lowered. It gives a list of results."""
    from executorch.exir import EdgeCompileConfig, to_edge
    from executorch.runtime import Runtime

    class Model(torch.nn.Module):  # type: ignore[misc]
        def forward(self, *tensors: Any) -> Any:
            return function(*tensors)

    program = torch.export.export(Model(), tuple(one.clone() for one in example), **options)
    edge = to_edge(program, compile_config=EdgeCompileConfig(_check_ir_validity=False))
    loaded = Runtime.get().load_program(edge.to_executorch().buffer)
    method = loaded.load_method("forward")

    def forward(*tensors: Any, _keeps_alive: Any = loaded) -> list[Any]:
        """The next run overwrites the results' memory."""
        return [one.clone() if torch.is_tensor(one) else one for one in method.execute(tensors)]

    return forward


def through_export(op: Any, /, **arguments: Any) -> list[Any]:
    """The tensors are the program's inputs, and the other arguments its constants."""

    def with_tensors(value: Any, tensors: Any) -> Any:
        if isinstance(value, list):
            return [with_tensors(item, tensors) for item in value]
        return next(tensors) if torch.is_tensor(value) else value

    def call(*tensors: Any) -> Any:
        rest = iter(tensors)
        given = {name: with_tensors(value, rest) for name, value in arguments.items()}
        by_position = [given.pop(one.name) for one in op._schema.arguments if not one.kwarg_only]
        return op(*by_position, **given)

    inputs = [one for one in leaves(list(arguments.values())) if torch.is_tensor(one)]
    return list(exported(call, *inputs)(*inputs))


def is_channels_last(tensor: Any) -> bool:
    return bool(torch._prims_common.suggest_memory_format(tensor) != torch.contiguous_format)


def planned_buffers(
    arguments: dict[str, Any], names: list[str], results: Any, of_all_runs: list[Any]
) -> dict[str, Any]:
    """Each is like the largest of its kind. A run with no results has the last one's."""

    def kinds(tensors: list[Any]) -> list[Any]:
        return [(one.dtype, one.dim(), is_channels_last(one)) for one in tensors]

    alike = [one for one in of_all_runs if kinds(one) == kinds(results or of_all_runs[-1])]
    bounds = [max(each, key=torch.numel) for each in zip(*alike, strict=True)]
    if isinstance(arguments[names[0]], list):
        return {names[0]: bounds}
    return dict(zip(names, bounds, strict=True))


class Kernels:
    """ExecuTorch's registry, through the C++ in `source`. `folder` has its include/ and lib/."""

    def __init__(self, source: str, folder: str, libraries: Sequence[str] = ()) -> None:
        core = next(Path(folder).glob("lib*/libexecutorch.so"))
        with tempfile.TemporaryDirectory() as scratch:
            command = [
                *shlex.split(os.environ.get("CXX") or "c++"),
                *("-std=c++20", "-shared", "-fPIC", "-DC10_USING_CUSTOM_GENERATED_MACROS"),
                f"-isystem{folder}/include",
                f"-isystem{folder}/include/executorch/runtime/core/portable_type/c10",
                *("-xc++", "-", "-o", f"{scratch}/call.so"),
            ]
            subprocess.run(command, input=source, text=True, check=True)
            ctypes.CDLL(str(core), os.RTLD_GLOBAL)
            self.cpp = ctypes.CDLL(f"{scratch}/call.so")
        for library in libraries:
            torch.ops.load_library(library)
        self.shipped = core.with_name("libexecutorch_kernels_optimized.so")

    def call(self, op: Any, /, *positional: Any, fence_before: bool = False, **named: Any) -> Any:
        """An out= argument is a buffer's dtype, dim order and largest shape.

        It gives a list of what the kernel has written or returned, and raises RuntimeError if the
        kernel declines.
        """
        schema = op._schema
        name = f"{schema.name}.{schema.overload_name}".rstrip(".").encode()
        if not self.cpp.has_kernel(name):
            ctypes.CDLL(str(self.shipped), os.RTLD_DEEPBIND)  # torch has a BLAS too
        named |= zip((one.name for one in schema.arguments), positional, strict=False)
        written: list[Any] = []
        untouched: list[Any] = []
        self.cpp.begin()
        for argument in schema.arguments:
            value = named.get(argument.name, argument.default_value)
            readers = self.push(
                value, str(argument.type), argument.is_out, fence_before and not argument.is_out
            )
            if argument.alias_info and argument.alias_info.is_write:
                written += readers
            else:
                untouched += zip(readers, filter(torch.is_tensor, leaves(value)), strict=True)
        error = self.cpp.call(name)
        assert not self.cpp.has_stray_write(), "the kernel writes outside its memory"
        if error:
            raise RuntimeError("the kernel aborts" if error < 0 else f"declined with error {error}")
        for read, tensor in untouched:
            torch.testing.assert_close(read(), tensor, rtol=0, atol=0, equal_nan=True)
        self.cpp.returned_number.restype = ctypes.c_double
        return [read() for read in written] or [self.cpp.returned_number()]

    def push(self, value: Any, type_: str, is_buffer: bool, fence_before: bool) -> list[Any]:
        """Gives a function for each tensor, which reads it back."""
        if torch.is_tensor(value):
            return [self.push_tensor(value, is_buffer, fence_before)]
        if isinstance(value, (list, tuple)):
            readers = [self.push(item, "", is_buffer, fence_before) for item in value]
            self.cpp.push_list(type_.encode(), len(value))
            return leaves(readers)
        if isinstance(value, torch.dtype):
            value = torch.ops.prim.dtype(torch.empty(0, dtype=value))
        if isinstance(value, bool):
            self.cpp.push_bool(value)
        elif isinstance(value, int):
            self.cpp.push_int(ctypes.c_int64(value))
        elif isinstance(value, float):
            self.cpp.push_double(ctypes.c_double(value))
        elif isinstance(value, str):
            self.cpp.push_string(value.encode())
        else:
            self.cpp.push_none()
        return []

    def push_tensor(self, tensor: Any, is_buffer: bool, fence_before: bool) -> Callable[[], Any]:
        rank = tensor.dim()
        order = [0, *range(2, rank), 1] if is_channels_last(tensor) else [*range(rank)]
        sizes = (ctypes.c_int32 * rank)(*tensor.shape)
        self.cpp.push_tensor.restype = ctypes.c_void_p
        dtype = torch.ops.prim.dtype(tensor)
        data = self.cpp.push_tensor(dtype, rank, sizes, bytes(order), fence_before)
        if not is_buffer:
            dense = tensor.permute(order).contiguous()
            ctypes.memmove(data, dense.data_ptr(), dense.nbytes)

        def read() -> Any:
            copy = torch.empty_permuted(list(sizes), order, dtype=tensor.dtype)
            ctypes.memmove(copy.data_ptr(), data, copy.nbytes)
            return copy

        return read
