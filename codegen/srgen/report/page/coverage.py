"""How much of the whole YAML was tested, and on what."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from srgen.harness.results import Status
from srgen.report.stored.merge import whole_yaml
from srgen.report.stored.model import Op, Run, worst_of_each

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


@dataclass(frozen=True)
class Coverage:
    verdicts: Counter[Verdict]
    by_kernel: dict[str, Counter[Verdict]]
    by_family: dict[str, Counter[Verdict]]  # the largest first
    cases: Counter[str]  # by outcome
    is_of_whole_yaml: bool  # older result files do not record the YAML's size


def verdict_of(op: Op) -> Verdict:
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
    for op in (op for run in runs for op in run.ops):
        cases.update(op.cases)

    is_of_whole_yaml = all(run.families for run in runs)
    for family, total in whole_yaml(runs).items() if is_of_whole_yaml else ():
        absent = max(total - by_family[family].total(), 0)
        by_family[family][Verdict.absent] = absent
        by_kernel[NO_KERNEL][Verdict.absent] += absent
    largest_first = sorted(by_family.items(), key=lambda item: (-item[1].total(), item[0]))
    verdicts = sum(by_family.values(), Counter[Verdict]())
    return Coverage(verdicts, dict(by_kernel), dict(largest_first), cases, is_of_whole_yaml)
