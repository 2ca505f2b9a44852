"""The verdict on an exported model."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

from srgen.files import write_atomically
from srgen.harness.results import CaseResult, NodePlace, OpResult, ReducedProgram, Rejection, Status
from srgen.runtimes.models import blame
from srgen.runtimes.models.judging import ROUNDED, Difference, has_content, is_noise
from srgen.runtimes.models.retracing import WrongNode
from srgen.runtimes.models.trials import Trial

_NO_CONTENT = "its results are all NaN, infinite, None or empty, so they would show no fault"
_UNSTEADY = "eager is too unsteady to judge a difference by"
_RANDOM = "the model draws random numbers, so its results cannot be compared; export it in eval()"
_OF_RESULTS = ("values", "unsteady", "shape", "dtype")
_LONGEST_SOURCE = 30


@dataclass(frozen=True)
class ModelCheck:
    trial: Trial
    case: str
    small_program: Path  # where one that still fails is saved
    step: Callable[[str], None]

    def result(self, subject: str) -> OpResult:
        start, runtime = time.perf_counter(), self.trial.subject.function.runtime
        nodes = [one for one in self.trial.new_program().graph.nodes if _has_a_kernel(one)]
        self.step("Running the model in eager")
        check = replace(self, trial=replace(self.trial, nodes=[one.name for one in nodes]))
        verdict = check._verdict()
        kernels = list(zip(map(blame.op_of, nodes), check.trial.seen.kernels, strict=False))
        counts = Counter(kind for _, kind in kernels)
        fallbacks = Counter(op for op, kind in kernels if kind in runtime.fallback_kinds)
        refusal = (Rejection(verdict.message, example=self.case),)
        statuses = {"rejected": Status.INVALID, "declined": Status.SKIPPED}
        return OpResult(
            subject,
            statuses.get(verdict.outcome) or Status(verdict.outcome),
            reason=verdict.message if verdict.outcome in statuses else None,
            kernel=next((one.name for one in runtime.kernel_kinds if counts[one.name]), None),
            seconds=time.perf_counter() - start,
            counts=Counter([verdict.outcome]),
            cases=(verdict,),
            rejections=refusal if verdict.outcome == "rejected" else (),
            declines=refusal if verdict.outcome == "declined" else (),
            runtime=runtime,
            node_counts={one.name: counts[one.name] for one in runtime.kernel_kinds}
            if kernels
            else None,
            fallback_ops=dict(fallbacks.most_common()),
        )

    def _verdict(self) -> CaseResult:
        trial, generator = self.trial, torch.get_rng_state()
        runs = zip(trial.expected, trial.runs, strict=True)
        if not torch.get_rng_state().equal(generator):
            return self._case("rejected", _RANDOM)
        is_telling = any(has_content(seen[: len(seen) - len(run.tensors)]) for seen, run in runs)
        self.step(f"Compiling and running it on {trial.subject.function.runtime.title}")
        if trial.difference is None:
            return self._case("passed") if is_telling else self._case("rejected", _NO_CONTENT)
        run, difference = trial.difference
        if difference.kind == "declined":
            return self._case("declined", difference.message)
        if difference.kind == ROUNDED:
            return self._allowed("it is within eager's own error against float64", run, difference)
        self.step("Looking for the first wrong node")
        so_far = Trial(trial.subject, trial.new_program, trial.runs[: run + 1])
        try:
            excused = self._excused(run, difference) if difference.kind in _OF_RESULTS else None
        except WrongNode as wrong:
            return self._failure(so_far, difference, wrong.name)
        return excused or self._failure(so_far, difference, blame.earliest_failing_end(so_far))

    def _excused(self, run: int, difference: Difference) -> CaseResult | None:
        """If each node is right for its inputs, and that explains the results. Raises WrongNode."""
        trial = self.trial
        retraced = None if trial.seen.problem else blame.retraced(trial)
        left = trial.difference_from(retraced) if retraced else trial.difference
        if left is None or left[1].kind == ROUNDED:
            if not is_noise(trial.seen.runs[run], trial.expected[run], trial.precise[run]):
                return self._allowed("each node is right for the inputs it got", run, difference)
        elif left[1].is_a_failure:
            return None
        return self._case("rejected", f"{_UNSTEADY}: {self._located(run, difference)}")

    def _failure(self, trial: Trial, difference: Difference, node: str | None) -> CaseResult:
        kind = difference.kind if difference.is_a_failure else "values"
        message = self._located(len(trial.runs) - 1, difference)
        failure = CaseResult(self.case, "failed", kind, message, owner="runtime")
        if node is None:
            return failure
        place = blame.place_of(trial.new_program(), node)
        failure = replace(failure, node=place, message=f"{message}\n{_sentence_about(place)}")
        self.step("Cutting out a small program")
        small = blame.small_failing_trial(trial, node)
        return replace(failure, reduced=self._saved(small) if small else None)

    def _saved(self, trial: Trial) -> ReducedProgram:
        program, file = trial.new_program(), self.small_program
        write_atomically(file, b"")
        torch.export.save(program, file)
        torch.save([tuple(run) for run in trial.runs], file.with_suffix(".inputs.pt"))
        code = program.graph_module.code.strip().splitlines()
        lines = [line.partition(";  ")[0] for line in code]
        if len(lines) > _LONGEST_SOURCE:
            lines = [
                f"# {len(lines) - _LONGEST_SOURCE} lines come first",
                *lines[-_LONGEST_SOURCE:],
            ]
        return ReducedProgram("\n".join(lines))

    def _located(self, run: int, difference: Difference) -> str:
        is_of_a_run = not difference.kind.startswith("compiler")
        return f"run {run + 1} of {len(self.trial.runs)}: " * is_of_a_run + difference.message

    def _case(self, outcome: str, message: str = "") -> CaseResult:
        return CaseResult(self.case, outcome, "", message)

    def _allowed(self, why: str, run: int, difference: Difference) -> CaseResult:
        return replace(self._case("passed"), allowance=f"{why} ({self._located(run, difference)})")


def _has_a_kernel(node: Any) -> bool:
    return isinstance(node.target, torch._ops.OperatorBase) and not isinstance(
        node.meta.get("val"), torch.SymInt | None
    )


def _sentence_about(node: NodePlace) -> str:
    parts = [("in", node.module), ("at", node.source)]
    where = "".join(f" {word} {part}" for word, part in parts if part)
    code = f": {node.code}" if node.code else ""
    return f"The first wrong node is {node.op}({', '.join(node.inputs)}){where}{code}"
