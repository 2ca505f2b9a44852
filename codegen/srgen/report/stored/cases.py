"""Whether a case that an op's result does not list as failing is known to have passed."""

import re
from collections import Counter

from srgen.report.stored.merged import Failure, Subject

_PAIRS = "combined"


def faults(op: Subject) -> list[Failure]:
    """Listing a failure as known does not fix it, and an unexpected pass is no fault."""
    return [one for one in (*op.failures, *op.known) if one.kind != "unexpected_pass"]


def passed(case: str, op: Subject, failing: Subject) -> bool:
    """Whether `case`, which fails in `failing` and not in `op`, was run and compared there."""
    if op.passed_cases is not None:
        return f" {case} " in f" {op.passed_cases} "
    if op.ended_early or not op.count("passed"):
        return False
    if "axes" not in op.model_fields_set:  # the earliest files have only totals
        is_listed = "," not in case and (case == "base" or op.count("passed") > 1)
        return is_listed and op.count("rejected") <= failing.count("rejected")
    return _counts_show_a_pass(_axis_of(case), op, failing)


def _counts_show_a_pass(axis: str, op: Subject, failing: Subject) -> bool:
    """For results that do not name their passes. Every run lists an axis's cases alike."""
    here, there = (Counter(one.axes.get(axis, {})) for one in (op, failing))
    if axis != "base" and sum(op.cases.values()) == 1:  # `--case` chose it, and is not recorded
        return False
    if axis == _PAIRS and not _drew_the_same_pairs(op, failing):
        return False
    is_as_wide = here["passed"] > 0 and here.total() >= there.total()
    return is_as_wide and here["rejected"] <= there["rejected"]


def _drew_the_same_pairs(one: Subject, other: Subject) -> bool:
    """The seed draws them from the terms that passed alone."""

    def terms(op: Subject) -> tuple[dict[str, int], set[str]]:
        passes = {axis: counts.get("passed", 0) for axis, counts in op.axes.items()}
        return passes | {_PAIRS: 0}, {one.case for one in faults(op) if "," not in one.case}

    return terms(one) == terms(other)


def _axis_of(case: str) -> str:
    """As `axis_of` in runner/protocol.cpp counts it."""
    first = re.split("[.=@]", case)[0]
    return _PAIRS if "," in case and first not in ("nested", "jagged") else first
