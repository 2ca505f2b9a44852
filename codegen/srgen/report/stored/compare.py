"""What changed from one torch build to another."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from srgen.bench import SHIFT_THRESHOLD
from srgen.bench.baseline import Shift, find_shifts
from srgen.bench.measurements import Measurements
from srgen.errors import SrgenError
from srgen.harness.results import CaseResult, OpResult, Status
from srgen.report.stored.merge import Build


class Movement(StrEnum):
    BROKE = "broke"
    FIXED = "fixed"
    LOST = "no longer tested"
    GAINED = "newly tested"
    KERNEL = "changed kernel"
    UNTRIED = "failing but not run before"
    DROPPED = "failed before but not run now"


@dataclass(frozen=True)
class Change:
    movement: Movement
    op: str
    suite: str
    before: OpResult | None
    after: OpResult | None
    cases: list[CaseResult] = field(default_factory=list)  # those that moved


@dataclass(frozen=True)
class Comparison:
    before: Build
    after: Build
    changes: list[Change]
    shifts: list[tuple[str, Shift]]  # each with the label of its benchmarks
    unpaired: list[str]

    def that(self, movement: Movement) -> list[Change]:
        return [change for change in self.changes if change.movement is movement]


def compare(before: Build, after: Build) -> Comparison:
    """Only results with the same label are held against each other."""
    if not _labels(before) & _labels(after):
        raise SrgenError(
            f"nothing to compare: torch {before.torch} ran on {'; '.join(sorted(_labels(before)))}"
            f" and torch {after.torch} on {'; '.join(sorted(_labels(after)))}"
        )
    old_suites = {suite.label: {op.op: op for op in suite.subjects} for suite in before.suites}
    changes: list[Change] = []
    for suite in after.suites:
        if (old := old_suites.get(suite.label)) is not None:
            new = {op.op: op for op in suite.subjects}
            for name in sorted(old | new):
                changes += _changes(name, suite.label, old.get(name), new.get(name))
    old_times = {one.label: one.timings for one in before.benchmarks}
    shifts = [
        (one.label, shift)
        for one in after.benchmarks
        for shift in find_shifts(
            old_times.get(one.label, {}),
            one.timings,
            SHIFT_THRESHOLD,
            lambda _: Measurements(),
            one.threads,
        )
        if shift.is_certain
    ]
    unpaired = [
        f"only torch {build.torch} ran on {label}, so that run is not compared"
        for build, other in ((before, after), (after, before))
        for label in sorted(_labels(build) - _labels(other))
    ]
    return Comparison(before, after, changes, shifts, unpaired)


def _labels(build: Build) -> set[str]:
    return {suite.label for suite in build.suites} | {one.label for one in build.benchmarks}


def _changes(
    name: str, suite: str, before: OpResult | None, after: OpResult | None
) -> Iterator[Change]:
    old, new = (op if op and op.status is not Status.SKIPPED else None for op in (before, after))
    if not old or not new:
        if old or new:
            yield Change(Movement.LOST if old else Movement.GAINED, name, suite, before, after)
        return
    broke, untried = _only_in(new, old)
    fixed, dropped = _only_in(old, new)
    if broke or (new.ended_early and not old.ended_early):
        yield Change(Movement.BROKE, name, suite, old, new, broke)
    if fixed or (old.ended_early and new.counts["passed"] and not new.ended_early):
        yield Change(Movement.FIXED, name, suite, old, new, fixed)
    if untried:
        yield Change(Movement.UNTRIED, name, suite, old, new, untried)
    if dropped:
        yield Change(Movement.DROPPED, name, suite, old, new, dropped)
    if old.kernel and new.kernel and old.kernel != new.kernel:
        yield Change(Movement.KERNEL, name, suite, old, new)


def _failures(op: OpResult) -> list[CaseResult]:
    """Listing a failure as known does not fix it, and an unexpected pass is no fault."""
    return [one for one in op.with_outcome("failed", "known") if one.kind != "unexpected_pass"]


def _only_in(op: OpResult, other: OpResult) -> tuple[list[CaseResult], list[CaseResult]]:
    """The failures that `other` lacks: those whose case it passed, and the rest."""
    shared = {failure.case for failure in _failures(other)}
    own = [failure for failure in _failures(op) if failure.case not in shared]
    passing = set((other.passed_cases or "").split())
    return (
        [failure for failure in own if failure.case in passing],
        [failure for failure in own if failure.case not in passing],
    )
