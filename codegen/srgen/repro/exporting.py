"""More that a reproducer may be made of, as in checks.py: exporting one call."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.utils._pytree import tree_leaves, tree_map_only

from srgen.repro.checks import Arguments, assert_same, tensors_in


def exported_call(op: Any, arguments: Arguments, runs: Sequence[Arguments] = ()) -> Any:
    """A program of the call's tensors. The sizes in which like runs differ are dynamic."""

    class Call(torch.nn.Module):  # type: ignore[misc]
        def forward(self, *tensors: Any) -> Any:
            rest = iter(tensors)
            given = tree_map_only(torch.Tensor, lambda _: next(rest), arguments)
            in_order = [given.pop(one.name) for one in op._schema.arguments if not one.kwarg_only]
            return [one for one in tree_leaves(op(*in_order, **given)) if one is not None]

    def kind_of(size: int) -> int:
        return size if size < 2 else 2 + (size > 1000)

    def outline(run: Arguments) -> str:
        return repr(tree_map_only(torch.Tensor, lambda one: [*map(kind_of, one.shape)], run))

    alike = [tensors_in(run) for run in (arguments, *runs) if outline(run) == outline(arguments)]
    dims = [
        {
            dim: torch.export.Dim.AUTO(min=2, max=max(sizes))
            for dim, sizes in enumerate(zip(*(one.shape for one in tensors), strict=True))
            if len(set(sizes)) > 1
        }
        for tensors in zip(*alike, strict=True)
    ]
    largest = max(alike, key=lambda tensors: sum(one.numel() for one in tensors))
    shapes = (tuple(dims),) if any(dims) else None
    return torch.export.export(Call(), tuple(one.clone() for one in largest), dynamic_shapes=shapes)


def assert_same_leaves(actual: Any, expected: Any, comparisons: Sequence[str]) -> None:
    results = [one for one in tree_leaves(expected) if one is not None]
    assert len(tree_leaves(actual)) == len(results), actual
    for index, (result, right) in enumerate(zip(tree_leaves(actual), results, strict=True)):
        how = comparisons[min(index, len(comparisons) - 1)]
        assert_same(result if torch.is_tensor(right) else type(right)(result), right, how)
