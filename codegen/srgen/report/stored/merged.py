"""What a result file holds. Keys that a release added have defaults, and unknown ones are kept."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from srgen.bench.measurements import Selection, Timing
from srgen.harness.results import Status
from srgen.plan.plans import PROGRAM_MARK
from srgen.report.families import OTHER
from srgen.report.rerun import showing_known

Count = Annotated[int, Field(ge=0, lt=2**53)]
Shard = tuple[int, Annotated[int, Field(lt=10**6)]]

# A skip comes last, so that a run that tested an op speaks for it.
WORST_FIRST = (
    Status.CRASHED,
    Status.TIMEOUT,
    Status.FAILED,
    Status.INVALID,
    Status.KNOWN,
    Status.PASSED,
    Status.SKIPPED,
)


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")


class Cutout(_Stored):
    """The smallest program that still fails."""

    source: str
    row: str = ""
    script: str = ""
    note: str = ""  # whether the script fails too, or why there is none


class Node(_Stored):
    """A model's first wrong node, or the one that the runtime refuses."""

    op: str
    module: str = ""
    source: str = ""  # FILE:LINE
    code: str = ""
    inputs: list[str] = []


class Failure(_Stored):
    case: str
    kind: str
    message: str
    inputs: list[str] = []
    stack: list[str] = []
    rerun: str
    divergence: str | None = None
    owner: str | None = None
    alike: Count = 0  # how many other drawn programs failed in the same way
    cutout: Cutout | None = None
    node: Node | None = None

    @property
    def command(self) -> str:
        """Older results lack the flag that makes a known failure show."""
        return showing_known(self.rerun) if self.divergence else self.rerun


class Group(_Stored):
    """Cases that were rejected for one reason."""

    reason: str
    count: Count
    example: str | None = None  # a case's id


class _Tested(_Stored):
    status: Status
    kernel: str | None = None
    reason: str | None = None
    unmet: str | None = None
    rerun: str = ""
    cases: dict[str, Count]
    axes: dict[str, dict[str, Count]] = {}
    rejections: list[Group] = []
    passed_cases: str | None = None  # their ids, between spaces
    allowances: dict[str, str] = {}  # by case
    failures: list[Failure] = []
    known: list[Failure] = []

    def count(self, outcome: str) -> int:
        return self.cases.get(outcome, 0)

    @property
    def command(self) -> str:
        return showing_known(self.rerun) if self.status is Status.KNOWN else self.rerun

    @property
    def ended_early(self) -> bool:
        """It went wrong as a whole, with no case to blame."""
        return not self.status.is_fine and not self.failures

    @property
    @abstractmethod
    def name(self) -> str: ...


class Op(_Tested):
    op: str
    signature: str = ""
    family: str = OTHER
    only_compared_with_itself: bool = False

    @property
    def name(self) -> str:
        return self.op

    @property
    def title(self) -> str:
        return self.op


class Program(_Tested):
    program: str
    source: str | None = None
    steered: dict[str, Count] | None = None  # how many were drawn round each known fault
    nodes: dict[str, Count] | None = None  # a model's, by kind of kernel
    fallback_ops: dict[str, Count] = {}  # with the number of nodes of each
    nodes_never_run: dict[str, Count] = {}  # likewise

    @property
    def is_drawn(self) -> bool:
        """It stands for all that the fuzzer drew, and its cases are programs."""
        return self.steered is not None

    @property
    def name(self) -> str:
        return self.program

    @property
    def title(self) -> str:
        """Unlike its name, this is no op's."""
        return PROGRAM_MARK + self.program


Subject = Op | Program
_Subject = TypeVar("_Subject", Op, Program)


class Run(_Stored):
    """The tests of one torch build, on one device and layout, with one seed."""

    format: int
    torch: str
    device: str
    layout: str = "strided"
    seed: int
    shard: Shard = (1, 1)
    partial: bool = False
    merged_shards: list[Shard] = []
    families: dict[str, Count] = {}  # the overloads of the whole YAML
    causes: dict[str, str] = {}  # by the id of a known divergence
    rejections: list[Group] = []
    ops: list[Op]
    programs: list[Program] = []

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        for part, parts in self.shards:
            if not 1 <= part <= parts:
                raise ValueError(f"there is no shard {part}/{parts}")
        return self

    @property
    def subjects(self) -> list[Subject]:
        return [*self.ops, *self.programs]

    @property
    def shards(self) -> list[Shard]:
        return self.merged_shards or [self.shard]

    @property
    def label(self) -> str:
        return f"{self.device}, {self.layout}, seed {self.seed}"


@dataclass(frozen=True)
class Benchmarks:
    torch: str
    device: str
    threads: int
    timings: dict[Selection, Timing]
    partial: bool = False
    costliest_ops: dict[Selection, dict[str, float]] = field(default_factory=dict)  # of a model

    @property
    def label(self) -> str:
        return f"{self.device}, {self.threads} thread{'s' * (self.threads != 1)}"


@dataclass(frozen=True)
class Build:
    """All that is known of one torch build."""

    torch: str
    runs: list[Run]
    benchmarks: list[Benchmarks]


def worst_of_each(ops: Iterable[_Subject]) -> list[_Subject]:
    """One result for each op or program, in order of name."""

    def badness(op: _Tested) -> tuple[int, ...]:
        failing: tuple[int, int] = (op.count("failed"), op.count("known"))
        return (-WORST_FIRST.index(op.status), *failing, sum(op.cases.values()))

    worst = {op.name: op for op in sorted(ops, key=badness)}
    return [worst[name] for name in sorted(worst)]
