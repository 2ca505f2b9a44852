"""The changes since a baseline, in words."""

from collections import Counter
from collections.abc import Iterator

from srgen.harness.results import Change, Results
from srgen.report.stored.compare import Movement

_CASES_NAMED = 6
_LONGEST_MESSAGE = 300


def worth_naming(results: Results) -> list[Change]:
    """What got worse, then what was fixed."""
    fixed = [one for one in results.changes if one.change == Movement.FIXED]
    return [*results.regressions, *fixed]


def lines_of(change: Change) -> Iterator[str]:
    more = len(change.cases) - _CASES_NAMED
    cases = " ".join(change.cases[:_CASES_NAMED]) + (f" and {more} more" if more > 0 else "")
    yield f"{change.op}: {change.change}: {cases or f'{change.before} -> {change.after}'}"
    if change.is_worse:
        if change.message:
            yield f"  {' '.join(change.message.split())[:_LONGEST_MESSAGE]}"
        yield f"  rerun: {change.rerun}"


def tally(results: Results) -> str:
    """Of ops and programs."""
    counts = Counter(change.change for change in results.changes)
    shown = (one for one in Movement if counts[one] or one in (Movement.BROKE, Movement.FIXED))
    listed = ", ".join(f"{counts[one]} {one}" for one in shown)
    return f"From torch {results.baseline_torch} to {results.torch}: {listed}."
