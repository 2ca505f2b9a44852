"""Compares results by the engine's rule for rounding, and runs a graph in float64 for that."""

import ctypes
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch.utils._pytree import tree_leaves, tree_map

from srgen.runtimes.models.loading import Run

UNSTEADY = "unsteady"
ROUNDED = "rounded"
_NUMBERS = (torch.Tensor, int, float, complex)


class Difference(NamedTuple):
    kind: str  # one of the two above, or a kind of failure
    message: str

    @property
    def is_a_failure(self) -> bool:
        return self.kind not in (UNSTEADY, ROUNDED)


@cache  # torch aborts if its ops are defined twice
def borrow_the_judge(support_library: Path) -> None:
    ctypes.CDLL(str(support_library)).srgen_lend_the_judge()


def has_content(values: Sequence[Any]) -> bool:
    numbers = (one for one in values if isinstance(one, _NUMBERS))
    return any(torch.ops.srgen_judge.has_content(_tensor(one)) for one in numbers)


def is_nearly_right(actual: Any, precise: Any) -> bool:
    return bool(torch.ops.srgen_judge.is_nearly_right(actual, precise))


def is_noise(actual: Sequence[Any], expected: Sequence[Any], precise: Sequence[Any]) -> bool:
    triples = (
        one for one in zip(actual, expected, precise, strict=True) if torch.is_tensor(one[1])
    )
    return any(torch.ops.srgen_judge.differs_in_noise(*one) for one in triples)


def worst_difference(
    actual: Sequence[Any], expected: Sequence[Any], in_float64: Callable[[], Sequence[Any]]
) -> tuple[int, Difference] | None:
    """With its place among the values."""
    found = []
    for index, pair in enumerate(zip(actual, expected, strict=True)):
        if difference := _difference(*pair):
            if difference.kind == "values":
                tensors = map(_tensor, (*pair, in_float64()[index]))
                kinds = {"wrong": "values", "unsteady": UNSTEADY, "": ROUNDED}
                difference = difference._replace(
                    kind=kinds[torch.ops.srgen_judge.agreement(*tensors)]
                )
            found.append((index, difference))
    return max(found, key=lambda one: (one[1].is_a_failure, one[1].kind == UNSTEADY), default=None)


def _difference(actual: Any, expected: Any) -> Difference | None:
    if not isinstance(expected, _NUMBERS):
        return None if actual == expected else Difference("type", f"is not {expected!r}")
    if not isinstance(actual, _NUMBERS):
        return Difference("type", f"is of type {type(actual).__name__}")
    if not torch.is_tensor(expected) and isinstance(actual, torch.Tensor) and actual.numel() == 1:
        actual = actual.item()  # a runtime may have no other way to give a number
    kind, message = torch.ops.srgen_judge.difference(_tensor(actual), _tensor(expected))
    return Difference(kind, message) if kind else None


def _tensor(value: Any) -> Any:
    return value if torch.is_tensor(value) else torch.as_tensor(value)


def widened(value: Any) -> Any:
    if isinstance(value, torch.dtype) and (value.is_floating_point or value.is_complex):
        return torch.complex128 if value.is_complex else torch.float64
    return value.to(widened(value.dtype)) if torch.is_tensor(value) else value


def call_in_float64(target: Any, arguments: Any, keywords: Any) -> Any:
    """An op with no such kernel is taken to be exact."""
    try:
        return tree_map(
            widened, target(*tree_map(widened, arguments), **tree_map(widened, keywords))
        )
    except RuntimeError:
        narrow = tree_map(_narrowed, (arguments, keywords))
        return tree_map(widened, target(*narrow[0], **narrow[1]))


def _narrowed(value: Any) -> Any:
    return value.float() if torch.is_tensor(value) and value.dtype == torch.float64 else value


class InFloat64(torch.fx.Interpreter):  # type: ignore[misc]
    def __init__(self, program: Any) -> None:
        super().__init__(program.module(check_guards=False).double())

    def observe(self, run: Run) -> list[Any]:
        inputs = tree_map(widened, tree_leaves(tuple(run.replica())))
        results = self.run(*inputs, enable_io_processing=False)
        return [*tree_leaves(results), *filter(torch.is_tensor, inputs)]

    def call_function(self, target: Any, args: Any, kwargs: Any) -> Any:
        is_a_check = target is torch.ops.aten._assert_tensor_metadata.default
        return None if is_a_check else call_in_float64(target, args, kwargs)
