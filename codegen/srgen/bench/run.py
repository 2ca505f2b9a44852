"""Runs the benchmark binary, one process at a time so that nothing competes with it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from srgen.bench.measurements import Measurements, Selection
from srgen.errors import SrgenError
from srgen.harness.build import Progress
from srgen.harness.processes import child_process, waiting_share
from srgen.harness.protocol import parse_result, test_request
from srgen.harness.results import OpResult, Status
from srgen.harness.run import RunOptions, early_end
from srgen.harness.scratch import scratch_folder
from srgen.harness.workspace import Workspace


class Sampling(NamedTuple):
    threads: int
    repetitions: int
    min_time: float  # of one sample, in seconds


@dataclass(frozen=True)
class BenchRunner(ABC):
    options: RunOptions
    sampling: Sampling
    progress: Progress

    def measure(
        self,
        task: str,
        selections: Sequence[Selection],
        batch: int,
        so_far: Measurements | None = None,
    ) -> Measurements:
        """`batch` cases share a process, and so its start-up time and its memory."""
        total = so_far or Measurements()
        for start in range(0, len(selections), batch):
            self.progress(task, start, len(selections))
            total.extend(self._measure_together(selections[start : start + batch]))
        self.progress(task, len(selections), len(selections))
        return total

    def confirm(self, selections: Sequence[Selection]) -> Measurements:
        return self.measure("Measuring the changed cases again", selections, batch=2)

    @abstractmethod
    def _measure_together(self, selections: Sequence[Selection]) -> Measurements: ...


@dataclass(frozen=True)
class BinaryRunner(BenchRunner):
    binary: Path

    def _measure_together(self, selections: Sequence[Selection]) -> Measurements:
        with scratch_folder() as scratch:
            ops, checks, times, log = (scratch / x for x in ("ops", "checks", "times", "log"))
            ops.write_text("".join(test_request(op, case) for op, case in selections))
            command = [
                str(self.binary),
                *self.options.flags(),
                f"--requests={ops}",
                f"--results={checks}",
                f"--threads={self.sampling.threads}",
                f"--benchmark_out={times}",
                f"--benchmark_repetitions={self.sampling.repetitions}",
                f"--benchmark_min_time={self.sampling.min_time}",
                # A slow spell of the machine then hits every executor, not all samples of one.
                "--benchmark_enable_random_interleaving=true",
            ]
            with log.open("w") as output, child_process(command, {}, output) as process:
                waiting = waiting_share(process.pid)
                status = process.wait()
            if status == 0:
                lines = checks.read_text(errors="replace").split("\n")[:-1]
                results = dict(zip(selections, map(parse_result, lines), strict=True))
                written = json.loads(times.read_bytes()) if times.exists() else {}
                return _collect(results, written, waiting)
            reason = early_end(status, log)
        total = Measurements()
        if len(selections) == 1:
            total.untimed[selections[0]] = OpResult(selections[0].op, Status.CRASHED, reason)
        else:
            for selection in selections:
                total.extend(self._measure_together([selection]))
        return total


def binary_runner(workspace: Workspace, options: RunOptions, sampling: Sampling) -> BenchRunner:
    if options.python_files:
        raise SrgenError(
            "the benchmark binary cannot load a Python file; time such ops with --runtime aoti "
            "or another runtime of exported programs"
        )
    binary = workspace.binary("srgen_benchmarks")
    return BinaryRunner(options, sampling, workspace.builder.progress, binary)


def _collect(
    checks: dict[Selection, OpResult], output: dict[str, Any], waiting: float
) -> Measurements:
    measurements = Measurements(output.get("context", {}))
    for selection, check in checks.items():
        prefix = f"{selection.op}/{selection.case}/"
        entries = [one for one in output.get("benchmarks", ()) if one["name"].startswith(prefix)]
        if errors := [one["error_message"] for one in entries if one.get("error_occurred")]:
            measurements.untimed[selection] = OpResult(selection.op, Status.FAILED, errors[0])
        elif entries:
            measurements.benchmarks += [one | {"waiting_share": waiting} for one in entries]
        else:
            measurements.untimed[selection] = check
    return measurements
