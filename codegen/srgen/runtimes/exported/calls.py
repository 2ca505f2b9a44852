"""A case's runs as the calls that a program must hold to serve them."""

import math
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import torch
from torch.utils._pytree import tree_leaves, tree_map_only

Shapes = tuple[tuple[int, ...], ...]  # of a run's tensors
_MOST_WASTE = 8


@dataclass(frozen=True)
class Input:
    """Stands for a tensor among the arguments."""

    dtype: Any
    device: str
    is_channels_last: bool


class Tensors(NamedTuple):
    """Those of one run. They travel pickled, as a process that forks may touch no GPU."""

    shapes: Shapes
    pickled: bytes

    def loaded(self) -> list[Any]:
        return list(pickle.loads(self.pickled))


@dataclass(frozen=True, eq=False)
class Call:
    """One op on constants and on tensors, whose sizes may differ from run to run."""

    op: tuple[str, str]  # its name and its overload's
    arguments: dict[str, Any]
    samples: dict[Shapes, Tensors] = field(default_factory=dict)  # a run of each size

    @cached_property
    def key(self) -> str:
        """As text, 1, 1.0 and True differ, and NaN equals itself."""
        return repr((self.op, self.arguments, sorted(self.samples)))

    @property
    def inputs(self) -> list[Input]:
        return [one for one in tree_leaves(self.arguments) if isinstance(one, Input)]


def calls_for(op: tuple[str, str], runs: Sequence[dict[str, Any]]) -> list[tuple[Call, Tensors]]:
    """Runs share a call if only their sizes differ. Export fixes a size of 0 or 1."""
    calls: dict[str, list[Call]] = {}
    served = []
    for arguments in runs:
        tensors = [_dense(one) for one in tree_leaves(arguments) if torch.is_tensor(one)]
        run = Tensors(tuple(tuple(one.shape) for one in tensors), pickle.dumps(tensors))
        outline = tree_map_only(torch.Tensor, _input_for, arguments)
        small_sizes = [[min(size, 2) for size in shape] for shape in run.shapes]
        alike = calls.setdefault(repr((outline, small_sizes)), [])
        call = next((one for one in alike if _plan_well([*one.samples, run.shapes])), None)
        if call is None:
            alike.append(call := Call(op, outline))
        call.samples.setdefault(run.shapes, run)
        served.append((call, run))
    return served


def _plan_well(runs: Sequence[Shapes]) -> bool:
    """A planner makes room for every size at its largest, and each may be long in another run."""
    return all(
        math.prod(map(max, zip(*shapes, strict=True))) <= _MOST_WASTE * max(map(math.prod, shapes))
        for shapes in zip(*runs, strict=True)
    )


def elements_in(shapes: Shapes) -> int:
    return sum(map(math.prod, shapes))


def is_dense(tensor: Any) -> bool:
    return bool(tensor.layout == torch.strided and not (tensor.is_quantized or tensor.is_nested))


def _input_for(tensor: Any) -> Input:
    return Input(tensor.dtype, str(tensor.device), _format_of(tensor) != torch.contiguous_format)


def _format_of(tensor: Any) -> Any:
    return torch._prims_common.suggest_memory_format(tensor)


def _dense(tensor: Any) -> Any:
    return tensor.clone(memory_format=_format_of(tensor))
