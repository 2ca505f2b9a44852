"""Puts many calls in one program, and splits a program that fails."""

import gc
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from srgen.harness.runtime import Runtime
from srgen.runtimes.exported.cache import Cache
from srgen.runtimes.exported.calls import Call, Tensors, elements_in
from srgen.runtimes.exported.compiling import Batch, Compiler, key_of
from srgen.runtimes.exported.functions import RuntimeFunction, find_function
from srgen.runtimes.exported.isolation import Died, Isolated
from srgen.runtimes.exported.problems import UNEXPORTABLE, Problem

_MOST_CALLS = 80  # the compilers' time grows faster than a program does
_SHARE_OF_TIME_FOR_A_BATCH = 0.25  # a slow one is only split, which changes no verdict
_SPLIT = "split"


@dataclass(frozen=True)
class Limits:
    seconds_to_compile: float
    seconds_to_run: float


@dataclass(frozen=True)
class _Place:
    batch: Batch
    kernel: str


class Batches:
    """Those of one op at a time."""

    def __init__(self, limits: Limits, cache_folder: Path | None, libraries: Sequence[Path]):
        self._limits = limits
        self._cache_folder = cache_folder
        self._libraries = libraries
        self._cache: Cache | None = None
        self._function: RuntimeFunction
        self._compiler = Isolated(lambda: Compiler(self._function, self._cache))
        self._op = ("", "")
        self._expected: dict[str, Call] = {}
        self._places: dict[str, _Place | Problem] = {}
        self._places_alone: dict[str, _Place | Problem] = {}
        self._loaded: dict[tuple[str, ...], dict[str, str | Problem]] = {}

    def open(self, name: str) -> Runtime:
        self._function = find_function(name)
        if self._cache_folder and (packages := self._function.cache_depends_on):
            self._cache = Cache(self._cache_folder / name, packages, self._libraries)
        gc.freeze()
        return self._function.runtime

    def expect(self, calls: Sequence[Call]) -> None:
        if calls[0].op != self._op:
            self._turn_to(calls[0].op)
        for call in calls:
            if call.key not in self._places:
                self._expected.setdefault(call.key, call)

    def run(
        self, runs: Sequence[tuple[Call, Tensors]], is_alone: bool
    ) -> tuple[str, list[bytes | Problem]]:
        """The kind of kernel that serves the largest run, and what each run gives."""
        self.expect([call for call, _ in runs])
        places = self._places_alone if is_alone else self._places
        if is_alone:
            for call, _ in runs:
                if call.key not in places:
                    self._place((call,), places)
        else:
            calls, self._expected = sorted(self._expected.values(), key=_family_of), {}
            is_cheap = self._function.small_programs_are_cheap
            for _, group in groupby(calls, lambda call: is_cheap and _oddity_of(call)):
                alike = list(group)
                for batch in _in_parts(alike, -(-len(alike) // _MOST_CALLS)):
                    self._place(batch, places)
        found = [places[call.key] for call, _ in runs]
        kernels = {
            elements_in(tensors.shapes): place.kernel
            for place, (_, tensors) in zip(found, runs, strict=True)
            if isinstance(place, _Place)
        }
        kernel = kernels[max(kernels)] if kernels else ""  # a delegate may pass over an empty run
        return kernel, [self._run(place, *run) for place, run in zip(found, runs, strict=True)]

    def _turn_to(self, op: tuple[str, str]) -> None:
        if self._loaded:
            self._compiler.ask("forget")
        self._op = op
        for held in (self._expected, self._places, self._places_alone, self._loaded):
            held.clear()

    def _place(self, batch: Batch, places: dict[str, _Place | Problem]) -> None:
        key = key_of(batch)
        is_known_to_fail = len(batch) > 1 and self._cache and self._cache.get((_SPLIT, key))
        try:
            outcomes = None if is_known_to_fail else self._load(batch, is_on_trial=True)
            if outcomes and len(batch) > 1:
                self._ask_runtime("try_out", key)
        except Problem as problem:
            outcomes = {key[0]: problem} if len(batch) == 1 else None
        if outcomes is None:
            if self._cache:
                self._cache.put((_SPLIT, key), True)
            for part in self._parts_of(batch, places):
                self._place(part, places)
            return
        for call, outcome in outcomes.items():
            places[call] = outcome if isinstance(outcome, Problem) else _Place(batch, outcome)

    def _parts_of(self, batch: Batch, places: dict[str, _Place | Problem]) -> list[Batch]:
        """If its first call fails even alone, so do most, and halving would only repeat that."""
        if not self._function.small_programs_are_cheap or len(batch) == 2:
            return _split(batch)
        first, *rest = batch
        self._place((first,), places)
        outcome = self._run(places[first.key], first, next(iter(first.samples.values())))
        return [(call,) for call in rest] if isinstance(outcome, Problem) else _split(tuple(rest))

    def _load(self, batch: Batch, is_on_trial: bool = False) -> dict[str, str | Problem]:
        key, seconds = key_of(batch), self._limits.seconds_to_compile
        if is_on_trial and len(batch) > 1:
            seconds *= _SHARE_OF_TIME_FOR_A_BATCH
        if key not in self._loaded:
            try:
                self._ask("export", batch, seconds=seconds)
            except Died as death:
                raise Problem(UNEXPORTABLE, f"it cannot be exported: export {death}") from None
            try:
                self._loaded[key] = self._ask("compile", batch, seconds=seconds)
            except Died as death:
                raise death.as_problem(is_compiling=True) from None
        return self._loaded[key]

    def _run(self, place: _Place | Problem, call: Call, tensors: Tensors) -> bytes | Problem:
        if isinstance(place, Problem):
            return place
        try:
            self._load(place.batch)  # again, after a death
            return bytes(self._ask_runtime("run", key_of(place.batch), call.key, tensors))
        except Problem as problem:
            return problem

    def _ask_runtime(self, method: str, *arguments: object) -> Any:
        try:
            return self._ask(method, *arguments, seconds=self._limits.seconds_to_run)
        except Died as death:
            raise death.as_problem(is_compiling=False) from None

    def _ask(self, method: str, *arguments: object, seconds: float) -> Any:
        try:
            return self._compiler.ask(method, *arguments, seconds=seconds)
        except Died:
            self._loaded.clear()
            raise


def _oddity_of(call: Call) -> tuple[bool, ...]:
    """Runtimes often decline these, and one such call would make all its batch compile twice."""
    is_complex = any(one.dtype.is_complex for one in call.inputs)
    return is_complex, any(one.is_channels_last for one in call.inputs)


def _family_of(call: Call) -> tuple[bool, ...]:
    """Calls that a runtime fails on are mostly alike in these."""
    dtypes = {one.dtype for one in call.inputs}
    return (
        *_oddity_of(call),
        len(dtypes) > 1,
        not any(one.is_floating_point for one in dtypes),
        any(0 in shape for shapes in call.samples for shape in shapes),
    )


def _split(batch: Batch) -> list[Batch]:
    families = [tuple(calls) for _, calls in groupby(batch, _family_of)]
    return families if len(families) > 1 else _in_parts(batch, 2)


def _in_parts(calls: Sequence[Call], parts: int) -> list[Batch]:
    size = len(calls)
    return [tuple(calls[size * i // parts : size * (i + 1) // parts]) for i in range(parts)]
