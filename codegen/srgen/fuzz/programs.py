"""Has workers draw whole programs, and groups the failures by their likely cause."""

import itertools
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace

from srgen.fuzz.worker import Worker, start_worker
from srgen.harness.build import Progress
from srgen.harness.protocol import parse_answer, parse_result, request_line, test_request
from srgen.harness.results import CaseResult, OpResult, Rejection, Status, worst_of
from srgen.harness.run import RunOptions
from srgen.plan.plans import PROGRAM_MARK

_NAME = "drawn"
DRAWN = PROGRAM_MARK + _NAME
_SECONDS_BETWEEN_UPDATES = 0.2


@dataclass(frozen=True)
class Drawing:
    """Program number I depends on these, the seed and I alone."""

    ops: Sequence[str]
    nodes: int


@dataclass(frozen=True)
class Quota:
    indices: range
    seconds: float | None = None
    failures: int | None = None  # it ends at so many


@dataclass
class Tally:
    """What the programs so far have shown."""

    counts: Counter[str] = field(default_factory=Counter)
    statuses: set[Status] = field(default_factory=set)
    steered: Counter[str] = field(default_factory=Counter)
    rejections: list[Rejection] = field(default_factory=list)
    groups: dict[object, list[CaseResult]] = field(default_factory=dict)
    rounded: list[CaseResult] = field(default_factory=list)  # passes that needed the allowance
    seconds: float = 0

    def add(self, result: OpResult) -> CaseResult | None:
        """Gives its failure if that is the first of a group."""
        first = None
        self.counts += result.counts
        self.statuses.add(result.status)
        self.seconds += result.seconds
        for case in result.cases:
            self.steered.update(case.steered)
            if case.outcome == "rejected":
                self.rejections.append(Rejection(case.message, example=case.case))
            elif case.outcome != "passed":
                group = self.groups.setdefault(_likely_cause(case), [])
                first = case if not group and case.outcome == "failed" else first
                group.append(case)
            elif case.allowance:
                self.rounded.append(case)
        return first

    def result(self) -> OpResult:
        examples = [
            replace(min(group, key=_index), alike=len(group) - 1) for group in self.groups.values()
        ]
        status = worst_of(self.statuses)
        return OpResult(
            DRAWN,
            status,
            reason="no drawn program was compared" if status is Status.SKIPPED else None,
            seconds=self.seconds,
            counts=self.counts,
            cases=(
                *sorted(examples, key=lambda case: (-case.alike, _index(case))),
                *sorted(self.rounded, key=_index),
            ),
            rejections=tuple(sorted(self.rejections, key=lambda one: one.example or "")),
            steered=self.steered,
        )


def draw_programs(
    command: list[str],
    options: RunOptions,
    drawing: Drawing,
    quota: Quota,
    jobs: int,
    progress: Progress,
    tally: Tally,
    announce: Callable[[CaseResult], None],
) -> None:
    """Each result goes into `tally` as it comes, for a run that is interrupted.

    The first failure of each group is announced at once.
    """
    start = time.monotonic()
    lock = threading.Lock()
    indices: Iterator[int] = iter(quota.indices)
    if (seconds := quota.seconds) is not None:
        indices = itertools.takewhile(lambda _: time.monotonic() < start + seconds, indices)

    def work(worker: Worker) -> None:
        parse_answer(worker.send(request_line("draw", program=_NAME, **asdict(drawing))))
        while True:
            with lock:
                has_enough = quota.failures and tally.counts["failed"] >= quota.failures
                index = None if has_enough else next(indices, None)
            if index is None:
                return
            result = parse_result(worker.send(test_request(DRAWN, f"draw={index}")))
            with lock:
                if failure := tally.add(result):
                    announce(failure)

    # The workers end first, which ends the threads that wait for them.
    with ThreadPoolExecutor(jobs) as threads, ExitStack() as stack:
        workers = [stack.enter_context(start_worker(command, options)) for _ in range(jobs)]
        running = {threads.submit(work, worker) for worker in workers}
        while running:
            finished, running = wait(running, _SECONDS_BETWEEN_UPDATES, FIRST_EXCEPTION)
            for one in finished:
                one.result()
            if seconds is None:
                with lock:
                    progress("Fuzzing", tally.counts.total(), len(quota.indices))
            else:
                progress("Fuzzing", int(time.monotonic() - start), int(seconds))


def _likely_cause(case: CaseResult) -> object:
    """Shrinking leaves only the kinds of node that the fault needs."""
    if case.divergence:
        return case.divergence
    if case.reduced or case.repeats:
        return case.reduced.nodes if case.reduced else case.repeats
    return case.kind, case.inputs.partition("\n")[0]


def _index(case: CaseResult) -> int:
    return int(case.case.partition("=")[2])
