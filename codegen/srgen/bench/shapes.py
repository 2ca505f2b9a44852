"""Draws cases with torch.utils.benchmark's Fuzzer. This is the one module that imports torch."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch.utils.benchmark import FuzzedParameter, FuzzedTensor, Fuzzer, ParameterAlias

from srgen.errors import SrgenError
from srgen.plan.plans import OpPlan
from srgen.tables.expression import Call, Symbol, walk

# The figures of torch's UnaryOpFuzzer. It cannot be used as it is: it trips the check below, its
# memory cap is fixed, and its binary twin gives both operands the same steps.
_RANKS = {1: 0.3, 2: 0.4, 3: 0.3}
_SIZE_EXPONENTS = range(4, 25)
_SHARE_OF_POWERS = 0.2
_STEPS = {1: 0.8, 2: 0.06, 4: 0.06, 8: 0.04, 16: 0.04}
_SHARE_IN_ORDER = 0.75
_ELEMENTS = (4 * 1024, 32 * 1024**2)

_SYMBOL_EXPONENTS = range(0, 10)  # n, m and k may be multiplied, and the work may be cubic
_ENDLESS = 2**62


class _Parameter(FuzzedParameter):  # type: ignore[misc]
    def _check_distribution(self, distribution: object) -> object:
        # torch 2.11 to 2.14 have this check inverted: it refuses weights that sum to one.
        return distribution


class ShapeDraws:
    """An endless, seeded series of case ids for one op."""

    def __init__(self, op: OpPlan, seed: int, dtype: str, max_bytes: int) -> None:
        self._operands = _whole_shape_operands(op)
        self._cases = 0
        self._fuzzer = Fuzzer(
            parameters=_parameters(self._operands),
            tensors=[_tensor(name, getattr(torch, dtype), max_bytes) for name in self._operands],
            seed=seed % 2**32,
        )
        self._draws = iter(self._fuzzer.take(_ENDLESS))

    @property
    def draws(self) -> int:
        """So far, with those that the Fuzzer itself turned down."""
        return round(self._cases / (1 - float(self._fuzzer.rejection_rate)))

    def next_case(self) -> str:
        try:
            _, properties, drawn = next(self._draws)
        except ValueError:
            raise SrgenError("no drawn shape fits under --max-bytes") from None
        self._cases += 1
        sizes = [drawn[f"size{dim}"] for dim in range(drawn.get("rank", 3))]
        terms = [f"shape={'x'.join(map(str, sizes))}"]
        for name in self._operands:
            terms += _layout_terms(name, list(properties[name]["order"]), properties[name]["steps"])
        return ",".join(terms)


def _whole_shape_operands(op: OpPlan) -> list[str]:
    """The tensors of a unary or binary op; none for an op that is written in n, m and k."""
    nodes = {name: walk(one.value.expression) for name, one in (op.shared | op.arguments).items()}
    if any(Symbol(size) in found for size in "nmk" for found in nodes.values()):
        return []
    return [
        argument.name
        for argument in op.signature.arguments
        if argument.type.plain == "Tensor"
        and any(
            isinstance(node, Call) and Symbol("shape") in node.operands
            for node in nodes[argument.name]
        )
    ]


def _parameters(operands: Sequence[str]) -> list[Any]:
    powers = [2**exponent for exponent in (_SIZE_EXPONENTS if operands else _SYMBOL_EXPONENTS)]
    parameters = [_Parameter("rank", distribution=_RANKS, strict=True)] if operands else []
    for dim in range(3):
        kinds = {
            ParameterAlias(f"any{dim}"): 1 - _SHARE_OF_POWERS,
            ParameterAlias(f"power{dim}"): _SHARE_OF_POWERS,
        }
        parameters += [
            _Parameter(f"any{dim}", powers[0], powers[-1], distribution="loguniform"),
            _Parameter(f"power{dim}", distribution=dict.fromkeys(powers, 1 / len(powers))),
            _Parameter(f"size{dim}", distribution=kinds, strict=True),
            *(_Parameter(f"{name} step{dim}", distribution=_STEPS) for name in operands),
        ]
    return parameters


def _tensor(name: str, dtype: Any, max_bytes: int) -> Any:
    return FuzzedTensor(
        name,
        size=tuple(f"size{dim}" for dim in range(3)),
        steps=tuple(f"{name} step{dim}" for dim in range(3)),
        probability_contiguous=_SHARE_IN_ORDER,
        min_elements=_ELEMENTS[0],
        max_elements=_ELEMENTS[1],
        max_allocation_bytes=max_bytes,
        dim_parameter="rank",
        dtype=dtype,
        tensor_constructor=lambda size, **_: torch.empty(size, device="meta"),
    )


def _layout_terms(name: str, order: list[int], steps: Sequence[int]) -> Iterator[str]:
    if order != sorted(order):
        yield f"order.{name}={':'.join(map(str, order))}"
    if max(steps) > 1:
        yield f"step.{name}={':'.join(map(str, steps))}"
