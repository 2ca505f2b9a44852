"""What the tables say, before it meets a schema."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from srgen.errors import Location
from srgen.tables.script import Script
from srgen.tables.value import Value
from srgen.vocabulary import LISTABLE_KINDS

DEVICE_TYPE = re.compile(r"[a-z][a-z_]*")  # a back end chooses its own name
NESTED_REFERENCES = ("components", "reduction", "selection", "none")
FAILURE_KINDS = LISTABLE_KINDS

Trait = bool | str | tuple[str, ...]


class OpPattern(NamedTuple):
    text: str
    location: Location


@dataclass(frozen=True, eq=False)
class Nesting:
    """How an op is run and judged on ragged batches."""

    reference: str
    dense_op: str  # "" for the op itself
    args: dict[str, Value]  # for each component
    batch_args: dict[str, Value]  # for the whole batch, where they differ


class Row(NamedTuple):
    """None stands for a key that the row leaves to earlier ones."""

    ops: tuple[OpPattern, ...]
    args: dict[str, Value]
    let: dict[str, Value]
    cases: dict[str, dict[str, Value]]
    reference: Value | None
    dims: tuple[str, ...] | None
    traits: dict[str, Trait]
    undefined: dict[str, str]
    rightly_differs: dict[str, str]
    regressions: tuple[str, ...]
    nested: Nesting | None
    skip: str | None  # "" lifts an earlier skip
    if_present: bool  # it may name ops and arguments that this release lacks
    location: Location
    builtin: bool


@dataclass(frozen=True, eq=False)
class ProgramRow:
    row: Row  # whose `ops` name programs
    script: Script | None  # None if the row only adds to other rows' programs

    @property
    def name(self) -> str:
        return self.row.ops[0].text

    @property
    def text(self) -> str:
        return str(self.row.traits.get("source") or self.row.traits["ir"])


@dataclass(frozen=True, eq=False)
class Default:
    """A value for every argument of some types and, if any are listed, names."""

    types: frozenset[str]
    names: frozenset[str]
    value: Value
    is_dimension: bool
    builtin: bool


@dataclass(frozen=True, eq=False)
class Divergence:
    """A real fault in torch. Versions are (major, minor), and `before` is exclusive."""

    id: str
    cause: str
    ops: tuple[OpPattern, ...]
    programs: tuple[OpPattern, ...]
    nodes: tuple[Value, ...]  # a pattern in any graph
    cases: tuple[str, ...]
    excepted: tuple[str, ...]  # globs of the terms that, alone, do not meet the fault
    kinds: tuple[str, ...]
    message: str | None  # a regular expression; "" matches nothing
    devices: tuple[str, ...]
    since: tuple[int, int] | None
    before: tuple[int, int] | None
    intermittent: bool
    builtin: bool
    diagnosis: dict[str, Value]  # those of `trigger`, `gives` and `cure` that it has
    example: str | None  # a case that shows it, where no variation does
    runtime: str  # eager's kinds of failure are excused on any
    runtime_releases: tuple[tuple[int, int] | None, tuple[int, int] | None] = (None, None)
    kernel: str | None = None  # the kind of kernel that has it
    is_of_out_forms: bool = False  # it names those, and holds for their functional forms


@dataclass(frozen=True)
class Tables:
    defaults: tuple[Default, ...]
    rows: tuple[Row, ...]
    programs: tuple[ProgramRow, ...]
    divergences: tuple[Divergence, ...]

    @property
    def has_users_entries(self) -> bool:
        rows = (*self.rows, *(one.row for one in self.programs))
        return not all(
            one.builtin for group in (self.defaults, rows, self.divergences) for one in group
        )
