"""The options of the commands that time, and how such a command ends."""

from dataclasses import dataclass
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from srgen.bench import SHIFT_THRESHOLD
from srgen.cli.parameters import Option
from srgen.cli.paths import Role, is_same_file
from srgen.errors import SrgenError, warn
from srgen.files import write_report

if TYPE_CHECKING:
    from srgen.bench.baseline import GateResult
    from srgen.bench.measurements import Measurements, Selection, Timing
    from srgen.bench.run import Sampling
    from srgen.driver.setup import Setup
    from srgen.harness.demands import Demands
    from srgen.harness.runtime import Runtime
    from srgen.report.rerun import Rerun


@dataclass(frozen=True)
class TimingOptions:
    threads: Annotated[int, Option(min=1, max=4096, metavar="N", help="Within an op.")] = 1
    repetitions: Annotated[int, Option(min=3, metavar="N", help="Samples of each time.")] = 7
    min_time: Annotated[
        float, Option(min=1e-4, metavar="SECONDS", help="The length of one sample.")
    ] = 0.006

    @property
    def sampling(self) -> "Sampling":
        from srgen.bench.run import Sampling

        return Sampling(self.threads, self.repetitions, self.min_time)


@dataclass(frozen=True)
class GateOptions:
    json: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write Google Benchmark's format."),
        Role.OUTPUT,
    ] = None
    baseline: Annotated[
        Path | None,
        Option(metavar="OLD.json", help="Exit 1 if a case is slower than there."),
        Role.REPLACEABLE,
    ] = None
    threshold: Annotated[
        float, Option(min=0, metavar="SHARE", help="The least change that counts.")
    ] = SHIFT_THRESHOLD

    def read_baseline(self, threads: int, device: str) -> "dict[Selection, Timing]":
        if self.baseline is None:
            return {}
        from srgen.bench.measurements import Benchmarks
        from srgen.report.stored.reader import read_results

        old = read_results(self.baseline)[0]
        if not isinstance(old, Benchmarks):
            raise SrgenError(f"{self.baseline} is not a file that `srgen bench --json` wrote")
        if not old.timings:
            raise SrgenError(f"{self.baseline} holds no times")
        if (old.threads, old.device) != (threads, device):
            raise SrgenError(
                f"{self.baseline} was measured with --threads {old.threads} --device {old.device}"
            )
        if old.partial:
            warn(f"{self.baseline} is from an interrupted run, so it lacks some cases")
        return old.timings

    def conclude(
        self,
        setup: "Setup",
        measured: "Measurements",
        gate: "GateResult | None",
        demands: "Demands",
        rerun: "Rerun | None" = None,
        runtime: "Runtime | None" = None,
    ) -> int:
        """Print, write the JSON and give the exit status. An interrupted run has no `gate`."""
        from srgen.bench.baseline import unmet_demands
        from srgen.harness.results import PARTIAL
        from srgen.report import models, terminal, timings
        from srgen.report.stored.writer import runtime_json

        runtime = runtime or setup.runtime
        unmet = unmet_demands(demands, runtime, measured, gate.unjudged if gate else [])
        is_correct = all(check.status.is_fine for check in measured.untimed.values())
        is_fine = bool(gate and gate.is_fine and measured.benchmarks and is_correct and not unmet)
        context: dict[str, object] = {
            "srgen_torch": setup.torch.version,
            "srgen_runtime": runtime_json(runtime),
            "srgen_partial": gate is None,
            "srgen_unmet": unmet,
        }
        if costliest := models.costliest_ops(measured):
            context["srgen_costliest_ops"] = costliest
        try:
            timings.print_measurements(measured, rerun or setup.rerun())
            models.print_costliest_ops(measured)
            terminal.print_unmet(terminal.plain_console(), unmet)
            if gate is None:
                print(PARTIAL)
            elif self.baseline:
                if measured.benchmarks and not gate.compared and not gate.lost:
                    raise SrgenError(f"{self.baseline} has none of these cases")
                timings.print_gate(gate)
        finally:
            document = {"context": measured.context | context, "benchmarks": measured.benchmarks}
            has_passed = bool(is_fine and gate and gate.compared and not gate.unjudged)
            self._write(dumps(document, indent=1), has_passed)
        return 0 if is_fine else 1

    def _write(self, text: str, has_passed: bool) -> None:
        if self.json is None:
            return
        if has_passed or not (self.baseline and is_same_file(self.json, self.baseline)):
            write_report(self.json, text)
        else:
            warn(f"{self.json} stays as it was: only a run that clears a baseline replaces it")
