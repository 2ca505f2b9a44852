import gc
import re
from pathlib import Path
from typing import Annotated

import typer

from srgen.cli import options as shared
from srgen.cli.sources import Sources
from srgen.errors import SrgenError
from srgen.files import cache_folder, write_report

_USUAL_EXAMPLES = 100


def fuzz(
    ops: shared.OpsWithKernels = None,
    examples: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Cases for each op. Default: 100.")
    ] = None,
    time: Annotated[
        float | None,
        typer.Option(min=0.1, max=10**8, metavar="SECONDS", help="Go round the ops for this long."),
    ] = None,
    seed: shared.Seed = 0,
    device: shared.Device = "cpu",
    load: shared.Load = None,
    kernels: shared.Kernels = False,
    no_known: shared.NoKnown = False,
    timeout: shared.Timeout = shared.TIMEOUT,
    max_bytes: shared.MaxBytes = shared.MAX_BYTES,
    jobs: shared.Jobs = None,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results.")] = None,
    build_dir: shared.BuildDir = shared.BUILD_DIR,
    torch_dir: shared.TorchDir = None,
    native_yaml: shared.NativeYaml = None,
    overrides: shared.Overrides = None,
    known: shared.Known = None,
    strict: shared.Strict = False,
    quiet: shared.Quiet = False,
) -> None:
    """Draw cases across all the variations, and shrink a failure."""
    from hypothesis.configuration import set_hypothesis_home_dir

    from srgen.bench.campaign import ops_with_own_kernels
    from srgen.cli.planning import select_ops
    from srgen.cli.setup import Setup
    from srgen.fuzz.search import fuzz_ops
    from srgen.fuzz.worker import start_worker
    from srgen.harness.results import Results
    from srgen.harness.run import RunOptions
    from srgen.plan.model import OpPlan
    from srgen.report.fuzzing import print_keepsakes, regression_row
    from srgen.report.json_report import results_json
    from srgen.report.terminal import plain_console, print_failures, print_totals

    if examples and time:
        raise SrgenError("give --examples or --time, not both")
    sources = Sources(native_yaml or (), overrides or (), known or (), strict)
    # The values' seed is part of each case, so that its id alone reruns it.
    options = RunOptions(
        device=device,
        use_known=not no_known,
        timeout=timeout,
        max_bytes=shared.byte_count(max_bytes),
        libraries=tuple(load or ()),
    )
    setup = Setup(sources, options, build_dir, torch_dir, jobs, quiet, kernels)
    plan = setup.plan()
    selected = select_ops(plan.schema, ops)
    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    gc.freeze()
    gc.enable()  # Hypothesis makes cycles, and a search may go on for hours

    with setup.workspace(plan) as workspace:
        selected = selected if ops else ops_with_own_kernels(workspace, options)
        planned = {name: op for name in selected if isinstance(op := plan.ops[name], OpPlan)}
        skipped = workspace.test([name for name in selected if name not in planned], options)
        options = workspace.with_kernels(options)
        with start_worker(workspace.binary("srgen_tests"), options) as worker:
            progress = workspace.builder.progress
            found = fuzz_ops(
                worker, list(planned), examples or _USUAL_EXAMPLES, time, seed, progress
            )
            for name, result in found.items():
                if not result.status.is_fine:
                    print_failures(plain_console(), result, setup.rerun())
                for failure in result.with_outcome("failed"):
                    from srgen.fuzz.reproducer import write_reproducer  # it imports torch

                    path = build_dir / "reproducers" / f"repro_{re.sub(r'[.:]+', '_', name)}.py"
                    script = write_reproducer(worker, planned[name], failure, options, path)
                    row = regression_row(planned[name].signature.exact_name, failure.case)
                    print_keepsakes(row, script.text, script.note)

    every_op = tuple(sorted([*found.values(), *skipped], key=lambda result: result.op))
    results = Results(workspace.builder.torch.version, device, seed, (1, 1), every_op)
    print_totals(results, verbose=False, quiet=quiet)
    if json:
        write_report(json, results_json(results, setup.rerun(), plan))
    raise typer.Exit(0 if results.is_fine else 1)
