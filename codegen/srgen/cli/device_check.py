import time
from contextlib import closing
from dataclasses import replace
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from srgen.cli.options import ProgramOptions, SelectionOptions
from srgen.cli.outputs import OutputOptions
from srgen.cli.parameters import Option
from srgen.cli.paths import Role
from srgen.cli.running import Seed, SetupOptions, Shard, parse_shard
from srgen.cli.timing import TimingOptions
from srgen.errors import SrgenError
from srgen.files import write_report
from srgen.printable import printable

if TYPE_CHECKING:
    from srgen.driver.setup import Setup
    from srgen.harness.results import OpResult
    from srgen.harness.workspace import Workspace

_TIMED = ("mm", "atan2", "sin")


def device_check(
    *,
    selection: SelectionOptions,
    rows: ProgramOptions,
    results: Annotated[
        Path, Option(metavar="DIR", help="Where to write, and to resume from."), Role.WORK_FOLDER
    ] = Path("build/device-check"),
    time_limit: Annotated[
        float, Option("--time", min=0.01, max=10**6, metavar="SECONDS", help="With the build.")
    ] = 540,
    seed: Seed = 0,
    shard: Shard = "1/1",
    given: SetupOptions,
) -> None:
    """Test a device within a time limit, resume, and say what to mend."""
    deadline = time.monotonic() + time_limit
    from srgen.driver.device_check import at_most, digest_of, most_telling_first, still_to_run
    from srgen.harness.demands import unreached
    from srgen.report.causes import what_to_mend
    from srgen.report.stored.journal import Journal
    from srgen.report.terminal import print_totals

    part, parts = parse_shard(shard)
    options = replace(given.execution.run_options(), seed=seed)
    setup = given.setup(options)
    plan = setup.plan(selection.wanted)
    selected = rows.beside(selection, plan, setup.sources.strict, setup.warn)[part - 1 :: parts]
    results.mkdir(parents=True, exist_ok=True)
    digest = digest_of(plan, options, setup.torch, setup.kernels)
    journal = Journal.read(results / "journal.jsonl", digest)
    for name in ("test.json", "summary.txt"):  # they are made again from the journal
        (results / name).unlink(missing_ok=True)
    to_run = still_to_run(most_telling_first(plan, selected), journal)
    reused = len(selected) - len(to_run)

    untimed: list[OpResult] | None = None
    with at_most(deadline - time.monotonic()), setup.workspace(plan, selected) as workspace:
        untimed = _time_a_few(setup, workspace, selected, results / "bench.json")
        with closing(workspace.results(to_run, options)) as run:
            for result in run:
                journal.add(result)

    left = len(set(selected) - journal.results.keys())
    found = [journal.results.get(name) or unreached(name) for name in selected]
    unmatched = selection.unmatched(plan)[part - 1 :: parts]
    is_partial = left > 0 or untimed is None
    judged = setup.results(plan, [*found, *unmatched], shard=(part, parts), partial=is_partial)
    OutputOptions(json=results / "test.json").write(judged, setup.rerun(), plan)
    summary = what_to_mend([*found, *(untimed or ())], setup.rerun()) + "\n"
    if reused:
        summary += (
            f"{reused} of {len(selected)} results are reused from an earlier run of this set-up; "
            f"to test them again, delete {journal.path}.\n"
        )
    if judged.partial:
        rest = f"{left} of {len(selected)} tests" if left else "The timings"
        summary += f"{rest} are left; the same command goes on with them.\n"
    write_report(results / "summary.txt", printable(summary))
    print_totals(judged, verbose=False, quiet=setup.quiet)
    print(summary, end="")
    raise SystemExit(0 if judged.is_fine and not untimed else 1)


def _time_a_few(
    setup: "Setup", workspace: "Workspace", selected: list[str], file: Path
) -> list["OpResult"]:
    """Before the tests crowd the device. Returns the cases that broke."""
    from srgen.bench.campaign import time_ops
    from srgen.bench.measurements import Measurements
    from srgen.bench.run import binary_runner
    from srgen.harness.results import OpResult, Status

    ops = [name for name in _TIMED if name in selected]
    if not ops:
        return []
    file.unlink(missing_ok=True)
    measured = Measurements()
    try:
        options = workspace.with_kernels(setup.options)
        runner = binary_runner(workspace, options, TimingOptions().sampling)
    except SrgenError as error:  # the tests need no benchmarks
        return [OpResult(ops[0], Status.CRASHED, f"nothing was timed: {error}")]
    time_ops(runner, workspace.plan, ops, ["shape=3x5x7", "shape=large"], None, None, measured)
    context = measured.context | {"srgen_torch": setup.torch.version}
    write_report(file, dumps({"context": context, "benchmarks": measured.benchmarks}, indent=1))
    return [check for check in measured.untimed.values() if not check.status.is_fine]
