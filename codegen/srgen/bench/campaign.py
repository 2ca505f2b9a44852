"""Chooses the cases to time, and times them."""

from collections.abc import Sequence
from dataclasses import replace

from srgen.bench.measurements import Measurements, Selection
from srgen.bench.run import BenchRunner
from srgen.harness.programs import with_its_row
from srgen.harness.results import OpResult, Status
from srgen.harness.run import RunOptions
from srgen.harness.workspace import Workspace
from srgen.plan.plans import OpPlan, Plan, Skip

_USUAL_BATCH = 16
_FUZZED_BATCH = 4  # these can be large
_MOST_TRIES_FOR_A_CASE = 10


def ops_with_own_kernels(workspace: Workspace, options: RunOptions) -> list[str]:
    """Or all the ops if none has one, as in a YAML of custom ops."""
    results = workspace.test(
        list(workspace.plan.ops), replace(options, case="base", witnesses=False)
    )
    own = [one.op for one in results if one.runtime and one.kernel in one.runtime.own_kinds]
    # An op that broke before it had a graph may have a kernel too, and its failure must be seen.
    broken = [result.op for result in results if not result.kernel and not result.status.is_fine]
    return sorted([*own, *broken]) if own else list(workspace.plan.ops)


def time_ops(
    runner: BenchRunner,
    plan: Plan,
    ops: Sequence[str],
    cases: Sequence[str],
    fuzz: int | None,
    dtype: str | None,
    total: Measurements,
) -> None:
    """Time the given cases, or `fuzz` drawn ones, into `total`, which an interruption leaves."""
    selections = []
    for name in ops:
        op = plan.subjects[name]
        if isinstance(op, Skip):
            total.untimed[Selection(name, "base")] = OpResult(name, Status.SKIPPED, op.reason)
        elif fuzz:
            _time_fuzzed(runner, name, op, fuzz, dtype, total)
        else:
            selections += [
                Selection(name, _with_dtype(case, dtype)) for case in dict.fromkeys(cases)
            ]
    if selections:
        runner.measure("Timing", selections, _USUAL_BATCH, total)
    total.untimed = {key: with_its_row(check, plan) for key, check in total.untimed.items()}


def _with_dtype(case: str, dtype: str | None) -> str:
    return f"{case},dtype={dtype}" if dtype else case


def _time_fuzzed(
    runner: BenchRunner, name: str, op: OpPlan, wanted: int, dtype: str | None, total: Measurements
) -> None:
    """Time `wanted` drawn cases that eager accepts."""
    from srgen.bench.shapes import ShapeDraws

    shapes = ShapeDraws(op, runner.options.seed, dtype or "float32", runner.options.max_bytes)
    seen: set[Selection] = set()
    rejected: dict[Selection, OpResult] = {}
    tries_left = wanted * _MOST_TRIES_FOR_A_CASE
    while (missing := wanted - len(seen) + len(rejected)) and tries_left > 0:
        tries_left -= missing
        drawn = [Selection(name, _with_dtype(shapes.next_case(), dtype)) for _ in range(missing)]
        fresh = [selection for selection in dict.fromkeys(drawn) if selection not in seen]
        seen.update(fresh)
        total.draws[name] = shapes.draws
        runner.measure(f"Timing {name}", fresh, _FUZZED_BATCH, total)
        for selection in fresh:
            if selection in total.untimed and total.untimed[selection].status is Status.SKIPPED:
                rejected[selection] = total.untimed.pop(selection)
    if missing and rejected:
        total.untimed.update([rejected.popitem()])  # one example of why there are too few
    total.replaced |= rejected
