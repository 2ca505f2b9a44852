"""Fits Python values to an overload.

It is stricter than torch.ops, which takes a one-element tensor for an int and an int for a bool,
and so picks `tensor_split.sections` for a tensor of one index.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

_CLASSES: dict[str, Any] = {
    "TensorType": torch.Tensor,
    "NumberType": int | float | complex,
    "IntType": int,
    "SymIntType": int,
    "FloatType": int | float,
    "BoolType": bool,
    "SymBoolType": bool,
    "StringType": str,
    "ScalarTypeType": torch.dtype,
    "LayoutType": torch.layout,
    "MemoryFormatType": torch.memory_format,
    "DeviceObjType": torch.device | str,
    "GeneratorType": torch.Generator,
}
_ENUMERATIONS = ("ScalarTypeType", "LayoutType", "MemoryFormatType")


class Misfit(Exception):
    pass


def from_numpy(value: Any) -> Any:
    """Arrays as tensors, which share their memory where torch can."""
    if isinstance(value, list | tuple):
        return [from_numpy(item) for item in value]
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray):
        return value
    has_odd_stride = any(stride < 0 or stride % value.itemsize for stride in value.strides)
    if has_odd_stride or not value.flags.writeable or not value.dtype.isnative:
        value = value.astype(value.dtype.newbyteorder("="), order="C")
    return torch.from_numpy(value)


def bind(
    schema: Any, positional: Sequence[Any], keywords: Mapping[str, Any], is_named: bool
) -> dict[str, Any]:
    """The given arguments by name. A named overload also takes an int for a dtype or layout."""
    names = [argument.name for argument in schema.arguments if not argument.kwarg_only]
    if len(positional) > len(names):
        raise Misfit(f"takes {len(names)} positional arguments, not {len(positional)}")
    given = dict(zip(names, positional, strict=False))
    declared = {argument.name: argument for argument in schema.arguments}
    for name, value in keywords.items():
        if name not in declared or name in given:
            raise Misfit(f"got '{name}' twice" if name in given else f"has no argument '{name}'")
        given[name] = value
    for name, argument in declared.items():
        if name not in given:
            if not argument.has_default_value():
                raise Misfit(f"needs '{name}'")
            continue
        if argument.N and isinstance(given[name], int | float):
            given[name] = [given[name]] * argument.N
        if not _fits(given[name], argument.real_type, is_named):
            raise Misfit(f"'{name}' cannot be {type(given[name]).__name__}")
    return given


def _fits(value: Any, type_: Any, is_named: bool) -> bool:
    kind = type_.kind()
    if kind == "OptionalType":
        return value is None or _fits(value, type_.getElementType(), is_named)
    if kind == "ListType":
        element = type_.getElementType()
        return isinstance(value, list) and all(_fits(item, element, is_named) for item in value)
    if isinstance(value, bool):
        return kind in ("BoolType", "SymBoolType", "NumberType")
    if is_named and kind in _ENUMERATIONS and isinstance(value, int):
        return True
    return isinstance(value, _CLASSES.get(kind, ()))
