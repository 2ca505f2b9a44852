"""What a command asks of its results, beyond that no case fails."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from srgen.errors import SrgenError
from srgen.harness.results import OpResult, Results, Status
from srgen.harness.runtime import Runtime


@dataclass(frozen=True)
class Demands:
    no_skips: bool = False
    own_kernels: bool = False
    stale: Mapping[str, str] = field(default_factory=dict)  # changed ops that torch is behind on

    def unmet_by(self, op: OpResult, runtime: Runtime) -> str | None:
        if op.op in self.stale:
            return f"--changed-since: torch is stale: {self.stale[op.op]}"
        if op.status is Status.SKIPPED and (self.no_skips or self.own_kernels):
            flag = "--fail-on-skip" if self.no_skips else "--require-kernel"
            return f"{flag}: it was skipped: {op.reason}"
        if self.own_kernels and op.kernel in runtime.fallback_kinds:
            return f"--require-kernel: it falls back, as {runtime.title} has no kernel for it"
        return None


@dataclass
class FailureLimit:
    """What failed in the baseline too does not count."""

    most: int | None
    baseline: Results | None
    failures: int = 0

    @property
    def is_reached(self) -> bool:
        return self.failures == self.most

    def is_reached_by(self, op: OpResult) -> bool:
        if self.most and not op.status.is_fine:
            before = self.baseline.subjects if self.baseline else ()
            self.failures += all(one.status.is_fine for one in before if one.op == op.op)
        return self.is_reached


def require_a_taker(ops: Iterable[OpResult]) -> None:
    """A case that fits none of the ops that tried it is bad input."""
    tried = [op for op in ops if op.counts.total() or not op.status.is_fine]
    if tried and all(op.has_bad_term for op in tried):
        raise SrgenError(tried[0].reason)


def unreached(op: str) -> OpResult:
    return OpResult(op, Status.SKIPPED, "the run was interrupted before its result")
