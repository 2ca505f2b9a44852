"""Which of the dispatcher's ops a command needs beside those of the YAML."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from srgen.driver.dispatcher import Dispatcher
from srgen.errors import InputError, SrgenError, warn
from srgen.oplists.op_list import OpList
from srgen.oplists.selection import declared_by, missing_from, select_listed
from srgen.schema.declarations import Overload, Schema
from srgen.schema.linked import derived_forms, has_unnamed_alias, namespace_of
from srgen.schema.names import OpNames, split_patterns
from srgen.tables.entries import OpPattern, Tables


@dataclass(frozen=True)
class Wanted:
    """What --ops and --ops-from say."""

    patterns: Sequence[str] = ()
    lists: Sequence[OpList] = ()

    @property
    def is_given(self) -> bool:
        return bool(self.patterns or self.lists)


class LinkedOps:
    """A name goes to the dispatcher only if it matches nothing in the YAML."""

    def __init__(self, schema: Schema, dispatcher: Dispatcher) -> None:
        self._schema = schema
        self._derived = derived_forms(schema)
        self._dispatcher = dispatcher

    @cached_property
    def _names(self) -> OpNames:
        return OpNames(self._schema)

    def selected_by(self, wanted: Wanted) -> dict[str, Overload]:
        found: list[str] = []
        declared: dict[str, Overload] = {}
        for pattern in split_patterns(wanted.patterns):
            if self._is_beyond_the_yaml(pattern):
                if not (ops := self._dispatcher.names.select(pattern)):
                    raise SrgenError(self._dispatcher.explain_miss(pattern))
                found += ops
            elif self._dispatcher.libraries and not self._names.select(pattern):
                self._refuse_without_namespace(pattern)
        for op_list in wanted.lists:
            # TorchScript's own ops are in most saved models, and not in the dispatcher.
            missing = tuple(
                one
                for one in missing_from(self._schema, op_list)
                if self._is_beyond_the_yaml(one.name) and namespace_of(one.name) != "prim"
            )
            if missing:
                found += select_listed(self._dispatcher.schema, replace(op_list, ops=missing)).ops
            declared |= {one.signature.full_name: one for one in map(declared_by, missing) if one}
        self._dispatcher.taken.update(name for name in found if not namespace_of(name))
        for name in dict.fromkeys(found):
            if has_unnamed_alias(self._dispatcher.schema.overloads[name]):
                advice = "TorchScript cannot analyse its `Tensor!`; declare that as `Tensor(a!)`"
                warn(f"no graph can hold {name}: {advice}", self._dispatcher.quiet)
        return declared | self._with_their_namespaces(found)

    def with_kernels(self) -> dict[str, Overload]:
        """Those that the runtime has a kernel for."""
        kernels = self._dispatcher.kernels or ()
        found = [name for name in kernels if name in self._dispatcher.schema.overloads]
        return self._with_their_namespaces(found)

    def named_by(self, tables: Tables) -> dict[str, Overload]:
        """Those of the user's rows and known entries, so that a mistake in one is reported."""
        dispatcher = self._dispatcher
        if not (dispatcher.is_at_hand or dispatcher.was_asked):
            if not dispatcher.libraries:
                self._refuse_unheard_of(tables)
            return {}
        found = []
        for pattern, may_be_absent in _users_patterns(tables):
            if not self._is_beyond_the_yaml(pattern.text):
                continue
            found += (ops := dispatcher.names.select(pattern.text))
            if ops or may_be_absent or self._has_namespace_of(pattern.text):
                continue
            raise InputError(pattern.location, dispatcher.explain_miss(pattern.text))
        return self._with_their_namespaces(found)

    def _refuse_unheard_of(self, tables: Tables) -> None:
        """With no dispatcher to ask, the built-in rows tell which namespaces torch has."""
        for pattern, may_be_absent in _users_patterns(tables):
            text = pattern.text
            if may_be_absent or not namespace_of(text) or self._has_namespace_of(text):
                continue
            builtin = (one.text for row in tables.rows if row.builtin for one in row.ops)
            if namespace_of(text) not in map(namespace_of, builtin):
                advice = "if a library declares it, pass that with --load"
                raise InputError(pattern.location, f"unknown op '{text}': no YAML has it; {advice}")
            unchecked = f"'{text}' is in no YAML and was not selected, so it is not checked"
            warn(f"{pattern.location}: {unchecked}", self._dispatcher.quiet)

    def _is_beyond_the_yaml(self, pattern: str) -> bool:
        may_be_linked = "::" in pattern or pattern.removesuffix(".default") in self._derived
        return may_be_linked and not self._names.select(pattern)

    def _has_namespace_of(self, pattern: str) -> bool:
        """Planning then reports the miss, with the YAML's nearest name."""
        is_derived = pattern.removeprefix("aten::").removesuffix(".default") in self._derived
        return not is_derived and namespace_of(pattern) in map(namespace_of, self._schema.overloads)

    def _refuse_without_namespace(self, pattern: str) -> None:
        spellings = [f"{namespace}::{pattern}" for namespace in self._dispatcher.loaded_namespaces]
        spellings.append(pattern.replace(".", "::", 1) if "." in pattern else f"{pattern}::*")
        if meant := "' or '".join(filter(self._dispatcher.names.select, spellings)):
            raise SrgenError(f"no aten op matches '{pattern}'; did you mean '{meant}'?")

    def _with_their_namespaces(self, found: Sequence[str]) -> dict[str, Overload]:
        """A row may span a namespace, and another choice from it then compiles nothing."""
        if not found:
            return {}
        names, namespaces = set(found), set(map(namespace_of, found)) - {""}
        return {
            name: self._like_its_origin(name, overload)
            for name, overload in self._dispatcher.schema.overloads.items()
            if (name in names or namespace_of(name) in namespaces)
            and name not in self._schema.overloads
        }

    def _like_its_origin(self, name: str, overload: Overload) -> Overload:
        """A derived form is registered for every backend, but runs only where its origin does."""
        if origin := self._derived.get(name):
            return replace(overload, backends=origin.backends, tags=origin.tags)
        return overload


def _users_patterns(tables: Tables) -> Iterator[tuple[OpPattern, bool]]:
    for row in tables.rows:
        if not row.builtin:
            yield from ((pattern, row.if_present) for pattern in row.ops)
    for divergence in tables.divergences:
        if not divergence.builtin:
            yield from ((pattern, False) for pattern in divergence.ops)
