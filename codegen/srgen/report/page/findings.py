"""Failures, grouped by their cause."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import shorten
from typing import NamedTuple

from srgen.harness.results import CaseResult, OpResult, Results

# What varies from op to op in a message about one fault: numbers, sizes, dtypes and op names.
_PARTICULARS = re.compile(
    r"\[[^]]*\]|aten::[\w.]+|-?\b\d+(\.\d+)?\b|c10::[\w<>:]+"
    r"|\b(complex)?(b?float|double|half|long|u?int|short|char|byte|bool)\d*\b",
    re.IGNORECASE,
)
_CALL = re.compile(r"\b(\w+)\(")
_MISMATCHES = ("values", "dtype", "shape", "type")
_LONGEST_TITLE = 160


class Sighting(NamedTuple):
    op: str
    suite: str


@dataclass(frozen=True)
class Finding:
    name: str  # a known divergence's id, or else the kind of failure
    cause: str
    is_known: bool
    sightings: dict[Sighting, list[CaseResult]] = field(default_factory=dict)

    @property
    def key(self) -> str:
        """What the page's address calls it."""
        return f"known:{self.name}" if self.is_known else f"new:{self.name}:{self.cause}"

    @property
    def ops(self) -> list[str]:
        return list(dict.fromkeys(sighting.op for sighting in self.sightings))

    @property
    def cases(self) -> int:
        return sum(map(count_cases, self.sightings.values()))


def count_cases(failures: Sequence[CaseResult]) -> int:
    return sum(1 + failure.alike for failure in failures)


def group_findings(suites: Sequence[Results]) -> list[Finding]:
    """The widest first. Where no table names a cause, a like symptom stands in for one."""
    findings: dict[tuple[str, ...], Finding] = {}
    for suite in suites:
        for op in sorted(suite.subjects, key=lambda op: op.op.startswith("_")):  # public first
            for failure in _failures(op):
                key: tuple[str, ...]
                if known := failure.divergence:
                    key, new = (known,), Finding(known, suite.causes.get(known, ""), True)
                else:
                    symptom = _symptom(failure)
                    key, new = (failure.kind, symptom), Finding(failure.kind, symptom, False)
                sightings = findings.setdefault(key, new).sightings
                sightings.setdefault(Sighting(op.op, suite.label), []).append(failure)
    return sorted(findings.values(), key=lambda one: (-len(one.ops), -one.cases, one.name))


def _failures(op: OpResult) -> Iterator[CaseResult]:
    yield from op.with_outcome("failed", "known")
    if op.ended_early:
        yield CaseResult("base", "failed", op.status, op.reason or "", rerun=op.rerun)


def _symptom(failure: CaseResult) -> str:
    """An error is known by its message. Mismatches all read alike, so their variation tells."""
    place = _calls(failure.reduced.source) if failure.reduced else ""
    if failure.node:
        place = f"at {failure.node.op}"
    first_line = failure.message.strip().partition("\n")[0]
    if failure.kind.removeprefix("out_").removeprefix("cpu_") in _MISMATCHES:
        variations = dict.fromkeys(map(_variation, failure.case.split(",")))
        return f"Results differ {place or 'with ' + ' and '.join(variations)}"
    error = _PARTICULARS.sub("…", first_line.split("throws: ", 1)[-1][: 4 * _LONGEST_TITLE])
    return ", ".join(filter(None, (shorten(error, _LONGEST_TITLE, placeholder=" …"), place)))


def _calls(source: str) -> str:
    """Shrinking leaves only the ops that the fault needs, so they tell faults apart."""
    names = sorted(set(_CALL.findall(source)) - {"forward", "graph", "annotate"})
    return f"in a program of {', '.join(names)}" if names else "in a program with no call"


def _variation(term: str) -> str:
    name, _, value = term.partition("=")
    axis, _, argument = name.partition(".")
    if axis == "dtype":
        return "mixed dtypes" if argument else "another dtype"
    if axis == "arg":
        return f"another value of {argument}"
    return f"{axis}={value}" if value else f"the {axis} case"
