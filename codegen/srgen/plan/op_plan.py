"""One overload's plan, from its defaults and its rows."""

from collections.abc import Sequence

from srgen.plan.defaults import Defaults
from srgen.plan.matching import Match, Rank, takes
from srgen.plan.model import Binding, OpPlan, Skip
from srgen.plan.references import reachable
from srgen.schema.model import Kind, Overload
from srgen.tables.model import Divergence, Row
from srgen.tables.value import Value


def plan_op(
    overload: Overload,
    functional: str | None,
    defaults: Defaults,
    matches: Sequence[Match],
    divergences: Sequence[Divergence],
) -> OpPlan | Skip:
    signature = overload.signature
    if reason := _skip_reason(overload, matches):
        return Skip(signature, reason)
    rows = [match.row for match in matches]
    declared = {argument.name: argument for argument in signature.arguments}
    shared = {
        name: Binding(value, "row", row.builtin)
        for row in rows
        for name, value in row.let.items()
        if name not in declared
    }

    def bind(values: dict[str, Value], row: Row) -> dict[str, Binding]:
        bound = {}
        for name, value in values.items():
            if name in shared:
                bound[name] = Binding(value, "row", row.builtin)
            elif name in declared and takes(declared[name], value):
                if declared[name].type.plain in ("str", "str?"):
                    value = value.as_string(frozenset(shared))
                bound[name] = Binding(value, "row", row.builtin)
        return bound

    from_rows = {name: one for row in rows for name, one in bind(row.args, row).items()}
    arguments = {}
    dims = set()
    for name, argument in declared.items():
        default, is_dimension = defaults.for_argument(argument, overload.location)
        binding = from_rows.get(name, default)
        if binding is None:
            return Skip(signature, f"srgen has no value of type {argument.type} for '{name}'")
        arguments[name] = binding
        if is_dimension:
            dims.add(name)

    # A case is for the overloads that take all of its values.
    cases = {
        name: bound
        for row in rows
        for name, values in row.cases.items()
        if len(bound := bind(values, row)) == len(values)
    }
    needed: set[str] = set()
    for replaced in ({}, *cases.values()):
        needed |= reachable(signature.full_name, list(declared), shared | arguments | replaced)

    compare: tuple[str, ...] = ()
    constant_output = False
    for row in rows:
        if row.dims is not None:
            dims = set(row.dims)
        if row.compare is not None:
            compare = row.compare
        if row.constant_output is not None:
            constant_output = row.constant_output
    return OpPlan(
        signature=signature,
        arguments=arguments,
        shared={name: binding for name, binding in shared.items() if name in needed},
        cases=cases,
        dims=frozenset(
            name for name in dims & declared.keys() if _is_integer(declared[name].type.plain)
        ),
        functional=functional if signature.kind is Kind.OUT else None,
        compare=compare,
        constant_output=constant_output,
        undefined={pattern: why for row in rows for pattern, why in row.undefined.items()},
        divergences=tuple(divergences),
    )


def _is_integer(type_: str) -> bool:
    return type_.startswith("int")


def _skip_reason(overload: Overload, matches: Sequence[Match]) -> str:
    for row, rank in reversed(matches):
        if row.skip is not None and rank is not Rank.FUNCTIONAL_FORM:
            return row.skip
    if overload.backends and not any("CPU" in backend for backend in overload.backends):
        return f"no CPU kernel: it dispatches only to {', '.join(sorted(overload.backends))}"
    signature = overload.signature
    if not signature.returns and signature.kind is Kind.FUNCTIONAL:
        return "it returns nothing and writes to nothing, so there is nothing to compare"
    return ""
