import os
import re
from pathlib import Path
from typing import Annotated

import typer

from srgen.cli.options import Known, NativeYaml, Ops, Overrides, Quiet, Strict
from srgen.errors import SrgenError

_BUILD_DIR = Path("build/srgen")
_TIMEOUT = 20.0


def test(
    ops: Ops = None,
    case: Annotated[
        str | None, typer.Option(metavar="ID", help="Only this case, such as dtype=float64.")
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**64 - 1, metavar="N", help="Of all inputs.")
    ] = 0,
    device: Annotated[str, typer.Option(metavar="cpu|meta", help="Where the inputs live.")] = "cpu",
    load: Annotated[
        list[Path] | None,
        typer.Option(metavar="LIB", help="A library that registers kernels or ops; repeatable."),
    ] = None,
    no_known: Annotated[
        bool, typer.Option("--no-known", help="Let the known divergences fail.")
    ] = False,
    combinations: Annotated[
        int, typer.Option(min=0, max=10**6, metavar="N", help="Pairs of variations for each op.")
    ] = 4,
    timeout: Annotated[
        float, typer.Option(min=0.01, max=10**6, metavar="SECONDS", help="For one case.")
    ] = _TIMEOUT,
    shard: Annotated[str, typer.Option(metavar="I/N", help="Run part I of N, from 1.")] = "1/1",
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Default: every core.")
    ] = None,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results.")] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    build_dir: Annotated[Path, typer.Option(metavar="DIR", help="Where to build.")] = _BUILD_DIR,
    torch_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A libtorch folder, in place of the wheel.")
    ] = None,
    native_yaml: NativeYaml = None,
    overrides: Overrides = None,
    known: Known = None,
    strict: Strict = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List every case and every skip.")
    ] = False,
    quiet: Quiet = False,
) -> None:
    """Generate into the build folder, build, run and report."""
    from srgen.cli.inputs import Inputs, select_ops
    from srgen.harness.build import Builder
    from srgen.harness.results import Results
    from srgen.harness.run import RunOptions
    from srgen.harness.session import test_plan
    from srgen.harness.toolchain import find_toolchain
    from srgen.harness.torch_install import find_torch
    from srgen.report.json_report import results_json
    from srgen.report.junit import results_junit
    from srgen.report.progress import progress_display
    from srgen.report.rerun import Rerun
    from srgen.report.terminal import print_results

    part, parts = _parse_shard(shard)
    if device not in ("cpu", "meta"):
        raise SrgenError(f"--device takes cpu or meta; srgen cannot test on '{device}'")
    for library in load or ():
        library.stat()  # fail now, not after the build
    reports = [(json, results_json), (junit, results_junit)]
    for path, _ in reports:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)

    inputs = Inputs(native_yaml or (), overrides or (), known or (), strict)
    plan = inputs.plan(quiet)
    selected = select_ops(plan.schema, ops)[part - 1 :: parts]
    torch = find_torch(torch_dir)
    options = RunOptions(
        seed, device, case, not no_known, combinations, timeout, tuple(load or ()), verbose
    )
    with progress_display(quiet) as progress:
        builder = Builder(torch, find_toolchain(), jobs or len(os.sched_getaffinity(0)), progress)
        op_results = test_plan(plan, selected, builder, build_dir, options)
    results = Results(torch.version, device, seed, (part, parts), op_results)

    unusual = {
        "--seed": seed or None,
        "--device": device if device != "cpu" else None,
        "--timeout": timeout if timeout != _TIMEOUT else None,
        "--build-dir": build_dir if build_dir != _BUILD_DIR else None,
        "--torch-dir": torch_dir,
    }
    pairs = [*unusual.items(), *(("--load", library) for library in load or ())]
    flags = [word for flag, value in pairs if value is not None for word in (flag, str(value))]
    rerun = Rerun((*flags, *inputs.flags(), *(["--no-known"] if no_known else [])))
    print_results(results, rerun, verbose, quiet)
    for path, render in reports:
        if path:
            path.write_bytes(render(results, rerun).encode())
    raise typer.Exit(0 if results.is_fine else 1)


def _parse_shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise SrgenError(f"--shard takes I/N with I from 1 to N, such as 1/4, not '{text}'")
    return int(match[1]), int(match[2])
