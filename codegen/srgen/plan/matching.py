"""Which rows apply to which overloads, in order of precedence."""

import fnmatch
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from srgen.errors import InputError, unknown
from srgen.plan.fit import fits
from srgen.schema.declarations import Argument, Schema
from srgen.schema.linked import derived_forms, is_linked, namespace_of
from srgen.schema.names import OpNames, is_glob
from srgen.tables.entries import Divergence, OpPattern, Row
from srgen.tables.traits import arguments_named_by
from srgen.tables.value import Value

# Takes a misfit and whether its row is built in; it may raise.
ReportMisfit = Callable[[InputError, bool], None]


class Rank(IntEnum):
    GLOB = 0
    BASE_NAME = 1
    FUNCTIONAL_FORM = 2
    INPLACE_NAME = 3
    OVERLOAD = 4


class Match(NamedTuple):
    row: Row
    rank: Rank


def takes(argument: Argument, value: Value) -> bool:
    if argument.type.base == "str" and not argument.type.is_list:
        return fits(value.as_string(frozenset()), argument.type)
    return fits(value, argument.type)


class Matcher:
    def __init__(self, schema: Schema, report: ReportMisfit, noun: str = "op") -> None:
        self._schema = schema
        self._noun = noun
        self._names = OpNames(schema)
        self._report = report
        self._derived = derived_forms(schema)
        self._forms: dict[str, list[str]] = defaultdict(list)
        for form, functional in schema.functional_forms.items():
            self._forms[functional].append(form)

    def rows_by_op(self, rows: Sequence[Row]) -> dict[str, list[Match]]:
        """For each overload its rows, the winner last."""
        matches: dict[str, list[Match]] = defaultdict(list)
        for row in rows:
            ranks = self._ranks(row)
            if ranks and not row.if_present and not self._reaches_elsewhere(row):
                self._check_arguments(row, list(ranks))
            for op, rank in ranks.items():
                matches[op].append(Match(row, rank))
        for found in matches.values():
            found.sort(key=lambda match: (not match.row.builtin, match.rank))
        return matches

    def divergences_by_op(self, divergences: Sequence[Divergence]) -> dict[str, list[Divergence]]:
        found: dict[str, list[Divergence]] = defaultdict(list)
        for divergence in divergences:
            # An entry for another release may name an op that this one lacks.
            is_for_any_release = divergence.since is None and divergence.before is None
            for pattern in divergence.ops:
                if divergence.is_of_out_forms:
                    for op in self._functional_forms_of(pattern.text):
                        found[op].append(divergence)
                    continue
                ops = self._names.select(pattern.text)
                if not ops and (is_for_any_release or not divergence.builtin):
                    self._report_miss(pattern, divergence.builtin)
                for op in ops:
                    found[op].append(self._as_meant_for(op, pattern, divergence))
        return found

    def _functional_forms_of(self, pattern: str) -> set[str]:
        forms = {self._schema.functional_forms.get(op, op) for op in self._names.select(pattern)}
        origins = (self._derived[op] for op in fnmatch.filter(self._derived, pattern))
        return forms.union(one.signature.full_name for one in origins)

    def _as_meant_for(self, op: str, pattern: OpPattern, divergence: Divergence) -> Divergence:
        """A built-in glob was written for the YAML, so a derived form need not show the fault."""
        is_derived = is_linked(self._schema.overloads[op]) and not namespace_of(op)
        if is_derived and divergence.builtin and pattern.text != op:
            return replace(divergence, intermittent=True)
        return divergence

    def _reaches_elsewhere(self, row: Row) -> bool:
        return any(
            self._is_elsewhere(one.text, row.builtin) and not self._names.select(one.text)
            for one in row.ops
        )

    def _is_elsewhere(self, pattern: str, builtin: bool) -> bool:
        """Whether it is about ops of the dispatcher's that this command did not ask for."""
        if "::" in pattern and (namespace := namespace_of(pattern)):
            has_linked_ops = self._namespaces.get(namespace)
            return not has_linked_ops if builtin else has_linked_ops is None
        return pattern.removeprefix("aten::").removesuffix(".default") in self._derived

    @cached_property
    def _namespaces(self) -> dict[str, bool]:
        """Whether each has ops from the dispatcher, which come after the YAML's."""
        overloads = self._schema.overloads
        return {namespace_of(op): is_linked(overloads[op]) for op in overloads if "::" in op}

    def _report_miss(self, pattern: OpPattern, builtin: bool) -> None:
        if self._is_elsewhere(pattern.text, builtin):
            return
        # A suggestion takes 20 ms, too long for the many built-in rows that a short YAML misses.
        cause = f"unknown {self._noun} '{pattern.text}'"
        if not builtin:
            cause = self._names.explain_miss(pattern.text, self._noun)
        self._report(InputError(pattern.location, cause), builtin)

    def _ranks(self, row: Row) -> dict[str, Rank]:
        ranks: dict[str, Rank] = {}
        for pattern in row.ops:
            ops = self._names.select(pattern.text)
            if not ops and not row.if_present:
                self._report_miss(pattern, row.builtin)
            name = pattern.text.removeprefix("aten::")
            for op in ops:
                if is_glob(name):
                    found = {op: Rank.GLOB}
                elif "." in name:
                    found = dict.fromkeys(self._forms.get(op, ()), Rank.FUNCTIONAL_FORM)
                    found[op] = Rank.OVERLOAD
                elif name == self._schema.overloads[op].signature.base_name:
                    found = {op: Rank.BASE_NAME}
                else:
                    found = {op: Rank.INPLACE_NAME}
                for form in self._derived_from(op):  # it calls that op, so even a skip holds
                    found[form] = min(found[op], Rank.INPLACE_NAME)
                for covered, rank in found.items():
                    ranks[covered] = max(rank, ranks.get(covered, rank))
        return ranks

    def _derived_from(self, op: str) -> list[str]:
        overloads = self._schema.overloads
        forms = overloads[op].autogen
        return [form for form in forms if form in overloads and is_linked(overloads[form])]

    def _check_arguments(self, row: Row, ops: list[str]) -> None:
        """Each argument that a row sets must exist, and suit its type, in one of its overloads."""
        declared: dict[str, list[Argument]] = defaultdict(list)
        for op in ops:
            for argument in self._schema.overloads[op].signature.arguments:
                declared[argument.name].append(argument)

        def report(value: Value, cause: str) -> None:
            self._report(InputError(value.location, cause), row.builtin)

        in_batches = (row.nested.args, row.nested.batch_args) if row.nested else ()
        in_cases = [item for case in (*row.cases.values(), *in_batches) for item in case.items()]
        for name, value in [*row.args.items(), *in_cases]:
            if name in row.let and name not in row.args:
                continue
            if name not in declared:
                report(value, unknown("argument", name, declared))
            elif not any(takes(argument, value) for argument in declared[name]):
                types = " or ".join(sorted({argument.type.plain for argument in declared[name]}))
                report(value, f"'{name}' takes {types}, which `{value.text}` is not")
        for name, value in row.let.items():
            if name in declared:
                report(value, f"'{name}' is an argument; set it under `args`")
        for name in (*(row.dims or ()), *arguments_named_by(row.traits)):
            if name not in declared:
                cause = unknown("argument", name, declared)
                self._report(InputError(row.location, cause), row.builtin)
