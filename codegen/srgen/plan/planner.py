"""Plans every overload of a schema, and checks the tables against it."""

from collections.abc import Callable, Collection, Iterator
from enum import Enum, auto
from functools import cache

from srgen.errors import InputError, unknown
from srgen.plan.case_fit import misfit_cases
from srgen.plan.defaults import Defaults
from srgen.plan.matching import Matcher
from srgen.plan.op_plan import plan_op
from srgen.plan.plans import OpPlan, Plan, Skip
from srgen.plan.programs import latest_definitions, plan_programs
from srgen.plan.references import BrokenReference
from srgen.schema.declarations import Schema
from srgen.tables.entries import Tables
from srgen.tables.expression import BUILTINS
from srgen.tables.value import Value

# Every torch has these, though only later releases list them in the YAML.
_TORCHSCRIPT_FUNCTIONS = {"dim", "numel"}


class Strictness(Enum):
    """Whose rows are an error when they do not fit the schema."""

    NONE = auto()
    USER_ROWS = auto()
    ALL_ROWS = auto()


def make_plan(
    schema: Schema,
    tables: Tables,
    strictness: Strictness = Strictness.USER_ROWS,
    other_functions: Callable[[], Collection[str]] = frozenset,
    explain_call: Callable[[str], str] = lambda _function: "",
) -> Plan:
    """`other_functions` names aten ops that rows may call though a short YAML omits them.

    `explain_call` says why a user's row cannot call a namespaced op, if that is so.
    """
    misfits: list[InputError] = []

    def is_error(builtin: bool) -> bool:
        return strictness is Strictness.ALL_ROWS or (
            strictness is Strictness.USER_ROWS and not builtin
        )

    def report(misfit: InputError, builtin: bool) -> None:
        if is_error(builtin):
            raise misfit
        misfits.append(misfit)

    matcher = Matcher(schema, report)
    rows = matcher.rows_by_op(tables.rows)
    divergences = matcher.divergences_by_op(tables.divergences)
    defaults = Defaults(tables.defaults)
    ops: dict[str, OpPlan | Skip] = {}
    for name, overload in sorted(schema.overloads.items()):
        functional = schema.functional_forms.get(name)
        try:
            ops[name] = plan_op(overload, functional, defaults, rows[name], divergences[name])
        except BrokenReference as misfit:
            report(misfit, misfit.builtin)
            reason = f"its row in {misfit.location.path.name} does not fit: {misfit.cause}"
            ops[name] = Skip(overload.signature, reason, wants_row=True)

    definitions = latest_definitions(tables.programs)
    programs = plan_programs(definitions, tables, report)
    plan = Plan(schema, ops, tuple(misfits), programs, definitions, tables.divergences)
    if not (is_error(builtin=True) or tables.has_users_entries):
        return plan  # what follows finds only errors, never misfits

    if is_error(builtin=False):
        for misfit_case in misfit_cases(plan, rows, is_error(builtin=True)):
            raise misfit_case
    own = function_names(schema) | _TORCHSCRIPT_FUNCTIONS
    others = cache(other_functions)
    for value in (*_shared_values(tables, is_error), *_bound_values(plan.subjects, is_error)):
        for function in value.aten_ops:
            if "::" not in function and function not in own and function not in others():
                candidates = [*BUILTINS, *own, *others()]
                raise InputError(value.location, unknown("function", function, candidates))
    if not all(row.builtin for row in (*tables.rows, *(one.row for one in tables.programs))):
        _check_namespaced_calls(plan, own, explain_call)
    return plan


def _check_namespaced_calls(plan: Plan, own: set[str], explain_call: Callable[[str], str]) -> None:
    for value in _bound_values(plan.subjects, lambda builtin: not builtin):
        for function in value.aten_ops:
            if "::" in function and function not in own and (cause := explain_call(function)):
                raise InputError(value.location, cause)


def function_names(schema: Schema) -> set[str]:
    signatures = [overload.signature for overload in schema.overloads.values()]
    return {one.name for one in signatures} | {one.exact_name for one in signatures}


def _shared_values(tables: Tables, is_error: Callable[[bool], bool]) -> Iterator[Value]:
    for row in (*tables.rows, *(one.row for one in tables.programs)):
        if is_error(row.builtin):
            yield from row.let.values()


def _bound_values(
    ops: dict[str, OpPlan | Skip], is_error: Callable[[bool], bool]
) -> Iterator[Value]:
    # Not a row's own values: only its op's signature tells `mean` the string from an expression.
    for op in ops.values():
        if isinstance(op, OpPlan):
            in_batches = (op.nested.in_component, op.nested.in_batch) if op.nested else ()
            reference = {"": op.reference} if op.reference else {}
            for bindings in (op.arguments, op.shared, reference, *op.cases.values(), *in_batches):
                yield from (one.value for one in bindings.values() if is_error(one.builtin))
