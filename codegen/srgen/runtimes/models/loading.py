"""A saved program, and the user's runs as the arguments that it takes."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch.export.pt2_archive._package import load_pt2
from torch.utils._pytree import TreeSpec, tree_leaves, tree_map_only

from srgen.errors import SrgenError
from srgen.runtimes.exported.problems import in_one_line


class Run(NamedTuple):
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]

    def replica(self) -> "Run":
        return copy.deepcopy(self)

    @property
    def tensors(self) -> list[Any]:
        return [one for one in tree_leaves(tuple(self)) if torch.is_tensor(one)]


@dataclass(frozen=True)
class Model:
    file: Path  # from model/archive.py
    runs: Sequence[Run]

    def program(self) -> Any:
        """A new one each time, as a run may change its buffers and a compiler its graph."""
        program = _loaded(self.file)
        largest = max(self.runs, key=lambda run: sum(one.numel() for one in run.tensors))
        program.example_inputs = tuple(largest.replica())
        return program


def open_model(file: Path, given: Sequence[Any]) -> Model:
    program, runs = _loaded(file), []
    for number, run in enumerate(given, 1):
        try:
            runs.append(_bound(program, tree_map_only(torch.Tensor, torch.Tensor.detach, run)))
            _require_its_dtypes(program, runs[-1])
        except SrgenError as error:
            raise SrgenError(f"run {number} does not fit the program: {error}") from None
    return Model(file, runs)


def _loaded(file: Path) -> Any:
    try:
        return load_pt2(str(file)).exported_programs["model"]
    except Exception as error:
        while error.__cause__ and isinstance(error.__cause__, Exception):
            error = error.__cause__
        advice = "; give the file that defines it with --load" * ("resolve" in str(error))
        raise SrgenError(f"torch cannot load the program: {in_one_line(error)}{advice}") from None


def _bound(program: Any, run: Any) -> Run:
    """An argument may come by position or by name, whichever way it was exported."""
    signature = program.module_call_graph[0].signature
    positional, by_name = signature.in_spec.children()
    names = (signature.forward_arg_names or [])[: positional.num_children]
    names += [f"argument {i + 1}" for i in range(len(names), positional.num_children)]
    shapes = [*positional.children(), *by_name.children()]
    wanted = dict(zip([*names, *by_name.context], shapes, strict=True))
    for arguments, keywords in _readings_of(run):
        values = dict(zip(wanted, arguments, strict=False)) | keywords
        if len(arguments) + len(keywords) == len(wanted) and values.keys() == wanted.keys():
            try:
                fitted = {name: _shaped(values[name], shape) for name, shape in wanted.items()}
            except ValueError:
                continue
            return Run(tuple(map(fitted.pop, names)), fitted)
    raise SrgenError(f"it takes ({', '.join(wanted)}), nested as they were when it was exported")


def _readings_of(run: tuple[Any, ...]) -> Iterator[tuple[Sequence[Any], dict[str, Any]]]:
    yield run, {}
    if run and isinstance(run[-1], dict):
        if len(run) == 2 and isinstance(run[0], tuple):
            yield run[0], run[1]
        yield run[:-1], run[-1]


def _shaped(value: Any, shape: TreeSpec) -> Any:
    """With its containers of the exported types, and its keys in the exported order."""
    if shape.is_leaf():
        if isinstance(value, list | tuple | dict):
            raise ValueError
        return value
    if issubclass(shape.type, dict):
        if not isinstance(value, dict) or value.keys() != set(shape.context):
            raise ValueError
        pairs = zip(shape.context, shape.children(), strict=True)
        return shape.type((key, _shaped(value[key], child)) for key, child in pairs)
    if not isinstance(value, list | tuple):
        raise ValueError
    return shape.type(_shaped(*pair) for pair in zip(value, shape.children(), strict=True))


def _require_its_dtypes(program: Any, run: Run) -> None:
    """Eager would take another dtype, and compiled code would misread it."""
    specs = program.graph_signature.input_specs
    nodes = program.graph.find_nodes(op="placeholder")
    inputs = [one for one, spec in zip(nodes, specs, strict=True) if spec.kind.name == "USER_INPUT"]
    for node, given in zip(inputs, tree_leaves(tuple(run)), strict=True):
        exported = node.meta.get("val")
        if torch.is_tensor(exported):
            wanted = f"{exported.dtype} on {exported.device}"
            found = f"{given.dtype} on {given.device}" if torch.is_tensor(given) else "no tensor"
            if found != wanted:
                raise SrgenError(f"`{node.name}` is {found}, and was exported as {wanted}")
