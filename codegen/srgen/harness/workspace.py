"""A build folder: from a plan to its binaries and their results."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from srgen.files import locked
from srgen.harness.build import Builder
from srgen.harness.results import OpResult, Status
from srgen.harness.run import RunOptions, run_tests
from srgen.plan.model import Plan, Skip
from srgen.render.sources import render_tree
from srgen.render.tree import write_tree


@dataclass(frozen=True)
class Workspace:
    plan: Plan
    builder: Builder
    folder: Path

    def binary(self, target: str) -> Path:
        return self.builder.build_target(self.folder / "generated", self.folder / "cmake", target)

    def test_command(self, layout: str) -> list[str]:
        if layout == "jagged":
            return [sys.executable, "-P", "-m", "srgen.jagged", str(self.binary("srgen_module"))]
        return [str(self.binary("srgen_tests")), "--gtest_brief=1"]

    def test(self, selected: Sequence[str], options: RunOptions) -> tuple[OpResult, ...]:
        results = {
            name: OpResult(name, Status.SKIPPED, op.reason)
            for name in selected
            if isinstance(op := self.plan.ops[name], Skip)
        }
        if runnable := [name for name in selected if name not in results]:
            command = self.test_command(options.layout)
            results |= run_tests(
                command, runnable, options, self.builder.jobs, self.builder.progress
            )
        return tuple(results[name] for name in selected)


@contextmanager
def open_workspace(plan: Plan, builder: Builder, folder: Path) -> Iterator[Workspace]:
    with locked(folder):
        # Every op is generated, so that choosing other ops next time compiles nothing.
        write_tree(folder / "generated", render_tree(plan))
        yield Workspace(plan, builder, folder)
