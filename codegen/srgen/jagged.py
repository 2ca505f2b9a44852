"""Stands in for the test binary on the jagged layout, which exists only in Python.

`python -m srgen.jagged MODULE FLAG...` loads the generated ops and runs their tests in this
process. The C++ engine calls back for each jagged tensor and for each call on one.
"""

import ctypes
import os
import sys
from collections.abc import Callable
from functools import cache, partial
from itertools import accumulate
from typing import Any

import torch

from srgen import functional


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


def _eager(schema: Any, arguments: dict[str, Any]) -> list[Any]:
    namespace, name = schema.name.split("::")
    overloads = getattr(getattr(torch.ops, namespace), name)
    with torch._C.DisableTorchFunctionSubclass():  # the dispatcher's op, as for dense tensors
        return _listed(schema, getattr(overloads, schema.overload_name or "default")(**arguments))


def _functional(schema: Any, arguments: dict[str, Any]) -> list[Any]:
    function = getattr(functional.op(schema.name), schema.overload_name or "default")
    run = function.run(**arguments, options=functional.Options(warmups=1))
    return [*_listed(schema, run.result), run.kernel]


def _listed(schema: Any, returned: Any) -> list[Any]:
    return list(returned) if len(schema.returns) > 1 else [returned] * len(schema.returns)


def _answer(
    call: Callable[[Any, dict[str, Any]], list[Any]], name: str, overload: str, values: list[Any]
) -> list[Any]:
    """None and then the call's results, or its error alone."""
    schema = torch._C._get_schema(name, overload)
    arguments = {one.name: value for one, value in zip(schema.arguments, values, strict=True)}
    try:
        return [None, *call(schema, arguments)]
    except Exception as error:
        return [f"{type(error).__name__}: {error}"]


def main(module: str, *flags: str) -> int:
    host = torch.library.Library("srgen_host", "DEF")
    host.define("jagged(Tensor values, int[] starts, int[] lengths) -> Tensor")
    host.impl("jagged", _jagged, "CompositeImplicitAutograd")
    for name, call in (("eager", _eager), ("functional", _functional)):
        host.define(f"{name}(str name, str overload, Any[] arguments) -> Any[]")
        host.impl(name, partial(_answer, call), "CompositeImplicitAutograd")

    # Done once here, the imports behind a first call are not repeated in each forked worker.
    torch.set_num_threads(1)
    with torch.inference_mode():
        functional.sum(functional.sin(_jagged(torch.ones(3, 2), [0, 1], [1, 2])), 1)

    words = [os.fsencode(word) for word in (module, *flags)]
    run_tests = ctypes.CDLL(module).srgen_run_tests
    return int(run_tests(len(words), (ctypes.c_char_p * len(words))(*words)))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
