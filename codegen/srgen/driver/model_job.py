"""All that `srgen model` does with one file: checking it on each runtime, and timing it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import file_digest
from pathlib import Path

from srgen.bench.baseline import GateResult, judge_against
from srgen.bench.measurements import Measurements, Selection, Timing
from srgen.bench.run import BenchRunner, Sampling, binary_runner
from srgen.driver.exported_models import open_export
from srgen.driver.exported_timing import runner_of_a_model, selection_on
from srgen.driver.models import USUAL_OPTIONS, open_model, plan_for_a_model, subject_of
from srgen.driver.setup import Setup
from srgen.harness.demands import unreached
from srgen.harness.results import OpResult, Results
from srgen.plan.plans import Plan
from srgen.report.rerun import Rerun

_CASES_IN_A_PROCESS = 4
_Runs = Sequence[tuple[object, ...]]


@dataclass
class ModelJob:
    """It keeps what it has found, so that an interrupted run can be reported."""

    setup: Setup
    file: Path
    inputs: Path
    runtimes: Sequence[str]
    case: str | None
    sampling: Sampling | None  # None if nothing is timed
    baseline: dict[Selection, Timing]
    threshold: float
    checked: dict[str, OpResult] = field(default_factory=dict)  # by runtime
    measured: Measurements = field(default_factory=Measurements)
    gated: GateResult | None = None

    def run_torchscript(self, plan: Plan, runs: _Runs) -> None:
        with open_model(self.setup, plan, self.file, runs) as opened:
            result = self.checked[self.runtimes[0]] = opened.check(self.case)
            if self.sampling:
                cases = opened.ids_of(self.case, opened.cases.timed)
                wanted = [Selection(result.op, one) for one in cases]
                if not result.status.is_fine:
                    self.measured.untimed[wanted[0]], wanted = result, []
                runner = binary_runner(opened.workspace, opened.options, self.sampling)
                self._time(runner, wanted, _CASES_IN_A_PROCESS)

    def run_exported(self, runs: _Runs) -> None:
        with open_export(self.setup, self.file, runs) as opened:
            cases = [self.case] if self.case else list(opened.cases.timed)
            for case in cases if self.sampling else ():
                opened.runs_of(case)  # it raises now, before anything is compiled
            for runtime in self.runtimes:
                self.checked[runtime] = opened.check(runtime, self.case)
            if not self.sampling:
                return
            subject, passed = subject_of(self.file), []
            for runtime, result in self.checked.items():
                if result.status.is_fine and result.compared:
                    passed.append(runtime)
                else:
                    self.measured.untimed[selection_on(runtime, subject, cases[0])] = result
            wanted = [selection_on(runtime, subject, case) for case in cases for runtime in passed]
            self._time(runner_of_a_model(opened, passed, self.sampling), wanted, len(passed) or 1)

    def _time(self, runner: BenchRunner, wanted: Sequence[Selection], batch: int) -> None:
        try:
            runner.measure("Timing", wanted, batch, self.measured)
        finally:
            for name, path in (("model", self.file), ("inputs", self.inputs)):
                with path.open("rb") as file:
                    digest = file_digest(file, "sha256").hexdigest()
                self.measured.context[f"srgen_{name}_digest"] = digest
        self.gated = judge_against(self.baseline, self.measured, self.threshold, runner)

    def plan(self) -> Plan:
        return plan_for_a_model(self._setup_of("static"))

    def results(self, runtime: str, plan: Plan) -> Results:
        result = self.checked.get(runtime, unreached(subject_of(self.file)))
        return self._setup_of(runtime).results(plan, [result], partial=runtime not in self.checked)

    def rerun(self, runtime: str) -> Rerun:
        lead = ("model", str(self.file), "--inputs", str(self.inputs))
        return replace(self._setup_of(runtime).rerun(USUAL_OPTIONS), lead=lead)

    def _setup_of(self, runtime: str) -> Setup:
        return replace(self.setup, options=replace(self.setup.options, runtime=runtime))
