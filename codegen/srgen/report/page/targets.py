"""What each runtime, on each device, makes of each op."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from srgen.harness.results import OpResult, Results, Status
from srgen.report.stored.merge import worst_of_each

ANSWER_TONES = {
    "passing": "kernel",
    "known": "known",
    "wrong": "failing",
    "declined": "plain",
    "skipped": "skipped",
}


def target_of(suite: Results) -> str:
    return f"{suite.runtime.title}, {suite.device}"


def answer_of(op: OpResult) -> str:
    if op.status is Status.SKIPPED:
        return "declined" if op.missing else "skipped"
    return {Status.PASSED: "passing", Status.KNOWN: "known"}.get(op.status, "wrong")


def worst_by_target(suites: Sequence[Results]) -> dict[str, list[OpResult]]:
    """Over all seeds and layouts. Empty unless there are several targets."""
    subjects = defaultdict[str, list[OpResult]](list)
    for suite in suites:
        subjects[target_of(suite)] += suite.subjects
    return {target: worst_of_each(found) for target, found in subjects.items() if len(subjects) > 1}


def answers_by_target(suites: Sequence[Results]) -> dict[str, Counter[str]]:
    return {target: Counter(map(answer_of, ops)) for target, ops in worst_by_target(suites).items()}
