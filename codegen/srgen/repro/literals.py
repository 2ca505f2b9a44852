"""Saved values as Python that needs only torch. A table can hold it too, for dense tensors."""

import base64
import math
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch

from srgen.repro.saved import Encoded

_MOST_SPELLED_OUT = 400  # elements
_MOST_IN_A_ROW = 256
_SPELLABLE_DTYPES = {
    *("bool", "uint8", "int8", "int16", "int32", "int64"),
    *("float16", "bfloat16", "float32", "float64", "complex64", "complex128"),
}
# By tag. The numbers stand for the parts, and {device} for the keyword, if one is needed.
_FORMS = {
    "generator": "torch.Generator({device}).manual_seed(int({0}))",
    "object": "script_object({0}, {1})",
    "zero": "torch._efficientzerotensor({0}, dtype=getattr(torch, {1}), {device})",
    "coo": "torch.sparse_coo_tensor({0}, {1}, {2}, check_invariants=False)._coalesced_({3})",
    "mkldnn": "{0}.to_mkldnn()",
    "per_tensor": "torch._make_per_tensor_quantized_tensor({0}, {1}, {2})",
    "per_channel": "torch._make_per_channel_quantized_tensor({0}, {1}, {2}, {3})",
    "nested": "torch._nested_view_from_buffer({0}, {1}.cpu(), {2}.cpu(), {3}.cpu())",
    "jagged": "torch.nested.nested_tensor_from_jagged({0}, {1}, {2}, jagged_dim={3})",
} | {
    layout: f"torch.sparse_{layout}_tensor({{0}}, {{1}}, {{2}}, {{3}}, check_invariants=False)"
    for layout in ("csr", "csc", "bsr", "bsc")
}


class _Tensor(NamedTuple):
    tag: str
    address: int
    storage: int
    content: Any  # the storage's bytes, or their number if any data will do
    dtype: str
    sizes: list[int]
    strides: list[int]
    offset: int
    is_conj: bool
    is_neg: bool


@dataclass
class Speller:
    is_exact: bool  # else many floats are drawn afresh, as a fault that large is about size
    is_for_a_row: bool = False  # which can share nothing, and has a limit on its length
    packed: list[str] = field(default_factory=list)  # the script's PACKED
    has_objects: bool = False
    _uses: Counter[int] = field(default_factory=Counter)
    _names: dict[int, str] = field(default_factory=dict)

    def spell_each(self, values: Sequence[Encoded], devices: Sequence[str] = ()) -> list[str]:
        """What they share stays shared. A device is an expression, or "" for the CPU."""
        tensors = [one for value in values for one in _tensors_in(value) if not self.is_for_a_row]
        self._uses = Counter(one.address for one in tensors)
        self._uses.update({one.address: one.storage for one in tensors}.values())
        self._names = {}
        return list(map(self._spell, values, devices or [""] * len(values)))

    def _spell(self, value: Encoded, device: str) -> str:
        if not isinstance(value, tuple):
            return _plain(value)
        if value[0] == "tensor":
            tensor = _Tensor(*value)
            return self._shared(tensor.address, "tensor", lambda: self._view(tensor, device))
        tag, parts = value[0], [self._spell(part, device) for part in value[1:]]
        if tag == "list":
            return f"[{', '.join(parts)}]"
        if tag == "tuple":
            return f"({', '.join(parts)}{',' * (len(parts) == 1)})"
        if tag == "dict":
            pairs = zip(parts[::2], parts[1::2], strict=True)
            return f"{{{', '.join(map(': '.join, pairs))}}}"
        if tag == "device":
            return f"torch.device({device if device and value[1] == 'cpu' else parts[0]})"
        self.has_objects |= tag == "object"
        return _FORMS[tag].format(*parts, device=f"device={device}" if device else "")

    def _shared(self, address: int, noun: str, spell: Any) -> str:
        if self._uses[address] < 2:
            return str(spell())
        if address in self._names:
            return self._names[address]
        name = self._names[address] = f"{noun}{len(self._names)}"
        return f"({name} := {spell()})"

    def _view(self, tensor: _Tensor, device: str) -> str:
        size = tensor.content if isinstance(tensor.content, int) else len(tensor.content)
        length = size // getattr(torch, tensor.dtype).itemsize
        dense = torch.empty(tensor.sizes, device="meta")
        is_dense = (length, tuple(tensor.strides)) == (dense.numel(), dense.stride())
        if is_dense and self._uses[tensor.storage] < 2:
            text = self._data(tensor, tensor.sizes, device)
        else:
            flat = self._shared(
                tensor.storage, "memory", lambda: self._data(tensor, [length], device)
            )
            text = f"torch.as_strided({flat}, {tensor.sizes}, {tensor.strides}, {tensor.offset})"
        # The lazy bits go on last, over the numbers as they lie in memory.
        text = f"torch._neg_view({text})" if tensor.is_neg else text
        return f"torch._conj({text})" if tensor.is_conj else text

    def _data(self, tensor: _Tensor, sizes: list[int], device: str) -> str:
        """The start of its memory, as a contiguous tensor of these sizes."""
        dtype, count = getattr(torch, tensor.dtype), math.prod(sizes)
        options = f"dtype={dtype}" + (f", device={device}" if device else "")
        if count == 0:
            return f"torch.empty({sizes}, {options})"
        if isinstance(tensor.content, int):
            return f"torch.randn({sizes}, {options})"
        content = tensor.content[: count * dtype.itemsize]
        if tensor.dtype not in _SPELLABLE_DTYPES:
            as_bytes = self._data(tensor._replace(dtype="uint8"), [len(content)], device)
            return f"{as_bytes}.view({dtype}).view({sizes})"
        if dtype.is_complex:
            pairs = tensor._replace(dtype=str(dtype.to_real()).removeprefix("torch."))
            return f"torch.view_as_complex({self._data(pairs, [*sizes, 2], device)})"
        numbers, rows = content.view(dtype), content.view(count, -1)
        if count > 1 and rows.eq(rows[0]).all():
            return f"torch.full({sizes}, {_plain(numbers[0].item())}, {options})"
        if self.is_for_a_row and count > _MOST_IN_A_ROW:
            return (
                f"torch.randint({int(numbers.min())}, {int(numbers.max()) + 1}, {sizes}, {options})"
            )
        if count <= _MOST_SPELLED_OUT or not (self.is_exact or dtype.is_floating_point):
            is_short = dtype.is_floating_point and dtype != torch.float64
            return f"torch.tensor({_plain(numbers.view(sizes).tolist(), is_short)}, {options})"
        if not self.is_exact and numbers.isfinite().all():
            return f"torch.randn({sizes}, {options})"
        self.packed.append(base64.b64encode(zlib.compress(bytes(content.tolist()), 1)).decode())
        return f"unpacked(PACKED[{len(self.packed) - 1}], {options}).view({sizes})"


def _tensors_in(value: Encoded) -> Iterator[_Tensor]:
    if isinstance(value, tuple) and value[0] == "tensor":
        yield _Tensor(*value)
    elif isinstance(value, tuple):
        for part in value[1:]:
            yield from _tensors_in(part)


def _plain(value: Any, is_short: bool = False) -> str:
    """Nine digits are enough for any float that `is_short` of a double."""
    if isinstance(value, list):
        return f"[{', '.join(_plain(item, is_short) for item in value)}]"
    if isinstance(value, complex):
        return f"complex({_plain(value.real)}, {_plain(value.imag)})"
    if isinstance(value, float) and not math.isfinite(value):
        return f"{'-' * (value < 0)}torch.{abs(value)}"
    return repr(float(f"{value:.9g}") if is_short else value)
