"""The two searches of `srgen fuzz`, from a plan to what they found."""

import gc
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from textwrap import indent

from srgen.bench.campaign import ops_with_own_kernels
from srgen.driver.setup import Setup
from srgen.errors import SrgenError
from srgen.files import cache_folder
from srgen.fuzz.programs import Drawing, Quota, Tally, draw_programs
from srgen.fuzz.reduced_programs import with_row_and_script
from srgen.fuzz.worker import Worker, start_worker
from srgen.harness.demands import unreached
from srgen.harness.results import CaseResult, OpResult
from srgen.harness.run import RunOptions
from srgen.plan.plans import OpPlan, Plan
from srgen.printable import printable
from srgen.report.fuzzing import print_row_and_script, regression_row
from srgen.report.terminal import plain_console, print_failures

_USUAL_CASES = 100
_USUAL_PROGRAMS = 1000
_ENDLESS = 10**15
_SCRIPTS_TRIED = 5  # each imports torch


@dataclass(frozen=True)
class Search:
    examples: int | None
    seconds: float | None
    seed: int
    shard: tuple[int, int]
    max_failures: int | None = None


@dataclass
class Found:
    ops: dict[str, OpResult] = field(default_factory=dict)
    programs: tuple[OpResult, ...] = ()
    shown: set[str] = field(default_factory=set)  # the failures that have been printed
    is_partial: bool = True


def fuzz_single_ops(
    setup: Setup, plan: Plan, selected: list[str], are_named: bool, search: Search
) -> Found:
    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.internal.conjecture import providers

    from srgen.fuzz.search import fuzz_ops

    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    # In a checkout it would draw srgen's own literals, so any edit would change what a seed finds.
    vars(providers)["is_local_module_file"] = lambda _path: False
    gc.freeze()
    gc.enable()  # Hypothesis makes cycles, and a search may go on for hours
    part, parts = search.shard
    found = Found({name: unreached(name) for name in selected[part - 1 :: parts]})
    with suppress(KeyboardInterrupt), setup.workspace(plan, selected) as workspace:
        if not are_named:
            selected = ops_with_own_kernels(workspace, setup.options)
            found.ops = {name: unreached(name) for name in selected[part - 1 :: parts]}
        planned = {name: op for name in found.ops if isinstance(op := plan.ops[name], OpPlan)}
        workspace.test(
            [name for name in found.ops if name not in planned], setup.options, found.ops
        )
        options = workspace.with_kernels(setup.options)
        with start_worker(workspace.test_command(options), options) as worker:
            count, progress = search.examples or _USUAL_CASES, workspace.builder.progress
            fuzz_ops(
                worker,
                list(planned),
                count,
                search.seconds,
                search.seed,
                progress,
                found.ops,
                search.max_failures,
            )
            found.is_partial = False
            for name, result in found.ops.items():
                if not result.status.is_fine:
                    print_failures(plain_console(), result, setup.rerun())
                    found.shown.add(name)
                for failure in result.with_outcome("failed"):
                    _keep(worker, planned[name], failure, options, setup.build_dir / "reproducers")
    return found


def fuzz_programs(
    setup: Setup, plan: Plan, selected: list[str], search: Search, nodes: int, case: str | None
) -> Found:
    drawing = Drawing([name for name in selected if isinstance(plan.ops[name], OpPlan)], nodes)
    if not drawing.ops:
        raise SrgenError("each of these ops is skipped, so none can be a node; see `srgen explain`")
    quota = _quota(search, case)
    found, tally, options = Found(), Tally(), setup.options
    with suppress(KeyboardInterrupt), setup.workspace(plan, selected) as workspace:
        command = workspace.test_command(options, draws_programs=True)
        options = workspace.with_kernels(options)
        jobs = min(workspace.builder.jobs, max(len(quota.indices), 1))
        progress, announce = workspace.builder.progress, partial(_announce, setup.quiet)
        draw_programs(command, options, drawing, quota, jobs, progress, tally, announce)
        found.is_partial = False

    result = tally.result()
    tried = [] if found.is_partial else result.with_outcome("failed")[:_SCRIPTS_TRIED]
    cases = [
        with_row_and_script(
            one,
            f"drawn_{search.seed}_{one.case.partition('=')[2]}",
            options,
            setup.build_dir / "reproducers",
            one in tried,
        )
        for one in result.cases
    ]
    found.programs = (replace(result, cases=tuple(cases)),)
    return found


def _announce(quiet: bool, failure: CaseResult) -> None:
    if not quiet:
        source = indent(failure.reduced.source, "  ") if failure.reduced else ""
        print(
            printable(f"{failure.case} fails [{failure.kind}]\n{source}".rstrip()), file=sys.stderr
        )


def _quota(search: Search, case: str | None) -> Quota:
    if case is not None:
        if not (drawn := re.fullmatch(r"draw=([0-9]{1,15})", case)):
            raise SrgenError(f"--case takes a drawn program's number, as draw=17, not '{case}'")
        return Quota(range(int(drawn[1]), int(drawn[1]) + 1))
    part, parts = search.shard
    count = _ENDLESS if search.seconds else search.examples or _USUAL_PROGRAMS
    return Quota(range(part - 1, count, parts), search.seconds, search.max_failures)


def _keep(
    worker: Worker, op: OpPlan, failure: CaseResult, options: RunOptions, folder: Path
) -> None:
    from srgen.fuzz.reproducer import write_reproducer  # it imports torch

    path = folder / f"repro_{re.sub(r'[.:]+', '_', op.signature.full_name)}.py"
    script = write_reproducer(worker, op, failure, options, path)
    print_row_and_script(
        regression_row(op.signature.exact_name, failure.case), script.text, script.note
    )
