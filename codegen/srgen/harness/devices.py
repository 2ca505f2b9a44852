"""What a run off the CPU could not check, and what the device lacks."""

import re
from collections.abc import Iterable

from srgen.harness.results import OpResult

# In torch's own message.
_QUOTED_OP = re.compile(r"'(?:aten::)?(\w[\w:.]*)'(?= with arguments| is not currently)")
_OTHER_LAYOUT = re.compile(r"from the '((?:Sparse|Quantized|Nested)\w+)' backend")


def checks_off(device: str) -> list[str]:
    """A device's kernels call its allocator directly, so srgen's guarded one never sees them."""
    if device == "cpu":
        return []
    off = ["out variants", "the memory planner", "garbage fill", "overflow guards"]
    return ["values", *off] if device == "meta" else off


def missing_kernel(op: str, unimplemented: str) -> str | None:
    """What the device lacks: the op, or one that it calls."""
    named, layout = _QUOTED_OP.search(unimplemented), _OTHER_LAYOUT.search(unimplemented)
    kernel = (named[1] if named else op) + (f" for {layout[1]}" if layout else "")
    return kernel if unimplemented else None


def missing_kernels(results: Iterable[OpResult]) -> dict[str, list[str]]:
    """Each with the ops and programs that wait for it, the most wanted first."""
    waiting: dict[str, list[str]] = {}
    for result in results:
        if result.missing:
            waiting.setdefault(result.missing, []).append(result.op)
    return dict(sorted(waiting.items(), key=lambda item: (-len(item[1]), item[0])))
