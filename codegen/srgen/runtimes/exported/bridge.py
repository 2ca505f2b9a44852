"""What support/engine/runtimes/exported/runtime.cpp asks of Python."""

import math
import pickle
from dataclasses import astuple
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch.utils._pytree import tree_leaves

from srgen.errors import SrgenError
from srgen.harness.exported import release_behind
from srgen.runtimes.exported.batches import Batches, Limits
from srgen.runtimes.exported.calls import Call, Tensors, calls_for, is_dense
from srgen.runtimes.exported.isolation import Died, Isolated
from srgen.runtimes.exported.problems import UNEXPORTABLE, Problem
from srgen.runtimes.host import Host, python_arguments

_NOT_DENSE = Problem(UNEXPORTABLE, "it cannot be exported: an input is no dense tensor")


def install(host: Host) -> None:
    [name] = host.values_of("--runtime")
    limits = Limits(*(float(host.values_of(one)[0]) for one in ("--compile-timeout", "--timeout")))
    cache = next(map(Path, host.values_of("--compile-cache")), None)
    kept = next(map(Path, host.values_of("--compile-keeping")), None)
    batches = Isolated(partial(Batches, limits, cache, list(map(Path, host.values_of("--load")))))
    try:
        runtime = batches.ask("open", name)
    except Died as death:
        raise SrgenError(f"cannot load the runtime {name}: Python {death}") from None
    kinds = tuple(map(astuple, runtime.kernel_kinds))
    host.offer(
        describe_runtime=lambda: [name, runtime.title, kinds, release_behind(name)],
        expect=partial(_expect, batches),
        run_exported=partial(_run, batches, kept),
    )
    host.engine.srgen_add_exported_runtime()


def _served(name: str, overload: str, runs: list[list[Any]]) -> list[tuple[Call, Tensors]]:
    """Empty if they cannot be exported."""
    if not all(is_dense(one) for one in tree_leaves(runs) if torch.is_tensor(one)):
        return []
    schema = torch._C._get_schema(name, overload)
    return calls_for((name, overload), [python_arguments(schema, run) for run in runs])


def _expect(batches: Isolated, name: str, overload: str, runs: list[Any], _: bool) -> list[Any]:
    if served := _served(name, overload, runs):
        batches.ask("expect", [call for call, _ in served])
    return []


def _run(
    batches: Isolated, kept: Path | None, name: str, overload: str, runs: list[Any], is_alone: bool
) -> list[Any]:
    served = _served(name, overload, runs)
    if kept and served:  # for `srgen bench`, which times the first run in another process
        arguments = python_arguments(torch._C._get_schema(name, overload), runs[0])
        elements = max(map(math.prod, served[0][1].shapes), default=0)
        kept.write_bytes(pickle.dumps(((name, overload), pickle.dumps(arguments), elements)))
    kernel, outcomes = batches.ask("run", served, is_alone) if served else ("", [_NOT_DENSE])
    return [kernel, tuple(map(_reply, outcomes))]


def _reply(outcome: bytes | Problem) -> tuple[Any, ...]:
    if isinstance(outcome, Problem):
        return outcome.ending, outcome.message, (), ()
    results, inputs_after = pickle.loads(outcome)
    return "returned", "", tuple(results), tuple(inputs_after)
