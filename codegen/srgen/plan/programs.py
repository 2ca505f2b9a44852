"""Program rows are planned as ops' are, against the signatures that their sources declare."""

from collections.abc import Sequence
from dataclasses import replace

from srgen.errors import InputError
from srgen.plan.defaults import Defaults
from srgen.plan.matching import Matcher, ReportMisfit
from srgen.plan.op_plan import plan_op
from srgen.plan.plans import OpPlan, Skip
from srgen.schema.declarations import Argument, Overload, Schema, Signature, Type
from srgen.tables.entries import ProgramRow, Tables

_RESULT = Argument("", Type("Any"))


def plan_programs(
    definitions: dict[str, ProgramRow], tables: Tables, report: ReportMisfit
) -> dict[str, OpPlan | Skip]:
    overloads = {name: _overload(name, one) for name, one in sorted(definitions.items())}
    matcher = Matcher(Schema(overloads, {}), report, noun="program")

    def outlives(builtin: bool, name: str) -> bool:
        """What srgen says of a program of its own does not hold for the one that replaced it."""
        return not builtin or definitions[name].row.builtin

    def is_current(one: ProgramRow) -> bool:
        return one.script is None or definitions[one.name] is one

    rows = [one.row for one in tables.programs if is_current(one)]
    matches = matcher.rows_by_op(rows)
    listed = [replace(one, ops=one.programs) for one in tables.divergences if one.programs]
    divergences = matcher.divergences_by_op(listed)
    defaults = Defaults(tables.defaults)
    programs = {}
    for name, overload in overloads.items():
        own = [one for one in matches[name] if outlives(one.row.builtin, name)]
        own.sort(key=lambda one: one.row is not definitions[name].row)
        known = [one for one in divergences[name] if outlives(one.builtin, name)]
        planned = plan_op(overload, None, defaults, own, known)
        if isinstance(planned, Skip) and not any(one.row.skip for one in own):
            raise InputError(overload.location, f"{planned.reason}; give one under `args`")
        programs[name] = planned
    return programs


def latest_definitions(rows: Sequence[ProgramRow]) -> dict[str, ProgramRow]:
    """A row with a source replaces an earlier table's program of that name."""
    definitions: dict[str, ProgramRow] = {}
    for one in rows:
        if one.script is None:
            continue
        first = definitions.get(one.name, one).row
        is_same_table = first.location.path == one.row.location.path or one.row.builtin
        if first.location != one.row.location and is_same_table:
            raise InputError(one.row.location, f"'{one.name}' has a source at {first.location}")
        definitions[one.name] = one
    return definitions


def _overload(name: str, definition: ProgramRow) -> Overload:
    assert definition.script
    signature = Signature(name, "", definition.script.arguments, (_RESULT,))
    return Overload(signature, frozenset(), frozenset(), definition.row.location, True, ())
