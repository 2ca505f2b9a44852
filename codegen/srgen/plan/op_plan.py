"""One overload's plan, from its defaults and its rows."""

from collections.abc import Callable, Collection, Sequence

from srgen.plan.defaults import Defaults
from srgen.plan.matching import Match, Rank, takes
from srgen.plan.plans import Binding, NestedPlan, OpPlan, Skip
from srgen.plan.references import reachable
from srgen.schema.declarations import Argument, Kind, Overload, Signature
from srgen.schema.linked import NO_BACKEND, is_linked
from srgen.tables.entries import Divergence, Row, Trait
from srgen.tables.value import Value
from srgen.vocabulary import ROW_KEYS


def plan_op(
    overload: Overload,
    functional: str | None,
    defaults: Defaults,
    matches: Sequence[Match],
    divergences: Sequence[Divergence],
) -> OpPlan | Skip:
    signature = overload.signature
    rows = [match.row for match in matches]
    traits: dict[str, Trait] = {}
    if overload.only_on:
        traits["only_on"] = overload.only_on
    for row in rows:
        traits |= row.traits
    if reason := _skip_reason(overload, matches, "only_on" in traits):
        return Skip(signature, reason)
    declared = {argument.name: argument for argument in signature.arguments}
    from_rows = _RowBindings(declared, rows)
    arguments = {}
    dims = []
    for name, argument in declared.items():
        default, is_dimension = defaults.for_argument(argument, overload.location)
        binding = from_rows.arguments.get(name, default)
        if binding is not None:
            arguments[name] = binding
        if is_dimension:
            dims.append(name)
    if len(arguments) < len(declared):
        return _skip_for_want_of_a_value(signature, arguments, from_rows.shared, functional, traits)

    undefined = _unsafe_lazy_bits(signature)
    regressions: list[str] = []
    reference = None
    for row, rank in matches:
        undefined |= row.undefined
        if row.dims is not None:
            dims = list(row.dims)
        if row.regressions and rank is not Rank.FUNCTIONAL_FORM:
            regressions += row.regressions
        if value := row.reference:  # None lifts an earlier one
            reference = None if value.source == "None" else Binding(value, "row", row.builtin)

    shared, cases = from_rows.shared, from_rows.cases
    nested = _nested_plan(overload, rows, from_rows.bind)
    roots = arguments | {"reference:": reference} if reference else arguments
    bindings = shared | roots
    needed = reachable(signature.full_name, roots, bindings)
    for replaced in cases.values():
        needed |= reachable(signature.full_name, roots, bindings | replaced)
    if nested and (in_batches := nested.in_component | nested.in_batch):
        needed |= reachable(signature.full_name, roots, bindings | in_batches)

    return OpPlan(
        signature=signature,
        arguments=arguments,
        shared={name: binding for name, binding in shared.items() if name in needed},
        cases=cases,
        dims=frozenset(
            [one for one in dims if one in declared and declared[one].type.plain.startswith("int")]
        ),
        functional=functional,
        traits=settled_traits(traits, declared),
        undefined=undefined,
        rightly_differs={name: why for row in rows for name, why in row.rightly_differs.items()},
        divergences=tuple(divergences),
        regressions=tuple(regressions),
        nested=nested,
        reference=reference,
    )


def _skip_for_want_of_a_value(
    signature: Signature,
    arguments: dict[str, Binding],
    shared: dict[str, Binding],
    functional: str | None,
    traits: dict[str, Trait],
) -> Skip:
    lacking = next(one for one in signature.arguments if one.name not in arguments)
    partial = OpPlan(
        signature=signature,
        arguments=arguments,
        shared=shared,
        cases={},
        dims=frozenset(),
        functional=functional,
        traits=settled_traits(traits, arguments),
        undefined={},
        divergences=(),
        regressions=(),
        nested=None,
    )
    reason = f"srgen has no value of type {lacking.type} for '{lacking.name}'"
    return Skip(signature, reason, wants_row=True, partial=partial)


