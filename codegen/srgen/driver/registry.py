"""Narrows a plan to the overloads that a runtime has kernels for."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from srgen.driver.linked_ops import Wanted
from srgen.errors import Location
from srgen.oplists.selection import select_listed
from srgen.plan.plans import Plan
from srgen.schema.declarations import Schema
from srgen.schema.linked import is_linked
from srgen.schema.names import OpNames, split_patterns

_REGISTRY = Location(Path("the registry"), 0)


def narrowed_to_kernels(plan: Plan, kernels: Collection[str], wanted: Wanted) -> Plan:
    """A name that means no kernel keeps its overloads, so that their results say so."""
    kept = set(kernels)
    for meant in _each_choice(plan.schema, wanted):
        if meant.isdisjoint(kernels):
            kept |= meant
    narrowed = plan.narrowed_to(kept)
    # A name would pass over the dispatcher's overloads, where the YAML has some.
    overloads = {
        name: replace(one, location=_REGISTRY) if is_linked(one) else one
        for name, one in narrowed.schema.overloads.items()
    }
    return replace(
        narrowed,
        schema=Schema(overloads, narrowed.schema.functional_forms),
        programs={},
        undeclared=tuple(sorted(set(kernels) - plan.ops.keys())),
    )


def narrowed_to_exportable(plan: Plan, wanted: Wanted) -> Plan:
    """The overloads that write to no argument. With nothing named, those of Core ATen."""
    functional = [
        name
        for name, one in plan.schema.overloads.items()
        if not any(argument.type.is_written for argument in one.signature.arguments)
        if wanted.is_given or "core" in one.tags
    ]
    return narrowed_to_kernels(plan, functional, wanted)


def _each_choice(schema: Schema, wanted: Wanted) -> Iterator[frozenset[str]]:
    names = OpNames(schema)
    for pattern in split_patterns(wanted.patterns):
        yield frozenset(names.select(pattern))
    for op_list in wanted.lists:
        for listed in op_list.ops:
            yield select_listed(schema, replace(op_list, ops=(listed,)), names).ops
