"""The argument tuples of a model's runs, from a user's file to one that the engine reads."""

import pickle
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from srgen.errors import SrgenError

try:
    import torch
except ImportError:
    raise SrgenError("reading a model's inputs needs torch in this Python; install it") from None

_WANTED = "a list with one tuple of arguments for each run, as in [(x1, y1), (x2, y2)]"
_REMEDY = f"use torch.save on {_WANTED}"
_DEEPEST = 50
_Run = tuple[object, ...]


@dataclass(frozen=True)
class Cases:
    """Each id with its runs, which share one runtime."""

    checked: dict[str, list[int]]
    timed: dict[str, list[int]]


def load_inputs(path: Path, has_keywords: bool = False) -> Sequence[_Run]:
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        if not file.seekable():
            raise SrgenError(f"{path}: saved inputs must be a file, not a pipe")
        try:
            saved = torch.load(file, map_location="cpu", weights_only=True)
        except Exception as error:  # the unpickler lets all kinds through
            raise SrgenError(f"{path} {_why_unreadable(error)}") from None
    try:
        return as_runs(saved, has_keywords)
    except SrgenError as error:
        raise SrgenError(f"{path}: {error}") from None


def _why_unreadable(error: Exception) -> str:
    named = re.search(r"GLOBAL (\S+)", str(error))
    if named and isinstance(error, pickle.UnpicklingError):
        return (
            f"needs {named[1]}, and srgen runs no pickled code; "
            "save only tensors, numbers, text and None, in plain lists, tuples and dicts"
        )
    if "TorchScript" in str(error):
        return f"is a TorchScript model, not its inputs; {_REMEDY}"
    return f"is cut off, damaged, or not a file of torch.save; {_REMEDY}"


def as_runs(given: object, has_keywords: bool = False) -> Sequence[_Run]:
    """A lone tuple or tensor is one run, and a tensor in the list is a run's only argument.

    A dict counts as a tensor does if the model `has_keywords`.
    """
    kinds = (tuple, torch.Tensor, dict) if has_keywords else (tuple, torch.Tensor)
    runs = [given] if isinstance(given, kinds) else given
    if not isinstance(runs, list) or not runs:
        found = "an empty list" if isinstance(runs, list) else f"of type {type(given).__name__}"
        raise SrgenError(f"the inputs are {found}, but must be {_WANTED}")
    for number, run in enumerate(runs, 1):
        if not isinstance(run, kinds):
            raise SrgenError(
                f"run {number} is of type {type(run).__name__}, but the inputs must be {_WANTED}; "
                "a single argument is written (x,)"
            )
    return [run if isinstance(run, tuple) else (run,) for run in runs]


def save_module(module: object, path: Path) -> None:
    if isinstance(module, torch.export.ExportedProgram):
        with path.open("wb") as file:
            torch.export.save(module, file)
    elif isinstance(module, torch.jit.ScriptModule | torch.jit.ScriptFunction):
        module.save(str(path))
    else:
        raise SrgenError(
            f"the module is of type {type(module).__name__}, which is not TorchScript; "
            "give the result of torch.export.export, torch.jit.script or torch.jit.trace"
        )


def cases_of_an_export(runs: Sequence[_Run]) -> Cases:
    """Export has fixed the dtypes, so all the runs are one case."""
    for run in runs:
        _plain(run, {}, 0)
    return Cases({"base": list(range(len(runs)))}, _one_of_each_size(runs))


def write_inputs(runs: Sequence[_Run], path: Path) -> Cases:
    """For support/engine/model/saved_model.cpp."""
    detached: dict[int, object] = {}
    plain = tuple(tuple(_plain(one, detached, 0) for one in run) for run in runs)
    cases = Cases(_by_dtypes(runs), _one_of_each_size(runs))
    ids = tuple((name, tuple(one)) for name, one in (cases.checked | cases.timed).items())
    # libtorch reads only what its own pickler writes of large ints, complex numbers and new dtypes.
    path.write_bytes(torch._C._pickle_save((plain, ids)))
    return cases


def _plain(value: object, detached: dict[int, object], depth: int) -> object:
    if depth > _DEEPEST:
        raise SrgenError(f"an input is nested more than {_DEEPEST} deep, or holds itself")
    if isinstance(value, torch.Tensor):
        if value.is_meta or value.is_nested or value.is_mkldnn:
            raise SrgenError("an input is a meta, nested or oneDNN tensor; give dense data")
        return detached.setdefault(id(value), value.detach().cpu())
    if isinstance(value, dict):
        items = [item for pair in value.items() for item in pair]
        return ("dict", *(_plain(item, detached, depth + 1) for item in items))
    if isinstance(value, list | tuple):
        kind = "list" if isinstance(value, list) else "tuple"
        return (kind, *(_plain(item, detached, depth + 1) for item in value))
    if type(value) is int and not -(2**63) <= value < 2**63:
        raise SrgenError("an input is an int past the 64 bits of TorchScript's")
    if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
        raise SrgenError("an input is text with a lone surrogate, and TorchScript's is UTF-8")
    if value is None or type(value) in (bool, int, float, complex, str, torch.dtype, torch.device):
        return value
    raise SrgenError(
        f"an input is of type {type(value).__name__}; "
        "give only tensors, numbers, text and None, in lists, tuples and dicts"
    )


def _tensors(value: object, place: tuple[object, ...] = ()) -> Iterator[tuple[object, Any]]:
    if isinstance(value, torch.Tensor):
        yield place, value
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _tensors(item, (*place, repr(key)))


def _by_dtypes(runs: Sequence[_Run]) -> dict[str, list[int]]:
    """The runtime assumes that an input keeps its dtype, so each set of dtypes gets its own."""
    groups: list[tuple[dict[object, object], list[int]]] = []
    for index, run in enumerate(runs):
        own = {place: tensor.dtype for place, tensor in _tensors(run)}
        fitting = (one for one in groups if all(one[0].get(at, own[at]) == own[at] for at in own))
        if (group := next(fitting, None)) is None:
            groups.append(group := ({}, []))
        group[0].update(own)
        group[1].append(index)
    return {f"case=dtypes_of_run_{one[0] + 1}" if one[0] else "base": one for _, one in groups}


def _one_of_each_size(runs: Sequence[_Run]) -> dict[str, list[int]]:
    first: dict[object, int] = {}
    for index, run in enumerate(runs):
        sizes = tuple((place, tensor.dtype, tensor.shape) for place, tensor in _tensors(run))
        first.setdefault((sizes, *(repr(one) for one in run if not any(_tensors(one)))), index)
    return {f"case=run_{index + 1}": [index] for index in first.values()}
