"""Exports, compiles and runs batches of calls. It lives in a process that may die of that."""

import functools
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch._export import utils as _utils
from torch.utils._pytree import tree_leaves, tree_map_only

from srgen.runtimes.exported.cache import Cache
from srgen.runtimes.exported.calls import Call, Tensors, elements_in
from srgen.runtimes.exported.exporting import Exported, Slot, export_calls
from srgen.runtimes.exported.functions import RuntimeFunction
from srgen.runtimes.exported.problems import Problem, of_compiling, of_running

Batch = tuple[Call, ...]

# Every export and decomposition looks up all of ATen's ops anew, at a seventh of the whole cost.
_utils._materialize_cpp_cia_ops = functools.cache(_utils._materialize_cpp_cia_ops)


@dataclass
class _Compiled:
    prepared: Callable[..., Any] | None
    slots: list[Slot]
    left_out: dict[str, Problem]


def key_of(batch: Batch) -> tuple[str, ...]:
    return tuple(call.key for call in batch)


class Compiler:
    def __init__(self, function: RuntimeFunction, cache: Cache | None) -> None:
        self._function = function
        self._cache = cache
        self._exported: Exported
        self._compiled: dict[tuple[str, ...], _Compiled] = {}
        self._stand_ins: dict[Slot, list[Any]] = {}

    def forget(self) -> None:
        self._compiled.clear()
        self._stand_ins.clear()

    def export(self, batch: Batch) -> None:
        """A step of its own, so that a death here is not taken for the compiler's."""
        if self._cache and (cached := self._cache.get(key_of(batch))):
            self._compiled[key_of(batch)] = cached
        else:
            self._exported = export_calls(batch)

    def compile(self, batch: Batch) -> dict[str, str | Problem]:
        """Each call's kind of kernel, or why it was left out."""
        key = key_of(batch)
        if key not in self._compiled:
            program = self._exported.program
            try:
                prepared = None if program is None else self._function.prepare(program)
            except Exception as error:
                raise of_compiling(error) from None
            self._compiled[key] = _Compiled(prepared, self._exported.slots, self._exported.left_out)
            if self._cache:
                self._cache.put(key, self._compiled[key])
        compiled, calls = self._compiled[key], {call.key: call for call in batch}
        for slot in compiled.slots:
            smallest = min(slot.shapes, key=elements_in)
            self._stand_ins[slot] = calls[slot.key].samples[smallest].loaded()
        kernel_of = self._function.kernel_of
        kernels = {slot.key: kernel_of(compiled.prepared, slot.nodes) for slot in compiled.slots}
        return {**kernels, **compiled.left_out}

    def try_out(self, batch: tuple[str, ...]) -> None:
        """A call that fails on its sample would fail the runs of all the others."""
        if self._compiled[batch].slots:
            self._results(self._compiled[batch], {})

    def run(self, batch: tuple[str, ...], call: str, tensors: Tensors) -> bytes:
        """The call's results, and its tensors if it has changed one. They are pickled."""
        compiled = self._compiled[batch]
        slot = next(s for s in compiled.slots if s.key == call and tensors.shapes in s.shapes)
        given = tensors.loaded()
        results = self._results(compiled, {slot: given})[slot]
        # A result may be a view of memory that the other calls' results share.
        results = tree_map_only(torch.Tensor, lambda one: one.detach().clone(), results)
        are_untouched = all(map(_have_the_same_bytes, given, tensors.loaded()))
        return pickle.dumps((results, [] if are_untouched else given))

    def _results(self, compiled: _Compiled, given: dict[Slot, list[Any]]) -> dict[Slot, list[Any]]:
        inputs = [one for slot in compiled.slots for one in given.get(slot, self._stand_ins[slot])]
        assert compiled.prepared is not None
        try:
            outputs = tree_leaves(compiled.prepared(*inputs))
        except Exception as error:
            raise of_running(error) from None
        _require_all_outputs(outputs, compiled.slots)
        rest = iter(outputs)
        return {slot: slot.results_from(rest) for slot in compiled.slots}


def _require_all_outputs(outputs: Sequence[Any], slots: Sequence[Slot]) -> None:
    wanted = sum(one is not None for slot in slots for one in tree_leaves(slot.outline))
    if len(outputs) != wanted:
        raise Problem("type", f"it gives {len(outputs)} results, and the program has {wanted}")
    for one in outputs:
        if not isinstance(one, torch.Tensor | int | float | complex | None):
            raise Problem("type", f"a result is of type {type(one).__name__}")


def _have_the_same_bytes(one: Any, other: Any) -> bool:
    def bytes_of(tensor: Any) -> Any:
        return torch.empty(0, dtype=torch.uint8, device=tensor.device).set_(
            tensor.untyped_storage()
        )

    return bool(one.shape == other.shape and bytes_of(one).equal(bytes_of(other)))
