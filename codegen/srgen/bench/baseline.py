"""Compares a run with a stored one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from srgen.bench.measurements import (
    EXECUTORS,
    Measurements,
    Samples,
    Selection,
    Timing,
    why_untimed,
)
from srgen.bench.run import BenchRunner
from srgen.harness.demands import Demands
from srgen.harness.results import OpResult, Status
from srgen.harness.runtime import Runtime

_CONFIRMATIONS = 2
_BUSY_SHARE = 0.1  # of the time spent waiting for a core, from which the clock is not trusted
# How much more a busy machine can slow one case than it slows the whole process.
_WORST_LUCK = 8


@dataclass(frozen=True)
class Shift:
    selection: Selection
    old: float
    new: float
    pace: float  # what the machine's own change of speed does to a time
    is_certain: bool  # else the machine's load could explain it
    is_processor_time: bool = False  # on a busy machine, in place of wall time

    @property
    def ratio(self) -> float:
        return self.new / (self.old * self.pace)

    @property
    def allowance(self) -> str:
        """Words to follow the times, where they alone would not explain the verdict."""
        speed = round(1 / self.pace, 1)
        clock = " of processor time, as the machine was busy" * self.is_processor_time
        return clock + ("" if speed == 1 else f", allowing for a machine {speed}x as fast")


@dataclass(frozen=True)
class GateResult:
    compared: int
    shifts: list[Shift]
    lost: dict[Selection, str]

    @property
    def is_fine(self) -> bool:
        return not self.lost and not any(
            shift.is_certain and shift.ratio > 1 for shift in self.shifts
        )

    @property
    def unjudged(self) -> list[Selection]:
        return [shift.selection for shift in self.shifts if not shift.is_certain]


def judge_against(
    old: dict[Selection, Timing], measured: Measurements, threshold: float, runner: BenchRunner
) -> GateResult:
    new = measured.timings()
    shifts = find_shifts(old, new, threshold, runner.confirm, runner.sampling.threads)
    return GateResult(len(old.keys() & new.keys()), shifts, lost_cases(old, measured))


def find_shifts(
    old: dict[Selection, Timing],
    new: dict[Selection, Timing],
    threshold: float,
    measure_again: Callable[[Sequence[Selection]], Measurements],
    threads: int = 1,
) -> list[Shift]:
    """The cases whose Static Runtime time moved beyond noise, in fresh processes too.

    A process can be slow as a whole, from where its memory happens to lie, so the spread within
    one understates the noise.
    """
    after = {case: timing for case, timing in new.items() if case in old}
    shifts = []
    for confirmation in range(_CONFIRMATIONS + 1):
        judged = (_shift(case, old[case], now, threshold, threads) for case, now in after.items())
        shifts = [shift for shift in judged if shift]
        after = {shift.selection: after[shift.selection] for shift in shifts}
        if after and confirmation < _CONFIRMATIONS:
            for case, timing in measure_again(list(after)).timings().items():
                after[case] += timing
    return shifts


def lost_cases(old: dict[Selection, Timing], measured: Measurements) -> dict[Selection, str]:
    """The baseline's cases that this run set out to time and could not, and why."""
    checks = measured.replaced | measured.untimed
    timed = measured.timings()
    lost = {}
    for case in sorted(old.keys() - timed.keys()):
        # An op that has no test is listed under its base case alone.
        if check := checks.get(case) or checks.get(Selection(case.op, "base")):
            lost[case] = why_untimed(check)
    return lost


def unmet_demands(
    demands: Demands, runtime: Runtime, measured: Measurements, unjudged: Sequence[Selection]
) -> dict[str, str]:
    """A case that was not timed, or not judged, counts as skipped."""
    outcomes = {
        case: OpResult(case.op, Status.PASSED, kernel=timing.kernel)
        for case, timing in measured.timings().items()
    }
    for case, check in measured.untimed.items():
        if check.status.is_fine:
            outcomes[case] = OpResult(case.op, Status.SKIPPED, why_untimed(check))
    for case in unjudged if demands.no_skips else ():
        outcomes[case] = OpResult(case.op, Status.SKIPPED, "the machine is too noisy to judge it")
    unmet = {" ".join(case): demands.unmet_by(op, runtime) for case, op in outcomes.items()}
    return {case: why for case, why in unmet.items() if why}


def _shift(
    case: Selection, old: Timing, new: Timing, threshold: float, threads: int
) -> Shift | None:
    pace = _pace(old, new)
    old = old.scaled(pace)
    before, after = old.samples["static_runtime"], new.samples["static_runtime"]

    def shift(*, is_certain: bool) -> Shift:
        return Shift(case, before.median / pace, after.median, pace, is_certain)

    waiting = max(*before.waiting_shares, *after.waiting_shares)
    if waiting < _BUSY_SHARE:
        is_moved = _is_apart(before, after, threshold) and _outruns_control(
            before, after, threshold
        )
        return shift(is_certain=True) if is_moved else None
    if threads > 1:  # they spin while they wait for each other, so CPU time grows with the load too
        return shift(is_certain=False) if _is_apart(before, after, threshold) else None
    if _is_apart(before, after, (1 + threshold) * _WORST_LUCK / (1 - waiting)):
        return shift(is_certain=True)

    before, after = before.on_the_processor, after.on_the_processor
    if not _is_apart(before, after, threshold):
        return None
    # Sharing caches and cores costs CPU time too, but eager pays that in the same process.
    fast, slow = (old, new) if before.median < after.median else (new, old)
    is_certain = _in_eager_times(slow) > _in_eager_times(fast) * (1 + threshold)
    if not is_certain and not _outruns_control(before, after, threshold):
        return None
    return replace(shift(is_certain=is_certain), is_processor_time=True)


def _pace(old: Timing, new: Timing) -> float:
    """The change of speed on which eager and the control agree: none, if they went apart.

    Without it, a baseline from a slow spell of the machine would hide a regression.
    """
    before, after = (timing.samples["static_runtime"] for timing in (old, new))
    of_control = median(after.controls) / median(before.controls)
    return median([1, of_control, _eagers_time(new) / _eagers_time(old)])


def _is_apart(one: Samples, other: Samples, threshold: float) -> bool:
    # Noise only ever adds time, so the slower side is judged by its best sample.
    fast, slow = sorted((one, other), key=lambda samples: samples.median)
    return min(slow.times) > fast.median * (1 + threshold)


def _outruns_control(one: Samples, other: Samples, threshold: float) -> bool:
    # A machine can run at half speed for minutes, and then the control does too.
    fast, slow = sorted((one, other), key=lambda samples: samples.median)
    return slow.median_in_controls > fast.median_in_controls * (1 + threshold)


def _in_eager_times(timing: Timing) -> float:
    return median(timing.samples["static_runtime"].cpu_times) / _eagers_time(timing)


def _eagers_time(timing: Timing) -> float:
    """A program has only the interpreter beside it, and a filtered run may have neither."""
    name = next(name for name in reversed(EXECUTORS) if name in timing.samples)
    return median(timing.samples[name].cpu_times)
