"""An op for which the linked torch has no CPU kernel is a skip, since no row could help it."""

import re
from dataclasses import dataclass
from functools import cached_property

from srgen.harness.build import Builder
from srgen.harness.dispatcher import ask_registries
from srgen.harness.results import OpResult, Status
from srgen.harness.run import RunOptions
from srgen.schema.linked import RegisteredOp, linked_overload

NO_KERNEL = "no CPU kernel in the linked torch"
_NOT_DISPATCHED = re.compile(r"Could not run '(\S+)' with arguments from the '\w*CPU' backend")


@dataclass(frozen=True)
class AbsentKernels:
    builder: Builder
    options: RunOptions

    def as_skip(self, result: OpResult) -> OpResult:
        if result.status is Status.INVALID and self.explains(result.reason or "", result.op):
            return OpResult(result.op, Status.SKIPPED, NO_KERNEL)
        return result

    def explains(self, refusal: str, op: str) -> bool:
        """Not if it has a kernel for sparse tensors, say, nor if another op's is missing."""
        named = _NOT_DISPATCHED.match(refusal)
        if not named or _stem(named[1]) != _stem(op) or named[1] not in self._registered:
            return False
        backends = linked_overload(self._registered[named[1]], self.options.device).backends
        return bool(backends) and not any("CPU" in backend for backend in backends)

    @cached_property
    def _registered(self) -> dict[str, RegisteredOp]:
        ops = ask_registries(self.builder, self.options).ops
        return {op.schema.partition("(")[0]: op for op in ops}


def _stem(op: str) -> str:
    """One form of an op may call another."""
    return op.removeprefix("aten::").partition(".")[0].removesuffix("_")
