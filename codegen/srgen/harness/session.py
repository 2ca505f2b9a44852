"""From a plan to results: render, build, run."""

from collections.abc import Sequence
from pathlib import Path

from srgen.files import locked
from srgen.harness.build import Builder
from srgen.harness.results import OpResult, Status
from srgen.harness.run import RunOptions, run_tests
from srgen.plan.model import Plan, Skip
from srgen.render.sources import render_tree
from srgen.render.tree import write_tree


def test_plan(
    plan: Plan, selected: Sequence[str], builder: Builder, build_dir: Path, options: RunOptions
) -> tuple[OpResult, ...]:
    results = {
        name: OpResult(name, Status.SKIPPED, op.reason)
        for name in selected
        if isinstance(op := plan.ops[name], Skip)
    }
    if runnable := [name for name in selected if name not in results]:
        # Every op is built, so that choosing other ops next time compiles nothing.
        with locked(build_dir):
            write_tree(build_dir / "generated", render_tree(plan))
            binary = builder.build_tests(build_dir / "generated", build_dir / "cmake")
            results |= run_tests(binary, runnable, options, builder.jobs, builder.progress)
    return tuple(results[name] for name in selected)
