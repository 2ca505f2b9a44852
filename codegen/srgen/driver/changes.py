"""What has changed since an earlier YAML or a git revision, and whether torch has kept up."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from srgen.driver.dispatcher import Dispatcher
from srgen.driver.revision import Revision, open_revision
from srgen.driver.sources import Sources
from srgen.errors import SrgenError, warn
from srgen.harness.results import OpResult, Status
from srgen.plan.impact import measure_impact
from srgen.plan.planner import Strictness, make_plan
from srgen.plan.plans import Plan, Skip
from srgen.schema.reader import read_schema
from srgen.schema.staleness import is_built_from
from srgen.tables.folders import BUILTIN_ROWS
from srgen.tables.loader import load_tables, read_tables


def is_revision(version: Path) -> bool:
    """A file of that name wins. A branch may well share its name with a folder."""
    return version.is_dir() or not version.exists()


def plan_at(version: Path | None, sources: Sources, quiet: bool = False) -> Plan:
    """Of another YAML, of a revision, or of the files as they are. No row has to fit."""
    if version is None or not is_revision(version):
        schema = read_schema([version] if version else sources.schema_files())
        return make_plan(schema, load_tables(sources.overrides, sources.known), Strictness.NONE)
    with open_revision(str(version), [*sources.native_yaml, Path.cwd()]) as revision:
        _check_coverage(revision, sources, quiet)
        schema = read_schema(revision.files(sources.schema_files()))
        tables = read_tables(sources.overrides, sources.known, revision.files)
        plan = make_plan(schema, tables, Strictness.NONE)
        return replace(plan, misfits=tuple(map(revision.named_as_in_git, plan.misfits)))


def _check_coverage(revision: Revision, sources: Sources, quiet: bool) -> None:
    """What git does not keep cannot show a change, which must not pass for there being none."""
    given = [*sources.native_yaml, *sources.overrides, *sources.known]
    if not any(map(revision.covers, [*given, BUILTIN_ROWS])):
        raise SrgenError(
            f"the repository {revision.root} keeps no input, so {revision.name} can show no "
            "change; name its files with --native-yaml or --overrides"
        )
    for path in given:
        if not revision.covers(path):
            warn(f"{path} is not kept in {revision.root}, so it counts as unchanged", quiet)


def subjects_changed_since(version: Path, plan: Plan, sources: Sources, quiet: bool) -> set[str]:
    return measure_impact(plan_at(version, sources, quiet), plan).subjects


def stale_ops(subjects: Iterable[str], plan: Plan, dispatcher: Dispatcher) -> dict[str, str]:
    """Those that the linked torch and libraries lack or declare otherwise, and how."""
    stale = {}
    for name in filter(plan.ops.__contains__, subjects):
        declared, linked = plan.ops[name].signature, dispatcher.schema.overloads.get(name)
        if linked is None:
            remedy = "pass its library with --load" if "::" in name else "rebuild it"
            stale[name] = f"it lacks this op; {remedy}"
        elif not is_built_from(declared, linked.signature):
            stale[name] = f"it has {linked.signature}, where the YAML has {declared}; rebuild it"
    return stale


def needs_no_test(results: Iterable[OpResult], plan: Plan) -> bool:
    """Whether each was skipped, and none for want of a row."""
    return all(
        result.status is Status.SKIPPED
        and not (isinstance(op := plan.subjects[result.op], Skip) and op.wants_row)
        for result in results
    )
