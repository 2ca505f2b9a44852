"""Whether a run did all that was asked of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from srgen.errors import SrgenError
from srgen.harness.results import OpResult, Results, Status

PARTIAL = "The run was interrupted, so these results are partial."


@dataclass(frozen=True)
class Demands:
    no_skips: bool = False
    own_kernels: bool = False

    def unmet_by(self, op: OpResult) -> str | None:
        if op.status is Status.SKIPPED and (self.no_skips or self.own_kernels):
            flag = "--fail-on-skip" if self.no_skips else "--require-kernel"
            return f"{flag}: it was skipped: {op.reason}"
        if self.own_kernels and op.kernel == "fallback":
            return "--require-kernel: it falls back to the interpreter"
        return None


@dataclass(frozen=True, kw_only=True)
class JudgedResults(Results):
    demands: Demands
    is_partial: bool = False  # the run was interrupted
    may_be_empty: bool = False  # as when nothing has changed
    without_reference: frozenset[str] = frozenset()  # custom ops
    complaint: str | None = None  # of the checker that the tests ran under, or of --last-failed

    @cached_property
    def self_compared(self) -> list[str]:
        """The runtime called the very kernel that eager does, and nothing says what is right."""
        tested = (op.op for op in self.ops if op.kernel == "fallback")
        return [name for name in tested if name in self.without_reference]

    @cached_property
    def unmet(self) -> dict[str, str]:
        """The ops that fall short of a demand, and how."""
        return {op.op: why for op in self.subjects if (why := self.demands.unmet_by(op))}

    @property
    def problem(self) -> str | None:
        """What is wrong with the run as a whole."""
        if self.is_partial:
            return PARTIAL
        if self.complaint:
            return self.complaint
        return None if self.compared_anything or self.may_be_empty else "No case was compared."

    @property
    def is_fine(self) -> bool:
        return (
            not self.problem and not self.unmet and all(op.status.is_fine for op in self.subjects)
        )


def require_a_taker(ops: Iterable[OpResult]) -> None:
    """A case that fits none of the ops that tried it is bad input."""
    tried = [op for op in ops if op.counts.total() or not op.status.is_fine]
    if tried and all(op.has_bad_term for op in tried):
        raise SrgenError(tried[0].reason)


def unreached(op: str) -> OpResult:
    return OpResult(op, Status.SKIPPED, "the run was interrupted before its result")
