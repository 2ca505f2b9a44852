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
from srgen.harness.results import CaseResult, OpResult, Status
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

    def search(self, examples: int, random: Random, deadline: float) -> None:
        start = time.monotonic()
        seen: dict[str, CaseResult] = {}  # an answer may not change while Hypothesis shrinks

        def fails(case: str) -> bool:
            nonlocal deadline
            if case not in seen:
                if time.monotonic() > deadline:
                    return False
                seen[case] = self._check(case)
            result = seen[case]
            if result.outcome == "failed" and self.failure is None:
                self.failure = result
                deadline = time.monotonic() + _SECONDS_TO_SHRINK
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
        if self.failure is None:  # the steps of shrinking are not counted
            self.counts[result.outcome] += 1
        if result.outcome == "known":
            self.known.setdefault(result.divergence, result)
        return result

    def result(self) -> OpResult:
        status = Status.KNOWN if self.known else Status.PASSED
        if self.failure:
            status = _STATUS_BY_KIND.get(self.failure.kind, Status.FAILED)
        shown = (*self.known.values(), *([self.failure] if self.failure else []))
        return OpResult(self.op, status, None, self.kernel, self.seconds, self.counts, shown)


def fuzz_ops(
    worker: Worker,
    ops: Sequence[str],
    examples: int,
    seconds: float | None,
    seed: int,
    progress: Progress,
) -> dict[str, OpResult]:
    """Draw `examples` cases for each op or, given `seconds`, go round the ops for that long."""
    random = Random(seed)
    start = time.monotonic()
    deadline = float("inf") if seconds is None else start + seconds
    if seconds is not None:
        examples = min(max(int(seconds * _USUAL_CASES_A_SECOND / max(len(ops), 1) / 2), 20), 300)
    hunts: dict[str, _Hunt] = {}
    settled: dict[str, OpResult] = {}
    order = random.sample(list(ops), len(ops))
    for done, op in enumerate(order if seconds is None else itertools.cycle(order)):
        now = time.monotonic()
        if now > deadline or len(settled) == len(ops):
            break
        progress(
            "Fuzzing", *((done, len(ops)) if seconds is None else (int(now - start), int(seconds)))
        )
        if op in settled:
            continue
        if op not in hunts:
            base = worker.result(op, "base")
            if base.status in (Status.SKIPPED, Status.INVALID):
                settled[op] = base
                continue
            hunts[op] = _Hunt(worker, op, base.kernel, cases(worker.variations(op)))
        hunts[op].search(examples, random, deadline)
        if hunts[op].failure:
            settled[op] = hunts[op].result()
    unreached = {op: OpResult(op, Status.SKIPPED, "the time ran out before its turn") for op in ops}
    return unreached | {op: hunt.result() for op, hunt in hunts.items()} | settled
