"""`--last-failed`: what has failed in a build folder, with which options, and running it again."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import click
from click.core import ParameterSource

from srgen.errors import SrgenError, warn
from srgen.files import locked
from srgen.harness.open_failures import (
    AS_A_WHOLE,
    REMEMBERED,
    FailedCommand,
    OpenFailures,
    Outcomes,
    outcomes_of,
)
from srgen.harness.results import OpResult, Results, worst_of
from srgen.harness.run import RunOptions
from srgen.harness.workspace import Workspace
from srgen.plan.plans import program_name
from srgen.report.rerun import Rerun

_RECORD = "last-failed/failures.json"  # in a folder of its own, which can be locked briefly
_SELECTING = ("ops", "ops_from", "programs", "changed_since")
_LIST_MARK = "list:"
_FAILURES_NAMED = 5


@dataclass(frozen=True)
class _Repeat:
    run: FailedCommand
    is_exact: bool  # no option was typed that changes or narrows it


def rerun_failures(folder: Path, quiet: bool) -> None:
    """Calls the command again. An option that is typed now replaces the remembered one."""
    context = click.get_current_context()
    typed = {
        name
        for name in context.params
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }
    if typed.intersection(_SELECTING):
        raise SrgenError("--last-failed chooses the ops and programs itself")
    if (record := OpenFailures.read(folder / _RECORD)) is None:
        raise SrgenError(f"--last-failed finds no earlier run of `srgen test` in {folder}")
    if not record.runs:
        if not quiet:
            print("Nothing failed last time.")
        return
    run = record.runs[-1]
    lists = [name for name in run.failed if name.startswith(_LIST_MARK)]
    context.meta[__name__] = _Repeat(run, typed.isdisjoint((*REMEMBERED, "shard")))
    context.params |= {
        "ops": tuple(name for name in run.failed if not program_name(name) and name not in lists),
        "programs": tuple(filter(program_name, run.failed)),
        "ops_from": tuple(Path(name.removeprefix(_LIST_MARK)) for name in lists),
        "last_failed": False,
    }
    try:
        for parameter in context.command.params:
            if parameter.name in run.options.keys() - typed:
                value = run.options[parameter.name]
                context.params[parameter.name] = value and parameter.type_cast_value(context, value)
        context.command.invoke(context)
    except (SrgenError, click.BadParameter, FileNotFoundError):  # an op or a file may be gone
        warn(_how_to_forget(folder))
        raise


def has_open_failures(folder: Path) -> bool:
    return bool((record := OpenFailures.read(folder / _RECORD)) and record.runs)


def rerun_undrawn_pairs(
    workspace: Workspace, options: RunOptions, rerun: Rerun, results: dict[str, OpResult]
) -> None:
    """An op's pairs are drawn from the variations that pass, so a mend changes the draw."""
    if (repeat := _repeat()) is None or options.case:
        return
    for name, result in results.items():
        due = set(repeat.run.failed.get(rerun.exact_name(name), ()))
        for case in sorted(due - {one.case for one in result.cases}):
            if "," in case and result.cases:
                [more] = workspace.test([name], replace(options, case=case))
                results[name] = _joined(results[name], more)


def remember(
    folder: Path,
    judged: Results,
    rerun: Rerun,
    lists: Collection[Path],
    only_in_lists: Collection[str],
) -> Results:
    """Returns the results, with a complaint if `--last-failed` would wrongly be green."""
    given = click.get_current_context().params
    options = json.loads(json.dumps({name: given[name] for name in REMEMBERED}, default=_absolute))
    shown = {
        rerun.exact_name(one.op): outcomes_of(one, options["case"], bool(one.unmet))
        for one in judged.subjects
        if one.op not in only_in_lists
    }
    # --ops cannot name these, so their lists stand for them.
    if judged.unmet.keys() & set(only_in_lists):
        shown |= _of_each(lists, Outcomes(failed=[AS_A_WHOLE]))
    elif not judged.partial and not only_in_lists:
        shown |= _of_each(lists, Outcomes(passed=[AS_A_WHOLE]))

    path = folder / _RECORD
    with locked(path.parent):
        earlier = OpenFailures.read(path)
        record = earlier or OpenFailures()
        record.note(options, shown)
        if earlier or record.runs or judged.is_fine:  # else it would say that nothing failed
            record.write(path)
    if (repeat := _repeat()) is None or not record.runs or not judged.is_fine:
        return judged
    left = f"{_still_open(record)}; --last-failed goes on with them; {_how_to_forget(folder)}"
    if repeat.is_exact:
        return replace(judged, complaint=f"{left[0].upper()}{left[1:]}.")
    warn(left, given["quiet"])
    return judged


def _repeat() -> _Repeat | None:
    return click.get_current_context().meta.get(__name__)


def _joined(result: OpResult, more: OpResult) -> OpResult:
    combined = result.axes.get("combined", Counter()) + more.counts
    return replace(
        result,
        status=worst_of({result.status, more.status}),
        seconds=result.seconds + more.seconds,
        counts=result.counts + more.counts,
        cases=result.cases + more.cases,
        axes=result.axes | {"combined": combined},
        rejections=result.rejections + more.rejections,
    )


def _of_each(lists: Collection[Path], outcomes: Outcomes) -> Mapping[str, Outcomes]:
    return {_LIST_MARK + _absolute(path): outcomes for path in lists}


def _still_open(record: OpenFailures) -> str:
    names = [
        f"{subject} {case}".strip()
        for run in reversed(record.runs)
        for subject, cases in run.failed.items()
        for case in cases
    ]
    more = f" and {len(names) - _FAILURES_NAMED} more" if len(names) > _FAILURES_NAMED else ""
    listed = ", ".join(names[:_FAILURES_NAMED]) + more
    return f"these have not passed with the options that they failed with: {listed}"


def _how_to_forget(folder: Path) -> str:
    return f"to forget what has failed, delete {folder / _RECORD}"


def _absolute(path: Path) -> str:
    return str(path.absolute())
