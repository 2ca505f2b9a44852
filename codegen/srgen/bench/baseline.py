"""Compares a run with a stored one."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from srgen.bench.model import Measurements, Samples, Selection, Timing
from srgen.errors import SrgenError

_CONFIRMATIONS = 2


@dataclass(frozen=True)
class Shift:
    selection: Selection
    old: float
    new: float


def read_baseline(path: Path, threads: int, device: str) -> dict[Selection, Timing]:
    try:
        stored = json.loads(path.read_bytes())
        timings = Measurements(stored["context"], stored["benchmarks"]).timings()
        setup = (int(stored["context"]["srgen_threads"]), stored["context"]["srgen_device"])
    except (ValueError, KeyError, TypeError, AttributeError):
        raise SrgenError(f"{path} is not a file that `srgen bench --json` wrote") from None
    if setup != (threads, device):
        raise SrgenError(f"{path} was measured with --threads {setup[0]} --device {setup[1]}")
    return timings


def find_shifts(
    old: dict[Selection, Timing],
    new: dict[Selection, Timing],
    threshold: float,
    measure_again: Callable[[Sequence[Selection]], Measurements],
) -> list[Shift]:
    """The cases whose Static Runtime time moved beyond noise, in fresh processes too.

    A process can be slow as a whole, from where its memory happens to lie, so the spread within
    one understates the noise.
    """
    before = {case: timing.samples["static_runtime"] for case, timing in old.items()}
    after = {case: new[case].samples["static_runtime"] for case in new if case in before}
    for confirmation in range(_CONFIRMATIONS + 1):
        after = {
            case: now for case, now in after.items() if _is_apart(before[case], now, threshold)
        }
        if after and confirmation < _CONFIRMATIONS:
            for case, timing in measure_again(list(after)).timings().items():
                after[case] += timing.samples["static_runtime"]
    return [Shift(case, before[case].median, now.median) for case, now in after.items()]


def _is_apart(one: Samples, other: Samples, threshold: float) -> bool:
    # Noise only ever adds time, so the slower side is judged by its best sample.
    fast, slow = sorted((one, other), key=lambda samples: samples.median)
    if min(slow.times) <= fast.median * (1 + threshold):
        return False
    # A machine can run at half speed for minutes, and then the control does too.
    return slow.median_in_controls > fast.median_in_controls * (1 + threshold)
