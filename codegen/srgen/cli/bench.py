import re
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Annotated

from srgen.cli.options import ProgramOptions
from srgen.cli.parameters import Option
from srgen.cli.running import Case, DemandOptions, OwnKernelSelectionOptions, Seed, SetupOptions
from srgen.cli.timing import GateOptions, TimingOptions
from srgen.errors import SrgenError, unknown

_SIZES = {"small": "3x5x7", "large": "large"}
_DTYPES = (
    "float16", "bfloat16", "float32", "float64", "int8", "uint8", "int16", "int32", "int64", "bool",
    "complex64", "complex128",
)  # fmt: skip


def bench(
    *,
    selection: OwnKernelSelectionOptions,
    rows: ProgramOptions,
    sizes: Annotated[
        str, Option(metavar="A,B", help="small, large, or n, m and k as in 64x64x256.")
    ] = "small,large",
    case: Case = None,
    fuzz: Annotated[
        int | None, Option(min=1, metavar="N", help="Time N drawn inputs for each op.")
    ] = None,
    dtype: Annotated[str | None, Option(metavar="NAME", help="Of the data.")] = None,
    seed: Seed = 0,
    timing: TimingOptions,
    gate: GateOptions,
    wanted: DemandOptions,
    given: SetupOptions,
) -> None:
    """Time the runtime beside the interpreter and eager."""
    from srgen.bench import campaign
    from srgen.bench.baseline import judge_against
    from srgen.bench.measurements import Measurements, Selection
    from srgen.bench.run import binary_runner
    from srgen.driver.exported_timing import runner_of_calls
    from srgen.harness.demands import require_a_taker
    from srgen.tables.case_ids import layout_of

    if dtype and dtype not in _DTYPES:
        raise SrgenError(unknown("dtype", dtype, _DTYPES))
    is_named = selection.is_given or rows.programs
    if fuzz and (case or not is_named):
        raise SrgenError(
            "--fuzz needs --ops or --ops-from, and draws its own cases in place of --case"
        )
    if case and layout_of(case) != "strided":
        raise SrgenError("ragged cases cannot be timed; `srgen test --case` checks them")
    cases = [case] if case else [_size_case(size.strip()) for size in sizes.split(",")]
    options = replace(given.execution.run_options(), seed=seed)
    old = gate.read_baseline(timing.threads, options.device)
    setup = given.setup(options)

    plan = setup.plan(selection.wanted)
    selected = rows.beside(selection, plan, setup.sources.strict, setup.warn) if is_named else None
    measured, result = Measurements(), None
    with (
        suppress(KeyboardInterrupt),
        setup.workspace(plan, selected or ()) as workspace,
        ExitStack() as stack,
    ):
        built = workspace.with_kernels(options)
        if built.compile_cache:
            runner = stack.enter_context(runner_of_calls(workspace, built, timing.sampling))
        else:
            runner = binary_runner(workspace, built, timing.sampling)
        if selected is None:
            # An op that has lost its kernel since the baseline is what the gate is there to see.
            stored = {case.op for case in old} & plan.subjects.keys()
            own = campaign.ops_with_own_kernels(workspace, options)
            selected = sorted(stored.union(own))
        campaign.time_ops(runner, plan, selected, cases, fuzz, dtype, measured)
        if case and not measured.timings():
            require_a_taker(measured.untimed.values())
        result = judge_against(old, measured, gate.threshold, runner)
    measured.untimed |= {Selection(one.op, "base"): one for one in selection.unmatched(plan)}
    raise SystemExit(gate.conclude(setup, measured, result, wanted.demands()))


def _size_case(size: str) -> str:
    if size not in _SIZES and not re.fullmatch(r"[0-9]{1,10}(x[0-9]{1,10}){0,2}", size):
        raise SrgenError(
            f"--sizes takes small, large, or up to three sizes as in 64x256, not '{size}'"
        )
    return f"shape={_SIZES.get(size, size)}"
