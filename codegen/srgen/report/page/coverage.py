"""How much of the whole YAML was tested, and on what."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from srgen.harness.results import Status
from srgen.report.stored.merge import whole_yaml
from srgen.report.stored.merged import Program, Run, Subject, worst_of_each

_REASONS_SHOWN = 30
NO_KERNEL = "none"
KERNEL_KINDS = {
    "out": "An out-variant kernel of the runtime's.",
    "native": "A native kernel of the runtime's.",
    "rewritten": "A graph pass replaced or removed the node.",
    "fallback": "The interpreter. A pass says nothing about a kernel.",
    NO_KERNEL: "Skipped, not run, or no graph was built.",
}


class Verdict(Enum):
    """An op's status, with the passes split by whether a kernel of the runtime's ran."""

    kernel = "passed on a kernel"
    plain = "passed with no kernel"
    known = "known divergence"
    failing = "failing"
    skipped = "skipped"
    absent = "not run"


class Rejection(NamedTuple):
    reason: str
    cases: int
    ops: set[str]


@dataclass(frozen=True)
class Coverage:
    verdicts: Counter[Verdict]  # of the overloads
    programs: Counter[Verdict]  # but for the drawn ones
    drawn: Counter[str]  # by outcome
    models: list[Program]
    by_kernel: dict[str, Counter[Verdict]]
    by_family: dict[str, Counter[Verdict]]  # the largest first
    cases: Counter[str]  # by outcome
    is_of_whole_yaml: bool  # older result files do not record the YAML's size
    rejections: list[Rejection]  # the commonest

    @property
    def compared(self) -> int:
        return self.cases["passed"] + self.cases["known"] + self.cases["failed"]


@dataclass(frozen=True)
class View:
    """The page shows the figures of all runs, or of one."""

    label: str  # empty for all
    runs: Sequence[Run]
    coverage: Coverage
    scope: dict[str, str]  # the table's filters that leave the rows which it counts

    @property
    def has_overloads(self) -> bool:
        return any(run.ops for run in self.runs) or not self.has_programs

    @property
    def has_programs(self) -> bool:
        return any(run.programs for run in self.runs)


def views_of(runs: Sequence[Run]) -> list[View]:
    scope = {"subject": "overload"} if any(run.programs for run in runs) else {}
    if len(runs) <= 1:
        return [View("", runs, measure_coverage(runs), scope)] if runs else []
    return [
        View("", runs, measure_coverage(runs), scope | {"worst": "on"}),
        *(
            View(run.label, [run], measure_coverage([run]), scope | {"run": run.label})
            for run in runs
        ),
    ]


def count_tested(verdicts: Counter[Verdict]) -> int:
    return verdicts.total() - verdicts[Verdict.skipped] - verdicts[Verdict.absent]


def verdict_of(op: Subject) -> Verdict:
    if op.status is Status.PASSED:
        return Verdict.kernel if op.kernel in ("out", "native") else Verdict.plain
    if op.status is Status.KNOWN:
        return Verdict.known
    return Verdict.skipped if op.status is Status.SKIPPED else Verdict.failing


def measure_coverage(runs: Sequence[Run]) -> Coverage:
    """An op that is in several runs counts once, with its worst result."""
    by_kernel: dict[str, Counter[Verdict]] = defaultdict(Counter)
    by_kernel |= {kind: Counter() for kind in KERNEL_KINDS}
    by_family: dict[str, Counter[Verdict]] = defaultdict(Counter)
    cases = Counter[str]()
    for op in worst_of_each(op for run in runs for op in run.ops):
        by_kernel[op.kernel or NO_KERNEL][verdict_of(op)] += 1
        by_family[op.family][verdict_of(op)] += 1
    programs = [one for run in runs for one in run.programs]
    counted_whole = [one for one in programs if not one.is_drawn or one.ended_early]
    subjects = [one for run in runs for one in run.subjects]
    for subject in subjects:
        cases.update(subject.cases)

    is_of_whole_yaml = all(run.families for run in runs)
    for family, total in whole_yaml(runs).items() if is_of_whole_yaml else ():
        absent = max(total - by_family[family].total(), 0)
        by_family[family][Verdict.absent] = absent
        by_kernel[NO_KERNEL][Verdict.absent] += absent
    largest_first = sorted(by_family.items(), key=lambda item: (-item[1].total(), item[0]))
    verdicts = sum(by_family.values(), Counter[Verdict]())
    return Coverage(
        verdicts,
        Counter(map(verdict_of, worst_of_each(counted_whole))),
        sum((Counter(one.cases) for one in programs if one.is_drawn), Counter[str]()),
        worst_of_each(one for one in programs if one.nodes is not None),
        dict(by_kernel),
        dict(largest_first),
        cases,
        is_of_whole_yaml,
        _commonest_rejections(subjects),
    )


def _commonest_rejections(subjects: Sequence[Subject]) -> list[Rejection]:
    cases = Counter[str]()
    ops: dict[str, set[str]] = defaultdict(set)
    for subject in subjects:
        for group in subject.rejections:
            cases[group.reason] += group.count
            ops[group.reason].add(subject.title)
    return [Rejection(why, count, ops[why]) for why, count in cases.most_common(_REASONS_SHOWN)]
