"""From a command's options to a plan and a choice of ops."""

import fnmatch
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from srgen.driver.dispatcher import Dispatcher
from srgen.driver.linked_ops import LinkedOps, Wanted
from srgen.driver.registry import narrowed_to_exportable, narrowed_to_kernels
from srgen.driver.sources import Sources
from srgen.errors import InputError, SrgenError, unknown
from srgen.harness.exported import takes_exported_programs
from srgen.harness.torch_install import installed_native_yaml
from srgen.plan.planner import Strictness, function_names, make_plan
from srgen.plan.plans import PROGRAM_MARK, Plan
from srgen.schema.declarations import Schema
from srgen.schema.linked import joined
from srgen.schema.names import OpNames, is_glob, split_patterns
from srgen.schema.reader import read_schema
from srgen.tables.entries import Tables
from srgen.tables.loader import load_tables


def plan_for(
    sources: Sources, wanted: Wanted | None = None, dispatcher: Dispatcher | None = None
) -> Plan:
    """Of the YAML's ops, and of those that are wanted from the dispatcher."""
    try:
        schema = read_schema(sources.schema_files())
    except InputError as error:
        from srgen.driver.op_lists import with_advice

        raise with_advice(error) from None
    dispatcher = dispatcher or Dispatcher()
    tables = load_tables(sources.overrides, sources.known, dispatcher.runtime)
    linked = LinkedOps(schema, dispatcher)
    python_ops = [] if wanted is None or wanted.is_given else dispatcher.python_ops
    wanted = Wanted(python_ops) if python_ops else wanted or Wanted()
    selected = linked.with_kernels() | linked.selected_by(wanted)
    added = linked.named_by(tables) | selected
    installed = cache(_installed_functions)
    # The built-in rows are not meant for such a YAML.
    is_custom = _has_only_custom_ops(schema, tables, installed)
    strictness = Strictness.ALL_ROWS if sources.strict and not is_custom else Strictness.USER_ROWS
    if not _is_a_release(schema, tables):
        tables = _without_builtin_programs(tables)
    whole = joined(schema, added.values()) if added else schema
    plan = make_plan(whole, tables, strictness, installed, dispatcher.explain_call)
    if added:
        plan = plan.narrowed_to(schema.overloads.keys() | selected.keys())
    if python_ops:
        plan = _with_only_the_users(plan.narrowed_to(selected))
    if dispatcher.kernels is not None:
        plan = narrowed_to_kernels(plan, dispatcher.kernels, wanted)
    elif takes_exported_programs(dispatcher.runtime):
        plan = narrowed_to_exportable(plan, wanted)
    return replace(plan, misfits=()) if is_custom else plan


def _with_only_the_users(plan: Plan) -> Plan:
    own = (name for name, one in plan.definitions.items() if not one.row.builtin)
    return replace(plan, programs={name: plan.programs[name] for name in own})


def _has_only_custom_ops(schema: Schema, tables: Tables, installed: Callable[[], set[str]]) -> bool:
    """ExecuTorch's custom ops may have no namespace, and may even share a name with PyTorch's."""
    names = {one.signature.exact_name for name, one in schema.overloads.items() if "::" not in name}
    in_rows = {pattern.text for row in tables.rows if row.builtin for pattern in row.ops}
    # The rows settle it for any release's YAML, with no torch and no second schema to read.
    return not names or (names.isdisjoint(in_rows) and names.isdisjoint(installed()))


def _is_a_release(schema: Schema, tables: Tables) -> bool:
    """Whether it has most of the ops that the built-in rows name, not a few that someone chose."""
    named = {one.text.partition(".")[0] for row in tables.rows if row.builtin for one in row.ops}
    declared = {overload.signature.name for overload in schema.overloads.values()}
    return 2 * len(named & declared) > len(named)


def _without_builtin_programs(tables: Tables) -> Tables:
    return replace(
        tables,
        programs=tuple(one for one in tables.programs if not one.row.builtin),
        divergences=tuple(
            replace(one, programs=()) if one.builtin and one.programs else one
            for one in tables.divergences
        ),
    )


def misfit_warning(plan: Plan) -> str:
    """One line for all the built-in rows that do not fit."""
    if not plan.misfits:
        return ""
    places = "1 place" if len(plan.misfits) == 1 else f"{len(plan.misfits)} places"
    return (
        f"built-in rows do not fit this YAML in {places}, so those ops use "
        f"defaults or are skipped; --strict makes that an error. The first: {plan.misfits[0]}"
    )


def select_ops(schema: Schema, patterns: Sequence[str] | None) -> list[str]:
    """The overloads that `--ops` names, sorted; all of them if it is absent."""
    if not patterns:
        return sorted(schema.overloads)
    names = OpNames(schema)
    selected: set[str] = set()
    for pattern in split_patterns(patterns):
        if not (ops := names.choose(pattern)):
            raise SrgenError(names.explain_miss(pattern))
        selected.update(ops)
    if not selected:
        raise SrgenError("--ops names no op")
    return sorted(selected)


def select_programs(plan: Plan, patterns: Sequence[str]) -> list[str]:
    """Those that `--programs` names, sorted and as `program:NAME`."""
    selected: set[str] = set()
    for pattern in split_patterns(patterns):
        pattern = pattern.removeprefix(PROGRAM_MARK)
        if not (names := fnmatch.filter(plan.programs, pattern)):
            miss = f"no program matches '{pattern}'"
            raise SrgenError(
                miss if is_glob(pattern) else unknown("program", pattern, plan.programs)
            )
        selected.update(names)
    if not selected:
        raise SrgenError("--programs names no program")
    return [PROGRAM_MARK + name for name in sorted(selected)]


def _installed_functions() -> set[str]:
    installed = installed_native_yaml()
    return function_names(read_schema([installed])) if installed else set()
