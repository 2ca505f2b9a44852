"""Looks for a failing case of each op, and shrinks it."""

import itertools
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis.errors import NoSuchExample
from hypothesis.strategies import SearchStrategy

from srgen.fuzz.worker import Worker
from srgen.harness.build import Progress
from srgen.harness.results import CaseResult, OpResult, Rejection, Status
from srgen.strategies import cases

_SECONDS_TO_SHRINK = 60  # each step towards a smaller hang costs a whole time-out
_USUAL_CASES_A_SECOND = 200
_STATUS_BY_KIND = {"crash": Status.CRASHED, "timeout": Status.TIMEOUT}


@dataclass
class _Hunt:
    """The search for one op's failure."""

    worker: Worker
    op: str
    kernel: str | None
    strategy: SearchStrategy[str]
    counts: Counter[str] = field(default_factory=Counter)
    known: dict[str, CaseResult] = field(default_factory=dict)  # one example of each
    failure: CaseResult | None = None
    seconds: float = 0
    has_compared: bool = False  # a drawn case
    rejections: list[Rejection] = field(default_factory=list)
    declines: list[Rejection] = field(default_factory=list)

    @property
    def has_answer(self) -> bool:
        return self.has_compared or self.failure is not None

    def start_from(self, base: OpResult) -> None:
        """No draw need come near the base case, so its failure is kept."""
        for result in base.cases:
            if result.outcome in ("failed", "known"):
                self._record(result)

    def search(self, examples: int, random: Random, deadline: float) -> None:
        start = time.monotonic()
        if self.failure:
            deadline = start + _SECONDS_TO_SHRINK
        seen: dict[str, CaseResult] = {}  # an answer may not change while Hypothesis shrinks

        def fails(case: str) -> bool:
            nonlocal deadline
            if case not in seen:
                # An op whose turn has begun gets its answer, however slow the machine.
                if time.monotonic() > deadline and self.has_answer:
                    return False
                had_failed = self.failure is not None
                seen[case] = self._check(case)
                if self.failure and not had_failed:
                    deadline = time.monotonic() + _SECONDS_TO_SHRINK
            result = seen[case]
            # Holding to the first kind keeps it from sliding to another fault.
            return result.outcome == "failed" and result.kind == (self.failure or result).kind

        rules = settings(
            max_examples=examples,
            database=None,
            derandomize=False,
            phases=(Phase.generate, Phase.shrink),
            suppress_health_check=list(HealthCheck),
            deadline=None,
            verbosity=Verbosity.quiet,
        )
        with suppress(NoSuchExample):
            self.failure = seen[find(self.strategy, fails, settings=rules, random=random)]
        self.seconds += time.monotonic() - start

    def _check(self, case: str) -> CaseResult:
        result = self.worker.check(self.op, case)
        if result.outcome in ("rejected", "declined"):
            if self.failure is None:
                refusals = self.declines if result.outcome == "declined" else self.rejections
                refusals.append(Rejection(result.message, example=case))
        else:
            self.has_compared = True
        self._record(result)
        return result

    def _record(self, result: CaseResult) -> None:
        if self.failure is None:  # the steps of shrinking are not counted
            self.counts[result.outcome] += 1
            if result.outcome == "failed":
                self.failure = result
        if result.outcome == "known":
            self.known.setdefault(result.divergence, result)

    def result(self) -> OpResult:
        status = Status.KNOWN if self.known else Status.PASSED
        reason = None
        if self.failure:
            status = _STATUS_BY_KIND.get(self.failure.kind.removeprefix("eager_"), Status.FAILED)
        elif not self.has_compared and self.declines:
            status, reason = Status.SKIPPED, f"the runtime declines it: {self.declines[0].reason}"
        elif not self.has_compared and self.rejections:
            status = Status.SKIPPED
            last = self.rejections[-1]
            reason = f"every drawn case was rejected, as in {last.example}: {last.reason}"
        shown = (*self.known.values(), *([self.failure] if self.failure else []))
        return OpResult(
            self.op,
            status,
            reason,
            self.kernel,
            self.seconds,
            self.counts,
            shown,
            rejections=tuple(self.rejections),
            declines=tuple(self.declines),
        )


def fuzz_ops(
    worker: Worker,
    ops: Sequence[str],
    examples: int,
    seconds: float | None,
    seed: int,
    progress: Progress,
    results: dict[str, OpResult],
    max_failures: int | None = None,
) -> None:
    """Draw `examples` cases for each op or, given `seconds`, go round the ops for that long.

    `results` is kept up to date, for a run that is interrupted.
    """
    random = Random(seed)
    start = time.monotonic()
    deadline = float("inf") if seconds is None else start + seconds
    if seconds is not None:
        examples = min(max(int(seconds * _USUAL_CASES_A_SECOND / max(len(ops), 1) / 2), 20), 300)
    hunts: dict[str, _Hunt] = {}
    settled: set[str] = set()
    why = "the time ran out"
    order = random.sample(list(ops), len(ops))
    for done, op in enumerate(order if seconds is None else itertools.cycle(order)):
        now = time.monotonic()
        has_answer = done >= len(ops) or any(hunt.has_answer for hunt in hunts.values())
        if (now > deadline and has_answer) or len(settled) == len(ops):
            break
        progress(
            "Fuzzing", *((done, len(ops)) if seconds is None else (int(now - start), int(seconds)))
        )
        if op in settled:
            continue
        if op not in hunts:
            base = worker.result(op, "base")
            is_untestable = base.status in (Status.SKIPPED, Status.INVALID) or not base.cases
            if is_untestable and not base.declines:  # it may take another dtype
                results[op] = base
                settled.add(op)
                continue
            hunts[op] = _Hunt(worker, op, base.kernel, cases(worker.variations(op)))
            hunts[op].start_from(base)
        try:
            hunts[op].search(examples, random, deadline)
        finally:
            if hunts[op].counts:
                results[op] = hunts[op].result()
        if hunts[op].failure:
            settled.add(op)
            if sum(bool(hunt.failure) for hunt in hunts.values()) == max_failures:
                why = "--max-failures ended the search"
                break
    for op in set(ops) - hunts.keys() - settled:
        results[op] = OpResult(op, Status.SKIPPED, f"{why} before its turn")
