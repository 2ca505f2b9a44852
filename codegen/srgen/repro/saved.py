"""Reads the file that support/engine/saved_case.cpp writes."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch

Encoded = Any  # see support/engine/values/encoder.h


class SavedRun(NamedTuple):
    seed: str
    inputs: Sequence[Encoded]
    raises: bool = False  # and so must the runtime
    refuses_empty_buffers: bool = False  # so those among the inputs have their sizes
    by_the_row: Sequence[Encoded] | None = None  # the value of its `reference`
    by_component: Sequence[Encoded] | None = None  # of a ragged batch: the dense op's results


class Graphs(NamedTuple):
    plain: str
    consumed: str  # a node reads each fresh result, so that the memory planner manages it
    rewritten: str  # the same after a row's `passes`


class SavedCase(NamedTuple):
    callee: str  # `namespace::name.overload`, or a program's function
    names: Sequence[str]  # of its arguments
    runs: Sequence[SavedRun]
    is_fatal_call: bool  # eager died in this call, which may be one that builds an input
    tolerances: Sequence[tuple[str, float, float]] = ()  # of the device against the CPU
    graphs: Graphs | None = None  # None if only eager runs
    sources: Sequence[str] = ()  # an argument enters as an "input", a "constant" or its "items"


def read_encoded_runs(pickle_in_hex: str) -> Sequence[Sequence[Encoded]]:
    return tuple(torch.load(io.BytesIO(bytes.fromhex(pickle_in_hex)), weights_only=False))


def read_saved_case(path: Path) -> SavedCase:
    saved = SavedCase(*torch.load(path, weights_only=False))
    return saved._replace(
        runs=[SavedRun(*run) for run in saved.runs],
        graphs=saved.graphs and Graphs(*saved.graphs),
        sources=saved.sources or ["input"] * len(saved.names),
    )
