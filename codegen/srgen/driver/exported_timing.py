"""Times exported ops and models. Their runtimes are Python's, so the benchmark binary cannot."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from srgen.bench.measurements import Measurements, Selection
from srgen.bench.python_runner import PythonRunner, measurements_of
from srgen.bench.run import BenchRunner, Sampling
from srgen.fuzz.worker import start_worker
from srgen.harness.exported import short_name_of
from srgen.harness.model_host import start_model_host
from srgen.harness.results import Status
from srgen.harness.run import RunOptions
from srgen.harness.runtime import Runtime
from srgen.harness.scratch import scratch_folder
from srgen.harness.workspace import Workspace

if TYPE_CHECKING:
    from srgen.driver.exported_models import OpenExport

# A model's times are of several runtimes, and each case's id names its own.
ANY_RUNTIME = Runtime("exported", "The runtimes of an exported program", ())
_ON = ",on="


@contextmanager
def runner_of_calls(
    workspace: Workspace, options: RunOptions, sampling: Sampling
) -> Iterator[BenchRunner]:
    """A case is checked first, and timed only if it passes."""
    progress, runtime = workspace.builder.progress, options.runtime
    with scratch_folder() as scratch, start_model_host(progress) as ask:
        keeping = replace(options, keep_call_in=scratch / "call", witnesses=False)
        with start_worker(workspace.test_command(keeping), keeping) as worker:
            ask("start", options)

            def time(selections: Sequence[Selection]) -> Measurements:
                total = Measurements()
                for one in selections:
                    check = worker.result(*one)
                    if check.status is not Status.PASSED or not check.counts["passed"]:
                        total.untimed[one] = check
                        continue
                    samples = ask("time_call", keeping.keep_call_in, sampling)
                    executor, kernel = short_name_of(runtime), check.kernel or ""
                    total.extend(measurements_of(one, samples, runtime, executor, kernel))
                return total

            yield PythonRunner(options, sampling, progress, time)


def selection_on(runtime: str, subject: str, case: str) -> Selection:
    return Selection(subject, f"{case}{_ON}{short_name_of(runtime)}")


def runner_of_a_model(
    model: "OpenExport", runtimes: Sequence[str], sampling: Sampling
) -> BenchRunner:
    """The runtimes of one run take turns in one process."""
    by_short_name = {short_name_of(runtime): runtime for runtime in runtimes}

    def time(selections: Sequence[Selection]) -> Measurements:
        total = Measurements()
        for case, alike in groupby(selections, lambda one: one.case.rpartition(_ON)[0]):
            wanted = {one: by_short_name[one.case.rpartition(_ON)[2]] for one in alike}
            [run] = model.cases.timed.get(case) or model.cases.checked[case][:1]
            samples = model.ask("time_model", [*wanted.values()], run, sampling)
            for one, runtime in wanted.items():
                label = short_name_of(runtime)
                total.extend(measurements_of(one, samples, runtime, ANY_RUNTIME.name, label))
        return total

    return PythonRunner(model.setup.options, sampling, model.progress, time)