class _RowBindings:
    """The values of some rows that one overload can take. A later row's win."""

    def __init__(self, declared: dict[str, Argument], rows: Sequence[Row]) -> None:
        self._declared = declared
        self.shared = {
            name: Binding(value, "row", row.builtin)
            for row in rows
            for name, value in row.let.items()
            if name not in declared
        }
        self.arguments: dict[str, Binding] = {}
        self.cases: dict[str, dict[str, Binding]] = {}
        for row in rows:
            if row.args:
                self.arguments |= self.bind(row.args, row)
            for name, values in row.cases.items():
                # A case is for the overloads that take all of its values.
                if len(bound := self.bind(values, row)) == len(values):
                    self.cases[name] = bound

    def bind(self, values: dict[str, Value], row: Row) -> dict[str, Binding]:
        bound = {}
        for name, value in values.items():
            if name in self.shared:
                bound[name] = Binding(value, "row", row.builtin)
            elif (argument := self._declared.get(name)) and takes(argument, value):
                if argument.type.plain in ("str", "str?"):
                    value = value.as_string(frozenset(self.shared))
                bound[name] = Binding(value, "row", row.builtin)
        return bound


def settled_traits(traits: dict[str, Trait], arguments: Collection[str]) -> dict[str, Trait]:
    """Without those that are off, and without the arguments that this overload lacks."""
    settled: dict[str, Trait] = {}
    for name in filter(traits.__contains__, ROW_KEYS) if traits else ():
        value = traits[name]
        if ROW_KEYS[name].form == "Arguments" and isinstance(value, tuple):
            value = tuple(word for word in value if word in arguments)
        if value:
            settled[name] = value
    return settled


def _unsafe_lazy_bits(signature: Signature) -> dict[str, str]:
    """See lazy-bit-write-without-result. ATen exempts some ops, so its own are in the tables."""
    if signature.returns or "::" not in signature.name:
        return {}
    why = "eager's fallback for a lazy bit on a written tensor pops a result that is not there"
    return {
        f"{term}={bit}": why
        for argument in signature.arguments
        if argument.type.is_written and not argument.type.is_list
        for term in ("layout", f"layout.{argument.name}")
        + ((f"buffer.{argument.name}",) if argument.is_out else ())
        for bit in ("conj", "neg")
    }


def _nested_plan(
    overload: Overload,
    rows: Sequence[Row],
    bind: Callable[[dict[str, Value], Row], dict[str, Binding]],
) -> NestedPlan | None:
    if overload.signature.kind is Kind.OUT:  # a nested tensor cannot be resized
        return None
    for row in reversed(rows):
        if nesting := row.nested:
            values = bind(nesting.args, row), bind(nesting.batch_args, row)
            is_wanted = nesting.reference != "none"
            return NestedPlan(nesting.reference, nesting.dense_op, *values) if is_wanted else None
    if "pointwise" in overload.tags and "nondeterministic_seeded" not in overload.tags:
        return NestedPlan("components", "", {}, {})
    return None


def _skip_reason(overload: Overload, matches: Sequence[Match], is_for_one_device: bool) -> str:
    for row, rank in reversed(matches):
        if row.skip is not None and rank is not Rank.FUNCTIONAL_FORM:
            return row.skip
    if overload.backends == NO_BACKEND:
        return "it is declared, but has no CPU kernel nor any other for inference"
    if (
        overload.backends
        and not is_for_one_device
        and not any("CPU" in backend for backend in overload.backends)
    ):
        return f"no CPU kernel: it dispatches only to {', '.join(sorted(overload.backends))}"
    signature = overload.signature
    if signature.is_variadic:
        return "it has `...` in its signature, so its arguments or results are not known"
    if is_linked(overload) and (repeated := signature.repeated_names):  # a YAML may have none
        return f"two arguments are named '{repeated[0]}', so no row can tell them apart"
    if not signature.returns and signature.kind is Kind.FUNCTIONAL:
        return "it returns nothing and writes to nothing, so there is nothing to compare"
    return ""
