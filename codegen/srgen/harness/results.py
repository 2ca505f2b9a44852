"""Results, as a test gives them and as a file holds them.

A field is a key of the JSON, unless report/stored/writer.py says otherwise. One that a release
added has a default, which stands for "not recorded".
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from srgen.harness.runtime import Runtime
from srgen.plan.plans import program_name

PARTIAL = "The run was interrupted, so these results are partial."
UNDECLARED = "the runtime has a kernel for it, but torch has no schema"
Shard = tuple[int, int]


class Status(StrEnum):
    PASSED = "passed"
    KNOWN = "known"
    FAILED = "failed"
    CRASHED = "crashed"
    TIMEOUT = "timeout"
    INVALID = "invalid"
    SKIPPED = "skipped"

    @property
    def is_fine(self) -> bool:
        return self in (Status.PASSED, Status.KNOWN, Status.SKIPPED)


# A skip comes last, so that a test that ran speaks for its op.
WORST_FIRST = (
    *(Status.CRASHED, Status.TIMEOUT, Status.FAILED, Status.INVALID),
    *(Status.KNOWN, Status.PASSED, Status.SKIPPED),
)


def worst_of(statuses: Collection[Status]) -> Status:
    """Of those that compared something."""
    return min(set(statuses) - {Status.INVALID}, key=WORST_FIRST.index, default=Status.SKIPPED)


@dataclass(frozen=True)
class ReducedProgram:
    """The smallest program that still fails. support/spec/verdict.h explains the engine's part."""

    source: str
    ir: str = ""
    arguments: Sequence[str] = ()
    runs: str = ""
    nodes: str = ""
    row: str = ""
    script: str = ""
    note: str = ""  # whether the script fails too, or why there is none


@dataclass(frozen=True)
class NodePlace:
    """A node of a model. support/spec/verdict.h explains the fields."""

    op: str
    module: str = ""
    source: str = ""
    code: str = ""
    inputs: Sequence[str] = ()


@dataclass(frozen=True)
class Rejection:
    """Cases that could not be compared, for one reason."""

    reason: str
    count: int = 1
    example: str | None = None  # a case's id


@dataclass(frozen=True)
class CaseResult:
    case: str
    outcome: str  # one of vocabulary.OUTCOMES
    kind: str
    message: str
    inputs: str = ""
    divergence: str = ""
    owner: str = ""  # whose fault a failure seems to be
    rerun: str = ""
    stack: Sequence[str] = ()  # of a crash or a hang that is not known, the innermost call first
    allowance: str = ""  # why a pass has values past the usual tolerance
    reduced: ReducedProgram | None = None
    steered: Sequence[str] = ()  # the known faults that were cut out of a drawn program
    alike: int = 0  # how many other drawn programs failed in the same way
    repeats: str = ""  # in place of shrinking: the `nodes` of the reduced program that it is like
    node: NodePlace | None = None  # of a model: the first wrong one, or one that is refused
    causes: Sequence[str] = ()  # of a model's failure: the id of each known fault that it meets
    right_with: Sequence[str] = ()  # each option of the runtime under which that model passes


@dataclass(frozen=True)
class OpResult:
    op: str  # or `program:NAME`
    status: Status
    reason: str | None = None
    kernel: str | None = None
    seconds: float = 0
    counts: Counter[str] = field(default_factory=Counter)
    cases: tuple[CaseResult, ...] = ()  # the failed and known ones; all if that was asked for
    axes: dict[str, Counter[str]] = field(default_factory=dict)  # the counts, by variation axis
    rejections: tuple[Rejection, ...] = ()
    declines: tuple[Rejection, ...] = ()  # the valid cases that the runtime cleanly refused
    support: dict[str, list[str]] = field(default_factory=dict)  # see report/support.py
    passed_cases: str | None = None  # their ids between spaces, as a list takes a line for each
    has_bad_term: bool = False  # the one case that was asked for does not fit the op
    missing: str | None = None  # the kernel that the device lacks
    unmet: str | None = None  # the demand that it falls short of
    witnesses: dict[str, int] = field(default_factory=dict)  # the cases in which each agreed
    left_out: dict[str, str] = field(default_factory=dict)  # the others, each with its reason
    only_recorded: Sequence[str] = ()  # in a replay, the cases that one side lacks
    not_recorded: Sequence[str] = ()
    runtime: Runtime | None = None  # as the binary that tested it says; a file has it once
    rerun: str = ""
    signature: str = ""
    family: str = "other"
    reference: str | None = None  # its row's
    only_compared_with_itself: bool = False
    source: str | None = None  # of a program
    steered: Counter[str] | None = None  # of drawn programs, by known fault
    node_counts: dict[str, int] | None = None  # of a model, by kind of kernel
    fallback_ops: dict[str, int] = field(default_factory=dict)  # their nodes, the most first
    nodes_never_run: dict[str, int] = field(default_factory=dict)  # likewise
    # What it was read from. That is written back whole, with the keys of later releases.
    stored: Any = field(default=None, compare=False, repr=False)

    @property
    def is_program(self) -> bool:
        return program_name(self.op) is not None

    @property
    def is_drawn(self) -> bool:
        """It stands for all that the fuzzer drew, and its cases are programs."""
        return self.steered is not None

    @property
    def ended_early(self) -> bool:
        """It went wrong as a whole, with no case to blame."""
        return not self.status.is_fine and not self.with_outcome("failed")

    @property
    def compared(self) -> int:
        return self.counts["passed"] + self.counts["known"] + self.counts["failed"]

    @property
    def is_confirmed(self) -> bool:
        """Something other than the call itself gave the same values."""
        return bool(self.witnesses.keys() - {"meta"})

    @property
    def allowances(self) -> dict[str, str]:
        """Why each pass that needed the allowance for rounding got it."""
        return {case.case: case.allowance for case in self.cases if case.allowance}

    def with_outcome(self, *outcomes: str) -> list[CaseResult]:
        return [case for case in self.cases if case.outcome in outcomes]


