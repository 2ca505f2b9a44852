import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from srgen.cli import options as shared
from srgen.cli.sources import Sources
from srgen.errors import SrgenError
from srgen.files import write_report


class Layout(StrEnum):
    STRIDED = "strided"
    NESTED = "nested"
    JAGGED = "jagged"


def test(
    ops: shared.Ops = None,
    changed_since: Annotated[
        Path | None, typer.Option(metavar="OLD.yaml", help="Only the ops that differ from these.")
    ] = None,
    case: shared.Case = None,
    seed: shared.Seed = 0,
    layout: Annotated[
        Layout, typer.Option(help="Dense tensors, or ragged batches of either kind.")
    ] = Layout.STRIDED,
    device: shared.Device = "cpu",
    load: shared.Load = None,
    kernels: shared.Kernels = False,
    no_known: shared.NoKnown = False,
    combinations: Annotated[
        int, typer.Option(min=0, max=10**6, metavar="N", help="Pairs of variations for each op.")
    ] = 4,
    timeout: shared.Timeout = shared.TIMEOUT,
    max_bytes: shared.MaxBytes = shared.MAX_BYTES,
    shard: Annotated[str, typer.Option(metavar="I/N", help="Run part I of N, from 1.")] = "1/1",
    jobs: shared.Jobs = None,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results.")] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    build_dir: shared.BuildDir = shared.BUILD_DIR,
    torch_dir: shared.TorchDir = None,
    native_yaml: shared.NativeYaml = None,
    overrides: shared.Overrides = None,
    known: shared.Known = None,
    strict: shared.Strict = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List every case and every skip.")
    ] = False,
    quiet: shared.Quiet = False,
) -> None:
    """Generate into the build folder, build, run and report."""
    from srgen.cli.planning import ops_changed_since, select_ops
    from srgen.cli.setup import Setup
    from srgen.harness.results import Results
    from srgen.harness.run import RunOptions
    from srgen.report.json_report import results_json
    from srgen.report.junit import results_junit
    from srgen.report.terminal import print_results
    from srgen.tables.case_ids import layout_of

    part, parts = _parse_shard(shard)
    sources = Sources(native_yaml or (), overrides or (), known or (), strict)
    options = RunOptions(
        seed=seed,
        device=device,
        layout=layout_of(case) if case else layout.value,
        case=case,
        use_known=not no_known,
        combinations=combinations,
        timeout=timeout,
        max_bytes=shared.byte_count(max_bytes),
        libraries=tuple(load or ()),
        every_case=verbose,
    )
    if layout not in (Layout.STRIDED, options.layout):
        raise SrgenError(f"a case of --layout {layout} has a term such as {layout}=contiguous")
    if options.layout == Layout.JAGGED and torch_dir:
        raise SrgenError("--layout jagged runs in this Python's torch, so it takes no --torch-dir")
    setup = Setup(sources, options, build_dir, torch_dir, jobs, quiet, kernels)

    plan = setup.plan()
    selected = select_ops(plan.schema, ops)
    if changed_since:
        selected = sorted(ops_changed_since(changed_since, plan, sources).intersection(selected))
    with setup.workspace(plan) as workspace:
        op_results = workspace.test(selected[part - 1 :: parts], options)
    results = Results(
        workspace.builder.torch.version, device, seed, (part, parts), op_results, options.layout
    )

    if selected:
        print_results(results, setup.rerun(), verbose, quiet)
    elif not quiet:
        print(f"No op has changed since {changed_since}.")
    if json:
        write_report(json, results_json(results, setup.rerun(), plan))
    if junit:
        write_report(junit, results_junit(results, setup.rerun()))
    raise typer.Exit(0 if results.is_fine or not selected else 1)


def _parse_shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise SrgenError(f"--shard takes I/N with I from 1 to N, such as 1/4, not '{text}'")
    return int(match[1]), int(match[2])
