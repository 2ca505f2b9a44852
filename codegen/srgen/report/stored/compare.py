"""What changed since earlier results. `test --baseline` and `report --compare` both judge by it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from srgen.bench import SHIFT_THRESHOLD
from srgen.bench.baseline import Shift, find_shifts
from srgen.bench.measurements import Measurements
from srgen.errors import SrgenError
from srgen.harness.results import CaseResult, Change, OpResult, Results, Status
from srgen.report.stored.merge import Build

_FATAL = ("crash", "timeout", "overflow")  # which of them a stray access gives is a matter of luck


class Movement(StrEnum):
    BROKE = "broke"
    FIXED = "fixed"
    UNTRIED = "failing but not run before"
    WORSE = "failing in a worse way"
    UNCOMPARED = "passed before but not compared now"
    LOST = "no longer tested"
    GAINED = "newly tested"
    KERNEL = "changed kernel"
    DROPPED = "failed before but not run now"


_ALWAYS_WORSE = (Movement.BROKE, Movement.UNTRIED, Movement.WORSE, Movement.UNCOMPARED)


@dataclass(frozen=True)
class Comparison:
    after: Build  # with its changes
    shifts: list[tuple[str, Shift]] | None  # each with the label of its benchmarks
    warnings: list[str]


def compare(before: Build, after: Build) -> Comparison:
    """Only results with the same label are held against each other."""
    old, new = ({part.label for part in build.parts} for build in (before, after))
    if not old & new:
        raise SrgenError(
            f"nothing to compare: torch {before.torch} ran on {'; '.join(sorted(old))}"
            f" and torch {after.torch} on {'; '.join(sorted(new))}"
        )
    warnings = [
        f"only torch {build.torch} ran on {label}, so that run is not compared"
        for build, labels in ((before, old - new), (after, new - old))
        for label in sorted(labels)
    ]
    baselines, suites = {one.label: one for one in before.suites}, []
    for suite in after.suites:
        if baseline := baselines.get(suite.label):
            suites.append(held_to(baseline, suite))
            warnings += blind_spots(baseline, suite)
        else:
            suites.append(replace(suite, baseline_torch=None, changes=()))
    shifts = [*_shifts(before, after)] if before.benchmarks and after.benchmarks else None
    return Comparison(replace(after, suites=suites), shifts, warnings)


def held_to(baseline: Results, results: Results) -> Results:
    """The results with their changes, which then decide whether they are fine."""
    old, new = ({one.op: one for one in suite.subjects} for suite in (baseline, results))
    # An op that is absent is lost only if it was asked for.
    asks_for_all = results.selection is not None and results.selection in ((), baseline.selection)
    changes = [
        change
        for name in sorted(old | new if asks_for_all else new)
        for change in _Pair(name, old.get(name), new.get(name), results).changes()
    ]
    return replace(results, baseline_torch=baseline.torch, changes=tuple(changes))


def blind_spots(baseline: Results, results: Results) -> Iterator[str]:
    tested = {one.op for one in results.subjects if _was_tested(one)}
    shared = [one for one in baseline.subjects if one.op in tested and _was_tested(one)]
    if not shared and not results.may_be_empty:
        yield f"the old and the new results have no tested op in common ({results.label})"
    if any(one.passed_cases is None for one in shared):
        yield "the old results do not name their passes, so a case that is gone cannot be seen"


@dataclass(frozen=True)
class _Pair:
    """One op's results. The suite is that of the new one."""

    op: str
    old: OpResult | None
    new: OpResult | None
    suite: Results

    def changes(self) -> Iterator[Change]:
        old, new = self.old, self.new
        if not new or not _was_tested(new):
            if old and _was_tested(old):
                yield replace(self._change(Movement.LOST), is_worse=self._had_a_pass(old))
        elif not old or not _was_tested(old):
            failed = [one for one in _failures(new).values() if one.outcome == "failed"]
            is_failing = failed or new.ended_early
            yield self._change(Movement.UNTRIED if is_failing else Movement.GAINED, failed)
        else:
            yield from self._of_the_whole(old, new)
            yield from self._of_cases(old, new)

    def _had_a_pass(self, old: OpResult) -> bool:
        if self.suite.only_case and old.passed_cases is not None:
            return self.suite.only_case in _passes(old)
        return old.counts["passed"] > 0

    def _of_the_whole(self, old: OpResult, new: OpResult) -> Iterator[Change]:
        if new.ended_early and not old.ended_early:
            yield self._change(Movement.BROKE)
        elif new.ended_early and old.status is Status.INVALID and new.status is not old.status:
            yield self._change(Movement.WORSE)
        elif old.ended_early and new.counts["passed"] and not new.ended_early:
            yield self._change(Movement.FIXED)
        if old.kernel and new.kernel and old.kernel != new.kernel:
            yield replace(self._change(Movement.KERNEL), before=old.kernel, after=new.kernel)

    def _of_cases(self, old: OpResult, new: OpResult) -> Iterator[Change]:
        failed_then, failed_now = _failures(old), _failures(new)
        passed_then, passed_now = _passes(old), _passes(new)
        moved: dict[Movement, list[CaseResult]] = {}
        for case, now in failed_now.items():
            if case in passed_then:
                moved.setdefault(Movement.BROKE, []).append(now)
            elif case not in failed_then and now.outcome == "failed":
                moved.setdefault(Movement.UNTRIED, []).append(now)
            elif case in failed_then and _is_worse(failed_then[case], now):
                moved.setdefault(Movement.WORSE, []).append(now)
        for case, then in failed_then.items():
            if case not in failed_now and self.suite.only_case in (None, case):
                movement = Movement.FIXED if case in passed_now else Movement.DROPPED
                moved.setdefault(movement, []).append(then)
        yield from (self._change(movement, cases) for movement, cases in moved.items())
        if new.passed_cases is not None and not new.ended_early:
            gone = self._due(passed_then, passed_now) - passed_now - failed_now.keys()
            if gone:
                yield replace(self._change(Movement.UNCOMPARED), cases=tuple(sorted(gone)))

    def _due(self, passed_then: set[str], passed_now: set[str]) -> set[str]:
        """The passes that should have come again. Pairs are drawn from the terms that pass."""
        if self.suite.only_case:
            return passed_then & {self.suite.only_case}
        then, now = ({one for one in ids if "," not in one} for ids in (passed_then, passed_now))
        return then if then != now and self.suite.layout == "strided" else passed_then

    def _change(self, movement: Movement, cases: Sequence[CaseResult] = ()) -> Change:
        subject = self.new or self.old
        assert subject
        return Change(
            self.op,
            movement,
            is_worse=movement in _ALWAYS_WORSE,
            before=self.old.status if self.old else "absent",
            after=self.new.status if self.new else "absent",
            cases=tuple(one.case for one in cases),
            message=cases[0].message if cases else (self.new and self.new.reason) or "",
            rerun=cases[0].rerun if cases else subject.rerun,
        )