@dataclass(frozen=True)
class Change:
    """How an op or a program differs from its baseline."""

    op: str
    change: str  # one of report/stored/compare.py's movements
    is_worse: bool
    before: str  # its status, or for a change of kernel its kind
    after: str
    cases: tuple[str, ...]  # those that moved
    message: str  # of the first
    rerun: str


@dataclass(frozen=True)
class Replay:
    """The recording that eager was held to, and the ops that one side lacks."""

    file: str
    torch: str
    only_recorded: Sequence[str] = ()
    not_recorded: Sequence[str] = ()


@dataclass(frozen=True)
class Results:
    """A suite's: of one runtime and torch build, on one device and layout, with one seed."""

    runtime: Runtime
    torch: str
    device: str
    seed: int
    subjects: tuple[OpResult, ...]
    layout: str = "strided"
    shard: Shard = (1, 1)
    merged_shards: tuple[Shard, ...] = ()
    deals: dict[str, tuple[Shard, ...]] = field(default_factory=dict)  # by the digest of a deal
    # The options that chose the ops, if any did. None if the same ones may choose others next time.
    selection: tuple[str, ...] | None = ()
    only_case: str | None = None
    baseline_torch: str | None = None  # set if they were held to a baseline
    changes: tuple[Change, ...] = ()
    partial: bool = False  # it was interrupted
    may_be_empty: bool = False  # as when nothing has changed
    complaint: str | None = None  # of the checker that the tests ran under, or of --last-failed
    replay: Replay | None = None
    families: dict[str, int] = field(default_factory=dict)  # the overloads of the whole YAML
    causes: dict[str, str] = field(default_factory=dict)  # by the id of a known divergence
    stored: Any = field(default=None, compare=False, repr=False)  # as an op's

    @property
    def ops(self) -> list[OpResult]:
        return [one for one in self.subjects if not one.is_program]

    @property
    def programs(self) -> list[OpResult]:
        return [one for one in self.subjects if one.is_program]

    @property
    def shards(self) -> tuple[Shard, ...]:
        return self.merged_shards or (self.shard,)

    @property
    def label(self) -> str:
        """Only results with the same label are merged or compared."""
        return f"{self.runtime.prefix}{self.device}, {self.layout}, seed {self.seed}"

    @property
    def unmet(self) -> dict[str, str]:
        return {one.op: one.unmet for one in self.subjects if one.unmet}

    @property
    def problem(self) -> str | None:
        """What is wrong with them as a whole."""
        if self.partial or self.complaint:
            return PARTIAL if self.partial else self.complaint
        has_compared = any(one.compared for one in self.subjects)
        return None if has_compared or self.may_be_empty else "No case was compared."

    @property
    def regressions(self) -> list[Change]:
        return [change for change in self.changes if change.is_worse]

    @property
    def blamed(self) -> list[str]:
        """The ops and programs that fail them. A baseline accepts the failures that it has."""
        if self.baseline_torch is None:
            return [one.op for one in self.subjects if not one.status.is_fine]
        return list(dict.fromkeys(change.op for change in self.regressions))

    @property
    def is_fine(self) -> bool:
        return not (self.problem or self.unmet or self.blamed)
