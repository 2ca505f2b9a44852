"""What will be tested, and how."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from srgen.errors import InputError
from srgen.schema.declarations import Schema, Signature
from srgen.schema.linked import part_of
from srgen.tables.entries import Divergence, ProgramRow, Trait
from srgen.tables.value import Value

# Where ops and programs are named together, this sets a program apart.
PROGRAM_MARK = "program:"


def program_name(subject: str) -> str | None:
    """None for an op."""
    is_program = subject.startswith(PROGRAM_MARK) and "::" not in subject
    return subject.removeprefix(PROGRAM_MARK) if is_program else None


class Binding(NamedTuple):
    value: Value
    origin: str  # such as "row" or "default by type"
    builtin: bool = True


@dataclass(frozen=True)
class NestedPlan:
    reference: str
    dense_op: str
    in_component: dict[str, Binding]
    in_batch: dict[str, Binding]


class OpPlan(NamedTuple):
    signature: Signature
    arguments: dict[str, Binding]
    shared: dict[str, Binding]
    cases: dict[str, dict[str, Binding]]
    dims: frozenset[str]
    functional: str | None  # the overload that this in-place or out= form must agree with
    traits: dict[str, Trait]  # those that are set, in the order of their declaration
    undefined: dict[str, str]
    divergences: tuple[Divergence, ...]
    regressions: tuple[str, ...]
    nested: NestedPlan | None
    reference: Binding | None = None  # what eager's result must equal
    rightly_differs: Mapping[str, str] = {}  # by witness, the reason


@dataclass(frozen=True)
class Skip:
    signature: Signature
    reason: str
    wants_row: bool = False  # nothing but its inputs keeps it from being tested
    partial: OpPlan | None = None  # without the arguments that have no value


@dataclass(frozen=True)
class Plan:
    schema: Schema
    ops: dict[str, OpPlan | Skip]  # by full name, sorted
    misfits: tuple[InputError, ...]  # where rows do not fit this schema
    programs: dict[str, OpPlan | Skip] = field(default_factory=dict)  # by name, sorted
    definitions: dict[str, ProgramRow] = field(default_factory=dict)  # the row with each's source
    divergences: tuple[Divergence, ...] = ()  # all of them: a graph may hold any op
    undeclared: tuple[str, ...] = ()  # the runtime's kernels that no schema has

    @cached_property
    def subjects(self) -> dict[str, OpPlan | Skip]:
        """The ops, and then the programs as `program:NAME`."""
        return self.ops | {PROGRAM_MARK + name: one for name, one in self.programs.items()}

    def only(self, subjects: Iterable[str]) -> "Plan":
        kept = set(subjects)
        ops = {name: one for name, one in self.ops.items() if name in kept}
        programs = {name: one for name, one in self.programs.items() if PROGRAM_MARK + name in kept}
        return replace(self, ops=ops, programs=programs)

    @property
    def without_reference(self) -> frozenset[str]:
        """The custom ops whose rows do not say what is right."""
        return frozenset(
            name
            for name, op in self.ops.items()
            if "::" in name and isinstance(op, OpPlan) and not op.reference
        )

    def narrowed_to(self, names: Collection[str]) -> "Plan":
        ops = {name: op for name, op in self.ops.items() if name in names}
        return replace(self, schema=part_of(self.schema, ops), ops=ops)