def _was_tested(op: OpResult) -> bool:
    return op.status is not Status.SKIPPED


def _passes(op: OpResult) -> set[str]:
    return set((op.passed_cases or "").split())


def _failures(op: OpResult) -> dict[str, CaseResult]:
    """Listing a failure as known does not fix it, and an unexpected pass is no fault."""
    listed = (*op.with_outcome("known"), *op.with_outcome("failed"))
    return {one.case: one for one in listed if one.kind != "unexpected_pass"}


def _is_worse(then: CaseResult, now: CaseResult) -> bool:
    """Other kinds have no order: wrong values where an error was are a new fault, and so back."""
    if now.outcome == "failed" and then.outcome == "known":
        return True
    if then.kind.endswith(_FATAL) or now.kind == then.kind:
        return False
    return now.outcome == "failed" or now.kind.endswith(_FATAL)


def _shifts(before: Build, after: Build) -> Iterator[tuple[str, Shift]]:
    old_times = {one.label: one.timings for one in before.benchmarks}
    for one in after.benchmarks:
        old = old_times.get(one.label, {})
        found = find_shifts(
            old, one.timings, SHIFT_THRESHOLD, lambda _: Measurements(), one.threads
        )
        yield from ((one.label, shift) for shift in found if shift.is_certain)
