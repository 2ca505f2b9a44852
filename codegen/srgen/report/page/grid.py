"""The table of ops against variations, as the data that the page's script draws."""

from collections.abc import Sequence

from srgen.report.page.coverage import NO_KERNEL, verdict_of
from srgen.report.stored.model import WORST_FIRST, Op, Run

_AXIS_ORDER = (
    "base", "dtype", "index", "layout", "same", "broadcast", "shape", "values", "arg", "length",
    "graph", "case",
)  # fmt: skip


def axes_of(runs: Sequence[Run]) -> list[str]:
    seen = {axis for run in runs for op in run.ops for axis in op.axes}
    others = sorted(seen.difference(_AXIS_ORDER), key=lambda axis: (axis == "combined", axis))
    return [axis for axis in _AXIS_ORDER if axis in seen] + others


def grid_rows(runs: Sequence[Run]) -> list[dict[str, object]]:
    """One for each op of each run: the worst first, and the runtime's own kernels before others."""

    def place(entry: tuple[Op, Run]) -> tuple[int, bool, str]:
        op, _ = entry
        is_own = op.kernel in ("out", "native")
        return WORST_FIRST.index(op.status), not is_own, op.op.lstrip("_").lower()

    return [
        op.model_dump(include=set(Op.model_fields))
        | {"run": run.label, "kernel": op.kernel or NO_KERNEL, "verdict": verdict_of(op).name}
        for op, run in sorted(((op, run) for run in runs for op in run.ops), key=place)
    ]
