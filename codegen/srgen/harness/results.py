"""The outcome of a test run."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from srgen.vocabulary import KIND_OWNERS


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


def worst_of(statuses: Collection[Status]) -> Status:
    """Of those that compared something."""
    worst_first = (Status.CRASHED, Status.TIMEOUT, Status.FAILED, Status.KNOWN, Status.PASSED)
    return next((one for one in worst_first if one in statuses), Status.SKIPPED)


@dataclass(frozen=True)
class Cutout:
    """A small program that fails. support/spec/verdict.h explains the fields."""

    source: str
    ir: str
    arguments: list[str]
    runs: str
    nodes: str
    owner: str


@dataclass(frozen=True)
class NodePlace:
    """A node of a model. support/spec/verdict.h explains the fields."""

    op: str
    module: str
    source: str
    code: str
    inputs: list[str]


@dataclass(frozen=True)
class Keepsakes:
    """What keeps a cutout for later."""

    row: str
    script: str
    note: str  # whether the script fails too, or why there is none


@dataclass(frozen=True)
class CaseResult:
    case: str
    outcome: str  # one of vocabulary.OUTCOMES
    kind: str
    message: str
    inputs: str
    divergence: str
    cutout: Cutout | None = None
    keepsakes: Keepsakes | None = None
    steered: Sequence[str] = ()  # the known faults that were cut out of a drawn program
    node: NodePlace | None = None  # of a model: the first wrong one, or one that is refused
    alike: int = 0  # how many other drawn programs failed in the same way
    stack: Sequence[str] = ()  # of a crash or a hang that is not known, the innermost call first
    causes: Sequence[str] = ()  # of a model's failure: the id of each known fault that it meets
    right_with: Sequence[str] = ()  # each option of the runtime under which that model passes
    allowance: str = ""  # why a pass has values past the usual tolerance

    @property
    def owner(self) -> str:
        """Whose fault a failure seems to be."""
        return self.cutout.owner if self.cutout else KIND_OWNERS.get(self.kind, "")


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
    source: str | None = None  # of a program
    rejections: tuple[tuple[str, str], ...] = ()  # each rejected case, and why
    has_bad_term: bool = False  # the one case that was asked for does not fit the op
    steered: Counter[str] | None = None  # of drawn programs, by known fault
    nodes: dict[str, dict[str, int]] | None = None  # of a model: by kind of kernel, then by op

    @property
    def node_counts(self) -> dict[str, int] | None:
        if self.nodes is None:
            return None
        kinds = ("out", "native", "fallback")
        return {kind: sum(self.nodes.get(kind, {}).values()) for kind in kinds}

    @property
    def fallback_ops(self) -> dict[str, int]:
        """With the number of nodes of each, the largest first."""
        return dict(Counter((self.nodes or {}).get("fallback")).most_common())

    @property
    def nodes_never_run(self) -> dict[str, int]:
        """By op, those in the branches and loops that no run entered."""
        return dict(Counter((self.nodes or {}).get("never run")).most_common())

    @property
    def allowances(self) -> dict[str, str]:
        """Why each pass that needed the allowance for rounding got it."""
        return {case.case: case.allowance for case in self.cases if case.allowance}

    def with_outcome(self, outcome: str) -> list[CaseResult]:
        return [case for case in self.cases if case.outcome == outcome]


@dataclass(frozen=True)
class Results:
    torch: str
    device: str
    seed: int
    shard: tuple[int, int]
    ops: tuple[OpResult, ...]
    layout: str = "strided"
    programs: tuple[OpResult, ...] = ()

    @property
    def subjects(self) -> tuple[OpResult, ...]:
        return (*self.ops, *self.programs)

    @property
    def compared_anything(self) -> bool:
        return any(
            op.counts["passed"] + op.counts["known"] + op.counts["failed"] for op in self.subjects
        )
