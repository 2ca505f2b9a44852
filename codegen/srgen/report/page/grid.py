"""The table of ops and programs against variations, as the data that the page's script draws."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from srgen.harness.results import WORST_FIRST, OpResult, Results, Status
from srgen.report.page.coverage import NO_KERNEL, verdict_of, worst_results
from srgen.report.page.findings import Finding, Sighting, count_cases
from srgen.report.page.targets import ANSWER_TONES, answer_of, target_of, worst_by_target
from srgen.report.rerun import showing_known
from srgen.report.stored.writer import subject_json

_AXIS_ORDER = (
    "base", "dtype", "index", "layout", "same", "buffer", "broadcast", "shape", "values",
    "arg", "length", "graph", "case",
)  # fmt: skip
_NOT_DRAWN = {"op", "program", "passed_cases", "allowances", "seconds", "reference"}


def axes_of(suites: Sequence[Results]) -> list[str]:
    seen = {axis for suite in suites for op in suite.subjects for axis in op.axes}
    others = sorted(seen.difference(_AXIS_ORDER), key=lambda axis: (axis == "combined", axis))
    return [axis for axis in _AXIS_ORDER if axis in seen] + others


def row_key(suites: Sequence[Results], op: str, label: str) -> str:
    """What the page's address calls a row."""
    return f"{op}@{label}" if len(suites) > 1 else op


def grid_rows(
    suites: Sequence[Results], findings: Sequence[Finding]
) -> Iterator[dict[str, object]]:
    """One for each op of each suite: the worst first, and a runtime's own kernels before others."""

    def place(entry: tuple[OpResult, Results]) -> tuple[int, bool, str]:
        op, suite = entry
        is_own = op.kernel in suite.runtime.own_kinds
        return WORST_FIRST.index(op.status), not is_own, op.op.lstrip("_").lower()

    worst = {id(op) for op, _ in worst_results(suites)}
    answering = {id(op) for ops in worst_by_target(suites).values() for op in ops}
    found = defaultdict[Sighting, list[object]](list)
    for finding in findings:
        for sighting, failures in finding.sightings.items():
            first = {"case": failures[0].case, "count": count_cases(failures)}
            found[sighting].append({"key": finding.key, "cause": finding.cause, **first})
    for op, suite in sorted(((op, one) for one in suites for op in one.subjects), key=place):
        row = _row(op, suite) | {
            "key": row_key(suites, op.op, suite.label),
            "is_worst": id(op) in worst,
            "findings": found.get(Sighting(op.op, suite.label), ()),
        }
        if id(op) in answering:
            answer = answer_of(op)
            row |= {"target": target_of(suite), "answer": answer, "tone": ANSWER_TONES[answer]}
        yield row


def _row(op: OpResult, suite: Results) -> dict[str, object]:
    met = [*(one.divergence for one in op.cases), *(op.steered or ())]
    return {key: value for key, value in subject_json(op).items() if key not in _NOT_DRAWN} | {
        "name": op.op,
        "subject": "program" if op.is_program else "overload",
        "run": suite.label,
        "kernel": op.kernel or NO_KERNEL,
        "is_own": op.kernel in suite.runtime.own_kinds,
        "verdict": verdict_of(op, suite.runtime).name,
        "rerun": showing_known(op.rerun) if op.status is Status.KNOWN else op.rerun,
        "notes": [*_notes(op)],
        "causes": {known: suite.causes[known] for known in met if known in suite.causes},
    }


def _notes(op: OpResult) -> Iterator[str]:
    if op.unmet:
        yield f"Unmet: {op.unmet}"
    if op.only_compared_with_itself:
        yield "It was only compared with itself, as no row gives it a reference."
    if op.witnesses:
        agreed = (f"{name} in {count} of its cases" for name, count in op.witnesses.items())
        yield f"Eager agrees with these witnesses: {', '.join(agreed)}."
    if op.left_out and not op.is_confirmed:
        yield "Nothing independent confirms its values."
        yield from (f"No {name} witness: {why}" for name, why in op.left_out.items())
    for case, why in op.allowances.items():
        yield f"{case} needed the allowance for rounding: {why}"
