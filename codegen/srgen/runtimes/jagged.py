"""The jagged layout, which exists only in Python."""

from functools import cache
from itertools import accumulate
from typing import Any

import torch

from srgen import functional
from srgen.runtimes.host import Host, call_eager, listed


@cache  # two batches are ragged alike only if they share these tensors
def _structure(starts: tuple[int, ...], lengths: tuple[int, ...], device: Any) -> tuple[Any, Any]:
    ends = list(accumulate(lengths))
    has_holes = list(starts[1:]) != ends[:-1]
    offsets = torch.tensor([*starts, starts[-1] + lengths[-1]], device=device)
    return offsets, torch.tensor(lengths, device=device) if has_holes else None


def _jagged(values: Any, starts: list[int], lengths: list[int]) -> Any:
    offsets, lengths_if_holes = _structure(tuple(starts), tuple(lengths), values.device)
    return torch.nested.nested_tensor_from_jagged(
        values, offsets, lengths_if_holes, min_seqlen=min(lengths), max_seqlen=max(lengths)
    )


def _functional(schema: Any, arguments: dict[str, Any]) -> list[Any]:
    function = getattr(functional.op(schema.name), schema.overload_name or "default")
    run = function.run(**arguments, options=functional.Options(warmups=1))
    return [*listed(schema, run.result), run.kernel]


def install(host: Host) -> None:
    host.offer_calls(eager=call_eager, functional=_functional)
    host.offer(jagged=lambda *parts: [_jagged(*parts)])

    # Done once here, the imports behind a first call are not repeated in each forked worker.
    with torch.inference_mode():
        functional.sum(functional.sin(_jagged(torch.ones(3, 2), [0, 1], [1, 2])), 1)
