"""Exports many calls as one program."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import torch
from torch.utils._pytree import tree_flatten, tree_map_only, tree_unflatten

from srgen.runtimes.exported.calls import Call, Input, Shapes, elements_in
from srgen.runtimes.exported.problems import Problem, unexportable
from srgen.runtimes.host import listed, overload_of


@dataclass(eq=False)
class Slot:
    """A call's place in the program, for runs of these sizes."""

    key: str
    shapes: list[Shapes]
    outline: Any = None  # of its results, with True for each that the program returns
    nodes: list[str] = field(default_factory=list)

    def results_from(self, outputs: Iterator[Any]) -> list[Any]:
        return list(tree_map_only(bool, lambda _: next(outputs), self.outline))


@dataclass
class Exported:
    program: Any  # None if no call is left
    slots: list[Slot]
    left_out: dict[str, Problem]  # by the key of a call


def export_calls(calls: Sequence[Call]) -> Exported:
    """Raises Problem if export fails in a way that names no call."""
    by_key = {call.key: call for call in calls}
    slots = [Slot(call.key, list(call.samples)) for call in calls]
    left_out: dict[str, Problem] = {}
    while slots := [slot for slot in slots if slot.key not in left_out]:
        module = _Calls(slots, by_key)
        try:
            program = module.exported()
            narrow = list(_too_narrow(program, slots))
        except Exception as error:
            if not module.errors:
                raise unexportable(error) from None
            narrow = [slot for slot in module.errors if len(slot.shapes) > 1]
            for slot in module.errors.keys() - narrow:
                left_out[slot.key] = unexportable(module.errors[slot])
        else:
            if not narrow:
                _note_nodes(program, slots)
                return Exported(program, slots, left_out)
        slots = [part for slot in slots for part in (_static(slot) if slot in narrow else [slot])]
    return Exported(None, [], left_out)


def _static(slot: Slot) -> list[Slot]:
    return [Slot(slot.key, [shapes]) for shapes in slot.shapes]


class _Calls(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, slots: Sequence[Slot], calls: dict[str, Call]) -> None:
        super().__init__()
        # Export copies the containers that a module holds, so they are behind functions.
        errors: dict[Slot, Exception] = {}
        parts = [(slot, calls[slot.key]) for slot in slots]
        self.parts: Callable[[], list[tuple[Slot, Call]]] = lambda: parts
        self.noted: Callable[[], dict[Slot, Exception]] = lambda: errors

    @property
    def errors(self) -> dict[Slot, Exception]:
        return self.noted()

    def exported(self) -> Any:
        examples, dynamic = [], []
        for slot, call in self.parts():
            # A runtime that plans its memory may take the example's sizes for the largest.
            largest = max(slot.shapes, key=elements_in)
            examples += call.samples[largest].loaded()
            dynamic += [_dims_of(one) for one in zip(*slot.shapes, strict=True)]
        shapes = (tuple(dynamic),) if any(dynamic) else None
        return torch.export.export(self, tuple(examples), dynamic_shapes=shapes, strict=False)

    def forward(self, *tensors: Any) -> tuple[Any, ...]:
        rest, outputs = iter(tensors), []
        for slot, call in self.parts():
            schema = torch._C._get_schema(*call.op)
            arguments = tree_map_only(Input, lambda _: next(rest), call.arguments)
            in_order = [arguments.pop(one.name) for one in schema.arguments if not one.kwarg_only]
            try:
                results = listed(schema, overload_of(schema)(*in_order, **arguments))
            except Exception as error:
                self.errors[slot] = error
                continue
            leaves, structure = tree_flatten(results)
            slot.outline = tree_unflatten([one is not None or None for one in leaves], structure)
            outputs += [one for one in leaves if one is not None]
        if self.errors:
            raise RuntimeError("some calls cannot be traced")
        return tuple(outputs)


def _dims_of(shapes: Sequence[tuple[int, ...]]) -> dict[int, Any]:
    return {
        dim: torch.export.Dim.AUTO(min=2, max=max(sizes))
        for dim, sizes in enumerate(zip(*shapes, strict=True))
        if len(set(sizes)) > 1
    }


def _too_narrow(program: Any, slots: Sequence[Slot]) -> Iterator[Slot]:
    """Tracing may assume what holds only for the example, as that two sizes are equal."""
    inputs = (node.meta["val"] for node in program.graph.find_nodes(op="placeholder"))
    for slot in slots:
        sizes = [size for one in islice(inputs, len(slot.shapes[0])) for size in one.shape]
        if not all(_admits(sizes, [*sum(shapes, ())]) for shapes in slot.shapes):
            yield slot


def _admits(traced: Sequence[Any], sizes: Sequence[int]) -> bool:
    pairs = list(zip(traced, sizes, strict=True))
    symbolic = [(one.node, size) for one, size in pairs if not isinstance(one, int)]
    if any(isinstance(one, int) and one != size for one, size in pairs):
        return False
    if not symbolic:
        return True
    # `_expr` is the symbol that a size began with, and `expr` what tracing has made of it.
    values = {node._expr: size for node, size in symbolic}
    values |= {node.expr: size for node, size in symbolic if node.expr.is_Symbol}
    guards = (guard.expr for guard in symbolic[0][0].shape_env.guards)
    return all(node.expr.subs(values) == size for node, size in symbolic) and all(
        guard.subs(values) for guard in guards if guard.free_symbols <= values.keys()
    )


def _note_nodes(program: Any, slots: Sequence[Slot]) -> None:
    outputs = iter(program.graph.output_node().args[0])
    for slot in slots:
        nodes = [one for one in tree_flatten(slot.results_from(outputs))[0] if hasattr(one, "op")]
        for node in nodes:
            nodes += [one for one in node.all_input_nodes if one not in nodes]
        slot.nodes = [node.name for node in nodes if node.op == "call_function"]
