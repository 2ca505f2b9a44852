"""Saved values as Python source that needs only torch."""

import math
from typing import Any

import torch

_MOST_SPELLED_OUT = 400  # elements; more are drawn afresh, as a fault that large is about size


class NoLiteral(ValueError):
    pass


def literal(value: Any) -> str:
    if isinstance(value, torch.Tensor):
        return _tensor(value)
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, complex):
        return f"complex({literal(value.real)}, {literal(value.imag)})"
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if isinstance(value, torch.device):
        return "torch.device(DEVICE)"
    return repr(value)


def _tensor(tensor: Any) -> str:
    if tensor.is_quantized or tensor.layout != torch.strided:
        raise NoLiteral("an input is sparse or quantized")
    # The lazy bits go on last, over the numbers as they lie in memory.
    if tensor.is_conj():
        return f"{_tensor(tensor.conj())}.conj()"
    if tensor.is_neg():
        return f"{_tensor(tensor._neg_view())}._neg_view()"
    length = tensor.untyped_storage().nbytes() // tensor.element_size()
    numbers = _numbers(tensor.as_strided([length], [1], 0))
    sizes = list(tensor.shape)
    if length == tensor.numel() and tensor.stride() == torch.empty(sizes, device="meta").stride():
        return numbers if tensor.dim() == 1 else f"{numbers}.view({sizes})"
    return f"{numbers}.as_strided({sizes}, {list(tensor.stride())}, {tensor.storage_offset()})"


def _numbers(flat: Any) -> str:
    options = f"dtype={flat.dtype}, device=DEVICE"
    is_real_data = flat.is_floating_point() or flat.is_complex()
    if flat.numel() > _MOST_SPELLED_OUT and is_real_data and flat.isfinite().all():
        return f"torch.randn({flat.numel()}, {options})"
    values = flat.tolist()
    if flat.is_floating_point() and flat.dtype != torch.float64:
        values = [float(f"{value:.9g}") for value in values]
    return f"torch.tensor({literal(values)}, {options})"
