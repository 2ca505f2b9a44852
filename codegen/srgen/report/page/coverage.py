"""How much of the whole YAML was tested, and on what."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from srgen.harness.results import OpResult, Results, Status
from srgen.harness.runtime import Runtime
from srgen.report.rejections import largest_groups
from srgen.report.stored.merge import badness, whole_yaml

NO_KERNEL = "none"


class Verdict(Enum):
    """An op's status, with the passes split by whether a kernel of the runtime's ran."""

    kernel = "passed on a kernel"
    plain = "passed with no kernel"
    known = "known divergence"
    failing = "failing"
    skipped = "skipped"
    absent = "not run"


@dataclass(frozen=True)
class Coverage:
    verdicts: Counter[Verdict]  # of the overloads
    programs: Counter[Verdict]  # but for the drawn ones
    drawn: Counter[str]  # by outcome
    models: list[tuple[OpResult, Runtime]]
    by_kernel: dict[str, Counter[Verdict]]
    by_family: dict[str, Counter[Verdict]]  # the largest first
    cases: Counter[str]  # by outcome
    is_of_whole_yaml: bool  # older result files do not record the YAML's size
    rejections: list[tuple[str, int, list[str]]]  # the commonest reasons, their cases and ops
    confirmed: int  # overloads whose values a witness confirms
    unconfirmed: int  # those whose witnesses were heard, and could not

    @property
    def compared(self) -> int:
        return self.cases["passed"] + self.cases["known"] + self.cases["failed"]


@dataclass(frozen=True)
class View:
    """The page shows the figures of all suites, or of one."""

    label: str  # empty for all
    suites: Sequence[Results]
    coverage: Coverage
    scope: dict[str, str]  # the table's filters that leave the rows which it counts

    @property
    def has_overloads(self) -> bool:
        return any(suite.ops for suite in self.suites) or not self.has_programs

    @property
    def has_programs(self) -> bool:
        return any(suite.programs for suite in self.suites)


def views_of(suites: Sequence[Results]) -> list[View]:
    scope = {"subject": "overload"} if any(suite.programs for suite in suites) else {}
    if len(suites) <= 1:
        return [View("", suites, measure_coverage(suites), scope)] if suites else []
    return [
        View("", suites, measure_coverage(suites), scope | {"worst": "on"}),
        *(
            View(suite.label, [suite], measure_coverage([suite]), scope | {"run": suite.label})
            for suite in suites
        ),
    ]


def count_tested(verdicts: Counter[Verdict]) -> int:
    return verdicts.total() - verdicts[Verdict.skipped] - verdicts[Verdict.absent]


def kernel_meanings(suites: Sequence[Results]) -> dict[str, str]:
    kinds = {kind.name: kind.meaning for one in suites for kind in one.runtime.kernel_kinds}
    return kinds | {NO_KERNEL: "Skipped, not run, or no graph was built."}


def verdict_of(op: OpResult, runtime: Runtime) -> Verdict:
    if op.status is Status.PASSED:
        return Verdict.kernel if op.kernel in runtime.own_kinds else Verdict.plain
    if op.status is Status.KNOWN:
        return Verdict.known
    return Verdict.skipped if op.status is Status.SKIPPED else Verdict.failing


def worst_results(suites: Sequence[Results]) -> list[tuple[OpResult, Runtime]]:
    """An op that is in several suites counts once, with its worst result."""
    every = [(one, suite.runtime) for suite in suites for one in suite.subjects]
    return [
        *{pair[0].op: pair for pair in sorted(every, key=lambda pair: badness(pair[0]))}.values()
    ]


def measure_coverage(suites: Sequence[Results]) -> Coverage:
    by_kernel = defaultdict(
        Counter[Verdict], {kind: Counter[Verdict]() for kind in kernel_meanings(suites)}
    )
    by_family: dict[str, Counter[Verdict]] = defaultdict(Counter)
    programs = Counter[Verdict]()
    worst = worst_results(suites)
    for one, runtime in worst:
        verdict = verdict_of(one, runtime)
        if not one.is_program:
            by_kernel[one.kernel or NO_KERNEL][verdict] += 1
            by_family[one.family][verdict] += 1
        elif not one.is_drawn or one.ended_early:
            programs[verdict] += 1

    is_of_whole_yaml = all(suite.families for suite in suites)
    for family, total in whole_yaml(suites).items() if is_of_whole_yaml else ():
        absent = max(total - by_family[family].total(), 0)
        by_family[family][Verdict.absent] = absent
        by_kernel[NO_KERNEL][Verdict.absent] += absent
    subjects = [one for suite in suites for one in suite.subjects]
    confirmed = {one.op for one in subjects if one.is_confirmed and not one.is_program}
    return Coverage(
        sum(by_family.values(), Counter[Verdict]()),
        programs,
        sum((one.counts for one in subjects if one.is_drawn), Counter[str]()),
        [pair for pair in worst if pair[0].node_counts is not None],
        dict(by_kernel),
        dict(sorted(by_family.items(), key=lambda item: (-item[1].total(), item[0]))),
        sum((one.counts for one in subjects), Counter[str]()),
        is_of_whole_yaml,
        largest_groups(subjects),
        len(confirmed),
        len({one.op for one in subjects if one.left_out and one.compared} - confirmed),
    )
