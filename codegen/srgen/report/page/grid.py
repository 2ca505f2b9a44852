"""The table of ops and programs against variations, as the data that the page's script draws."""

from collections.abc import Iterator, Sequence

from srgen.report.page.coverage import NO_KERNEL, verdict_of
from srgen.report.stored.merged import (
    WORST_FIRST,
    Failure,
    Op,
    Program,
    Run,
    Subject,
    worst_of_each,
)

_AXIS_ORDER = (
    "base", "dtype", "index", "layout", "same", "buffer", "broadcast", "shape", "values",
    "arg", "length", "graph", "case",
)  # fmt: skip
_NOT_DRAWN = {"op", "program", "rerun", "passed_cases", "allowances", "failures", "known"}


def axes_of(runs: Sequence[Run]) -> list[str]:
    seen = {axis for run in runs for op in run.subjects for axis in op.axes}
    others = sorted(seen.difference(_AXIS_ORDER), key=lambda axis: (axis == "combined", axis))
    return [axis for axis in _AXIS_ORDER if axis in seen] + others


def row_key(runs: Sequence[Run], title: str, run: str) -> str:
    """What the page's address calls a row."""
    return f"{title}@{run}" if len(runs) > 1 else title


def grid_rows(runs: Sequence[Run]) -> list[dict[str, object]]:
    """One for each op of each run: the worst first, and the runtime's own kernels before others."""

    def place(entry: tuple[Subject, Run]) -> tuple[int, bool, str]:
        op, _ = entry
        is_own = op.kernel in ("out", "native")
        return WORST_FIRST.index(op.status), not is_own, op.title.lstrip("_").lower()

    worst = {
        *map(id, worst_of_each(op for run in runs for op in run.ops)),
        *map(id, worst_of_each(one for run in runs for one in run.programs)),
    }
    return [
        _row(op, run) | {"key": row_key(runs, op.title, run.label), "is_worst": id(op) in worst}
        for op, run in sorted(((op, run) for run in runs for op in run.subjects), key=place)
    ]


def _row(op: Subject, run: Run) -> dict[str, object]:
    met = [one.divergence or "" for one in op.known]
    met += op.steered or () if isinstance(op, Program) else ()
    return op.model_dump(include=set(type(op).model_fields) - _NOT_DRAWN) | {
        "name": op.title,
        "subject": "overload" if isinstance(op, Op) else "program",
        "run": run.label,
        "kernel": op.kernel or NO_KERNEL,
        "verdict": verdict_of(op).name,
        "command": op.command,
        "notes": [*_notes(op)],
        "failures": [*map(_fault, op.failures)],
        "known": [*map(_fault, op.known)],
        "causes": {known: run.causes[known] for known in met if known in run.causes},
    }


def _fault(failure: Failure) -> dict[str, object]:
    shown = set(Failure.model_fields) - {"rerun"}
    return failure.model_dump(include=shown, exclude_none=True) | {"command": failure.command}


def _notes(op: Subject) -> Iterator[str]:
    if op.unmet:
        yield f"Unmet: {op.unmet}"
    if isinstance(op, Op) and op.only_compared_with_itself:
        yield "It was only compared with itself, as no row gives it a reference."
    for case, why in op.allowances.items():
        yield f"{case} needed the allowance for rounding: {why}"
