"""Holds a runtime to eager on one program and its runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import torch
from torch.utils._pytree import tree_leaves, tree_map_only

from srgen.errors import SrgenError
from srgen.runtimes.exported.batches import Limits
from srgen.runtimes.exported.cache import Cache
from srgen.runtimes.exported.functions import RuntimeFunction
from srgen.runtimes.exported.isolation import Died, Isolated
from srgen.runtimes.exported.problems import Problem, in_one_line, of_compiling, of_running
from srgen.runtimes.models.judging import ROUNDED, Difference, InFloat64, worst_difference
from srgen.runtimes.models.loading import Run

NewProgram = Callable[[], Any]
Observation = list[Any]  # a run's results, and then its tensors as it left them


@dataclass(frozen=True)
class Subject:
    """A runtime, and how it is run."""

    function: RuntimeFunction
    limits: Limits
    cache: Cache | None

    def prepared(self, new_program: NewProgram, key: object = None) -> Any:
        """It is cached if it has a key."""
        cache = self.cache if key else None
        if cache and (cached := cache.get(key)):
            return cached
        program = new_program()
        try:
            prepared = self.function.prepare(program)
        except Exception as error:
            raise of_compiling(error) from None
        if cache:
            cache.put(key, prepared)
        return prepared


def observe(call: Callable[..., Any], run: Run) -> Observation:
    given = run.replica()
    with torch.no_grad():
        results = tree_leaves(call(*given.arguments, **given.keywords))
    return [*tree_map_only(torch.Tensor, lambda one: one.detach().clone(), results), *given.tensors]


@dataclass
class _Compiled:
    subject: Subject
    new_program: NewProgram
    prepared: Any = None

    def compile(self, key: object, nodes: Sequence[str]) -> list[str]:
        self.prepared = self.subject.prepared(self.new_program, key)
        return [self.subject.function.kernel_of(self.prepared, [node]) for node in nodes]

    def run(self, run: Run) -> Observation:
        try:
            return observe(self.prepared, run)
        except Exception as error:
            raise of_running(error) from None


@dataclass
class OnTheRuntime:
    runs: list[Observation] = field(default_factory=list)  # those before any problem
    kernels: list[str] = field(default_factory=list)
    problem: Problem | None = None


@dataclass(frozen=True)
class Trial:
    subject: Subject
    new_program: NewProgram
    runs: Sequence[Run]
    key: object = None
    nodes: Sequence[str] = ()  # whose kinds of kernel are wanted

    @cached_property
    def expected(self) -> list[Observation]:
        module, observations = self.new_program().module(), []
        for number, run in enumerate(self.runs, 1):
            try:
                observations.append(observe(module, run))
            except Exception as error:
                raise SrgenError(f"eager refuses run {number}: {in_one_line(error)}") from None
        return observations

    @cached_property
    def precise(self) -> list[Observation]:
        with torch.no_grad():
            return list(map(InFloat64(self.new_program()).observe, self.runs))

    @cached_property
    def seen(self) -> OnTheRuntime:
        process, seen = Isolated(lambda: _Compiled(self.subject, self.new_program)), OnTheRuntime()
        limits, is_compiling = self.subject.limits, True
        try:
            seen.kernels = process.ask(
                "compile", self.key, self.nodes, seconds=limits.seconds_to_compile
            )
            is_compiling = False
            for run in self.runs:
                seen.runs.append(process.ask("run", run, seconds=limits.seconds_to_run))
        except Died as death:
            seen.problem = death.as_problem(is_compiling)
        except Problem as problem:
            seen.problem = problem
        finally:
            process.stop()
        return seen

    @cached_property
    def difference(self) -> tuple[int, Difference] | None:
        """The first failure, or else what needed the most leniency, with its run."""
        return self.difference_from(self.expected)

    def difference_from(self, expected: Sequence[Observation]) -> tuple[int, Difference] | None:
        found = [
            (run, difference)
            for run, pair in enumerate(zip(self.seen.runs, expected, strict=False))
            if (difference := self._difference_in(run, *pair))
        ]
        if problem := self.seen.problem:
            found.append((len(self.seen.runs), Difference(problem.ending, problem.message)))
        return min(
            found, key=lambda one: (not one[1].is_a_failure, one[1].kind == ROUNDED), default=None
        )

    @property
    def fails(self) -> bool:
        is_declined = self.seen.problem and not self.seen.problem.is_a_failure
        return bool(not is_declined and self.difference and self.difference[1].is_a_failure)

    def _difference_in(
        self, run: int, actual: Observation, expected: Observation
    ) -> Difference | None:
        results = len(expected) - len(self.runs[run].tensors)
        if surplus := len(actual) - len(expected):
            return Difference("type", f"it gives {results + surplus} results, and not {results}")
        if not (found := worst_difference(actual, expected, lambda: self.precise[run])):
            return None
        index, (kind, message) = found
        place = f"result {index}" if results > 1 else "result"
        place = place if index < results else f"input tensor {index - results} after the run"
        return Difference(kind, f"{place}: {message}")
