from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from srgen.cli.outputs import JUnit, OutputOptions
from srgen.cli.parameters import Argument, Option
from srgen.cli.paths import Role
from srgen.cli.running import Case, ExecutionOptions, MaxBytes, Seed, SetupOptions, Timeout
from srgen.cli.timing import GateOptions, TimingOptions
from srgen.errors import SrgenError

if TYPE_CHECKING:
    from srgen.bench.baseline import GateResult
    from srgen.bench.measurements import Measurements, Selection, Timing
    from srgen.driver.models import OpenModel

_CASES_IN_A_PROCESS = 4


@dataclass(frozen=True)
class ModelExecutionOptions(ExecutionOptions):
    timeout: Timeout = 600.0
    max_bytes: MaxBytes = "16G"


@dataclass(frozen=True)
class ModelSetupOptions(SetupOptions):
    execution: ModelExecutionOptions


@dataclass(frozen=True)
class ModelGateOptions(GateOptions):
    json: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write the results; with --bench, the times."),
        Role.OUTPUT,
    ] = None


def model(
    *,
    file: Annotated[Path, Argument(metavar="MODEL.pt", help="From torch.jit.save.")],
    inputs: Annotated[
        Path,
        Option(metavar="INPUTS.pt", help="torch.save of a list of argument tuples."),
    ],
    case: Case = None,
    seed: Seed = 0,
    accept: Annotated[
        list[str] | None,
        Option(metavar="ID", help="Exit 0 though the model meets this known fault; repeatable."),
    ] = None,
    bench: Annotated[bool, Option("--bench", help="Time it too, once it passes.")] = False,
    timing: TimingOptions,
    gate: ModelGateOptions,
    junit: JUnit = None,
    given: ModelSetupOptions,
) -> None:
    """Hold the runtime to the interpreter on a saved TorchScript model."""
    from srgen.bench.measurements import Measurements, Selection
    from srgen.driver.models import USUAL_OPTIONS, open_model, plan_for_a_model, subject_of
    from srgen.harness.demands import Demands, unreached
    from srgen.oplists.saved_model import require_torchscript
    from srgen.report.models import print_model
    from srgen.report.terminal import print_results

    if gate.baseline and not bench:
        raise SrgenError("--baseline compares times, so it needs --bench")
    if given.execution.device != "cpu":
        raise SrgenError("a model is checked only on the CPU, where the runtime has its kernels")
    setup = given.setup(
        replace(given.execution.run_options(), seed=seed, accepted=tuple(accept or ()))
    )
    old = gate.read_baseline(timing.threads, "cpu")
    require_torchscript(file)
    from srgen.model.inputs import load_inputs  # it imports torch

    runs = load_inputs(inputs)
    plan = plan_for_a_model(setup)
    result, is_partial = unreached(subject_of(file)), True
    measured, gated = Measurements(), None
    with suppress(KeyboardInterrupt), open_model(setup, plan, file, runs) as opened:
        result, is_partial = opened.check(case), False
        if bench:
            cases = opened.ids_of(case, opened.cases.timed)
            wanted = [Selection(result.op, one) for one in cases]
            if not result.status.is_fine:
                measured.untimed[wanted[0]], wanted = result, []
            gated = _time(opened, wanted, timing, old, gate.threshold, measured)

    judged = setup.results(plan, [result], partial=is_partial)
    lead = ("model", str(file), "--inputs", str(inputs))
    rerun = replace(setup.rerun(USUAL_OPTIONS), lead=lead)
    try:
        if not setup.quiet:
            print_model(result)
        if not bench:
            print_results(judged, rerun, verbose=False, quiet=setup.quiet)
    finally:
        OutputOptions(None if bench else gate.json, junit).write(judged, rerun, plan)
    if bench:
        raise SystemExit(gate.conclude(setup, measured, gated, Demands(), rerun))
    raise SystemExit(0 if judged.is_fine else 1)


def _time(
    opened: "OpenModel",
    cases: "list[Selection]",
    timing: TimingOptions,
    old: "dict[Selection, Timing]",
    threshold: float,
    measured: "Measurements",
) -> "GateResult":
    from srgen.bench.baseline import judge_against

    runner = timing.runner(opened.workspace, opened.options)
    runner.measure("Timing", cases, _CASES_IN_A_PROCESS, measured)
    return judge_against(old, measured, threshold, runner)
