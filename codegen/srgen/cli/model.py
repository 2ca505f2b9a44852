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
    from srgen.harness.run import RunOptions


@dataclass(frozen=True)
class ModelExecutionOptions(ExecutionOptions):
    runtime: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="static, which is the default, pte, xnnpack, aoti, decomposed, or your own, as "
            "FILE.py:NAME. With --bench it repeats.",
        ),
    ] = None  # type: ignore[assignment]
    timeout: Timeout = 600.0
    max_bytes: MaxBytes = "16G"

    @property
    def runtimes(self) -> list[str]:
        return list(dict.fromkeys(self.runtime or ["static"]))

    def run_options(self) -> "RunOptions":
        return replace(super().run_options(), runtime=self.runtimes[0])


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
    file: Annotated[
        Path, Argument(metavar="MODEL", help="From torch.export.save or torch.jit.save.")
    ],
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
    """Hold a runtime to eager, or to the interpreter, on a saved model."""
    from srgen.driver.exported_models import require_a_runtime_of_models
    from srgen.driver.exported_timing import ANY_RUNTIME
    from srgen.driver.model_job import ModelJob
    from srgen.harness.demands import Demands
    from srgen.oplists.saved_model import is_exported
    from srgen.report.models import print_model
    from srgen.report.terminal import print_results

    runtimes = given.execution.runtimes
    if gate.baseline and not bench:
        raise SrgenError("--baseline compares times, so it needs --bench")
    if given.execution.device != "cpu":
        raise SrgenError("a model is checked only on the CPU, where the runtime has its kernels")
    setup = given.setup(
        replace(given.execution.run_options(), seed=seed, accepted=tuple(accept or ()))
    )
    old = gate.read_baseline(timing.threads, "cpu")
    is_a_program = is_exported(file)
    if runtimes[1:] and not (bench and is_a_program):
        raise SrgenError("--runtime repeats only with --bench, and for an exported program")
    if runtimes[1:] and junit:
        raise SrgenError("--junit holds the verdict of one runtime")
    if (accept or setup.kernels) and is_a_program and "static" not in runtimes:
        raise SrgenError("--accept and --kernels are only for Static Runtime")
    for runtime in runtimes:
        require_a_runtime_of_models(setup, runtime)
    from srgen.model.inputs import load_inputs  # it imports torch

    runs = load_inputs(inputs, has_keywords=is_a_program)
    sampling = timing.sampling if bench else None
    job = ModelJob(setup, file, inputs, runtimes, case, sampling, old, gate.threshold)
    plan = job.plan()
    with suppress(KeyboardInterrupt):
        job.run_exported(runs) if is_a_program else job.run_torchscript(plan, runs)

    suites = [job.results(runtime, plan) for runtime in runtimes]
    reruns = list(map(job.rerun, runtimes))
    try:
        for suite in () if setup.quiet else suites:
            print_model(suite.subjects[0], suite.runtime.title if runtimes[1:] else "")
        if not bench:
            print_results(suites[0], reruns[0], verbose=False, quiet=setup.quiet)
    finally:
        OutputOptions(None if bench else gate.json, junit).write(suites[0], reruns[0], plan)
    if not bench:
        raise SystemExit(0 if suites[0].is_fine else 1)
    timed = ANY_RUNTIME if is_a_program else setup.runtime
    rerun = next(
        (one for one, suite in zip(reruns, suites, strict=True) if not suite.is_fine), reruns[0]
    )
    raise SystemExit(gate.conclude(setup, job.measured, job.gated, Demands(), rerun, timed))
